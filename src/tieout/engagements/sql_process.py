"""A process for SQL to run in, which is killed when it passes its time or its memory.

DuckDB's own limit counts neither strings and lists nor the rows it returns, and it cannot be interrupted
within a function. Only a process can be held to both.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from tieout.errors import TieoutError

_WATCH_SECONDS = 0.01
_idle: list["SqlProcess"] = []
"""Kept for the next user, as one is slow to start."""


class SqlError(Exception):
    """`kind` is the name of DuckDB's exception, or of the one that it has for the limit that was passed."""

    def __init__(self, kind: str, message: str = "") -> None:
        super().__init__(message)
        self.kind = kind


class SqlProcess:
    def __init__(self, memory: int) -> None:
        self._memory, self._owner = memory, os.getpid()
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("sql_server.py")), str(memory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the parent to report
        )
        try:
            self._receive()
        except EOFError:
            self.stop()
            raise TieoutError("DuckDB did not start. The lines above say why.") from None
        self._usage = psutil.Process(self._process.pid)
        self._ceiling = self._usage.memory_info().rss + memory

    @classmethod
    def borrow(cls, memory: int) -> "SqlProcess":
        with suppress(IndexError):
            while True:
                found = _idle.pop()
                if found._owner != os.getpid():  # inherited through a fork
                    continue
                if found.alive and found._memory == memory:
                    return found
                found.stop()
        return cls(memory)

    def give_back(self) -> None:
        with suppress(SqlError):
            self.call("forget", time.monotonic() + 60)
            _idle.append(self)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()

    def call(self, method: str, deadline: float, *arguments: object) -> Any:
        if not self.alive:
            raise SqlError("FatalException", "DuckDB has stopped.")
        assert self._process.stdin
        done, passed = threading.Event(), list[str]()
        watcher = threading.Thread(target=self._watch, args=(deadline, done, passed), daemon=True)
        watcher.start()
        try:
            pickle.dump((method, max(deadline - time.monotonic(), 0), arguments), self._process.stdin)
            self._process.stdin.flush()
            failure, value = self._receive()
        except (EOFError, OSError, pickle.UnpicklingError):
            passed.append("FatalException")
        except BaseException:
            self.stop()  # its reply would be taken for the next one's
            raise
        finally:
            done.set()
            watcher.join()
        if passed or failure == "OutOfMemoryException":  # it may keep what it took
            self.stop()
        if passed:
            raise SqlError(passed[0], "DuckDB crashed on this query. Write it another way.")
        if failure:
            raise SqlError(failure, value)
        return value

    def _receive(self) -> Any:
        assert self._process.stdout
        return pickle.load(self._process.stdout)

    def _watch(self, deadline: float, done: threading.Event, passed: list[str]) -> None:
        with suppress(psutil.Error):
            while not passed and not done.wait(_WATCH_SECONDS):
                if self._usage.memory_info().rss > self._ceiling:
                    passed.append("OutOfMemoryException")
                elif time.monotonic() > deadline:
                    passed.append("InterruptException")
            if passed:
                self._process.kill()


@atexit.register
def _stop_all() -> None:
    for process in _idle:
        if process._owner == os.getpid():
            process.stop()
