"""One call at a desk. A solver makes hundreds, so `main` comes here without loading Typer."""

import sys
from pathlib import Path

from tieout.harness.sitting.visitor import visit


def call(folder: str | Path, verb: str, *words: str) -> int:
    text, status = visit(Path(folder), verb, words, lambda most: sys.stdin.buffer.read(most))
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
    return status
