"""Work in another process, where a thread would hold Python's lock against the running samples."""

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

import anyio

# The standard library's workers import the user's script again, which could start a second run.
from loky import get_reusable_executor

T = TypeVar("T")


async def run(work: Callable[[], T]) -> T:
    """Where a worker cannot start or is killed, a thread does the work. An error of its own recurs there."""
    try:
        with redirect_stderr(sys.__stderr__):  # that of Inspect's full-screen display cannot be inherited
            pool = get_reusable_executor(
                min(4, os.cpu_count() or 1),
                initializer=signal,
                initargs=(SIGINT, SIG_IGN),
                env={"PYTHONSAFEPATH": "1"},  # or a file in the user's folder could stand in for a module
            )
            outcome: Callable[[], T] = pool.submit(work).result
        return await anyio.to_thread.run_sync(outcome)
    except Exception:
        return await anyio.to_thread.run_sync(work)
