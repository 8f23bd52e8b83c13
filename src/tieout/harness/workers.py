"""Work in another process, where a thread would hold Python's lock against the running samples."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar, cast

import anyio

# The standard library's workers import the user's script again, which could start a second run.
from loky import get_reusable_executor

T = TypeVar("T")
_SAFE_PATH = {"PYTHONSAFEPATH": "1"}
"""Or a file in the user's folder could stand in for a module."""


async def run(work: Callable[[], T]) -> T:
    """Where a worker cannot start or is killed, a thread does the work. An error of its own recurs there."""
    try:
        with TemporaryDirectory(prefix="tieout-") as folder:
            result = Path(folder, "result")
            with _launching(), _deaf_to_ctrl_c():
                pool = get_reusable_executor(min(4, os.cpu_count() or 1), env=_SAFE_PATH)
                finished = pool.submit(_save, work, result).result
            await anyio.to_thread.run_sync(finished)
            return cast(T, pickle.loads(result.read_bytes()))
    except Exception:
        return await anyio.to_thread.run_sync(work)


@contextmanager
def _launching() -> Iterator[None]:
    """What the pool's processes inherit. loky's `env` reaches its workers but not its resource tracker."""
    added = {name: value for name, value in _SAFE_PATH.items() if name not in os.environ}
    os.environ.update(added)
    try:
        with redirect_stderr(sys.__stderr__):  # that of Inspect's full-screen display cannot be inherited
            yield
    finally:
        for name in added:
            del os.environ[name]


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker inherits the mask, so that Ctrl-C reaches only the run, even while the worker starts."""
    resource_tracker.ensure_running()  # its first start lifts the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _save(work: Callable[[], object], result: Path) -> None:
    """In a file: the pool would wait for good on a worker killed halfway through a long message."""
    result.write_bytes(pickle.dumps(work()))
