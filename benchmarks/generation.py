"""One engagement at scale 1 and at scale 10, each in a new process: `python benchmarks/generation.py`."""

import os
import sys
import tempfile
import time


def generate(engagement: str, scale: int) -> tuple[float, float]:
    """Seconds, and the peak in megabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            sys.executable,
            "-m",
            "tieout",
            "generate",
            engagement,
            "--out",
            f"{scratch}/out",
            "--scale",
            str(scale),
        ]
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
        assert status == 0
        return time.perf_counter() - start, usage.ru_maxrss / 1024


for name in ("manufacturing-1", "staffing-1"):
    (seconds, memory), (longer, more) = generate(name, 1), generate(name, 10)
    print(
        f"{name}: {seconds:.1f} s and {memory:.0f} MB; at scale 10, {longer / seconds:.1f} times the time "
        f"and {more / memory:.1f} times the memory"
    )
