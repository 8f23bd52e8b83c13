"""Each edition at scale 1 and at scale 10, each in a new process: `python benchmarks/generation.py`."""

import os
import subprocess
import sys
import tempfile
import time

REQUEST = """
import sys, time
from pathlib import Path
from tieout import engagements
from tieout.engagements.evidence import Evidence
evidence = Evidence(engagements.resolve(Path(sys.argv[1])))
vouchers = (Path(sys.argv[1]) / "binder/client/vouchers.csv").read_text().splitlines()[500:510]
start = time.perf_counter()
request = evidence.request("vendor_invoice", [line.partition(",")[0] for line in vouchers], [], 5)
assert len(evidence.write(request.paths, Path(sys.argv[1]))) == 10
print(time.perf_counter() - start)
"""


def generate(engagement: str, scale: int, out: str) -> tuple[float, float]:
    """Seconds, and the peak in megabytes."""
    command = [sys.executable, "-m", "tieout", "generate", engagement, "--out", out, "--scale", str(scale)]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet), 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


for industry in ("manufacturing", "staffing"):
    first = 0.0
    for name in (f"{industry}-1", f"{industry}-4"):
        with tempfile.TemporaryDirectory() as scratch:
            seconds, memory = generate(name, 1, f"{scratch}/once")
            longer, more = generate(name, 10, f"{scratch}/tenfold")
            print(
                f"{name}: {seconds:.1f} s and {memory:.0f} MB; at scale 10, {longer / seconds:.1f} times the "
                f"time and {more / memory:.1f} times the memory"
            )
            if first:
                asking = float(subprocess.check_output([sys.executable, "-c", REQUEST, f"{scratch}/once"]))
                print(
                    f"  {seconds / first:.1f} times edition 1; a first request for ten documents, "
                    f"{asking / seconds:.3f} of a generation"
                )
        first = seconds
