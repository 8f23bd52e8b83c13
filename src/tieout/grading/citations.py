"""Find the binder's files that a cell cites."""

import re
from functools import lru_cache
from typing import NamedTuple

MOST_FILES = 3
"""A cell that cites more is a list of guesses."""
_EXTENSIONS = {"pdf", "xlsx", "xls", "csv", "docx", "doc", "txt", "png", "jpg", "eml"}
_NAME_START = re.compile(r"(?<![\w.-])\w|(?<=\.\.\.)\w")


class Citation(NamedTuple):
    files: frozenset[str]
    unknown: tuple[str, ...] = ()
    """Names of files that are not in the binder."""


def _plain(path: str) -> str:
    return path.casefold().replace("\\", "/").strip()


class Binder:
    def __init__(self, paths: tuple[str, ...]) -> None:
        self._endings: dict[str, frozenset[str]] = {}
        self._stems: dict[str, frozenset[str]] = {}
        extensions = set(_EXTENSIONS)
        for path in paths:
            parts = ["binder", *_plain(path).removeprefix("binder/").split("/")]
            for start in range(len(parts)):
                ending = "/".join(parts[start:])
                stem = ending.rpartition(".")[0] if "." in parts[-1] else ending
                self._endings[ending] = self._endings.get(ending, frozenset()) | {path}
                self._stems[stem] = self._stems.get(stem, frozenset()) | {path}
            if "." in parts[-1]:
                extensions.add(parts[-1].rpartition(".")[2])
        self._extension = re.compile(rf"\.(?:{'|'.join(map(re.escape, sorted(extensions)))})(?!\w|\.\w\w\w)")

    def cited(self, text: str) -> Citation:
        text = _plain(text)
        if text in self._endings:
            return Citation(self._endings[text])
        files: set[str] = set()
        unknown: list[str] = []
        done = 0
        for extension in self._extension.finditer(text):
            stretch = text[max(done, extension.end() - 300) : extension.end()].lstrip("/")
            if found := self._ending_of(stretch):
                files |= found
            else:
                unknown.append(stretch.split()[-1])
            done = extension.end()
        for part in re.split(r"[,;\n()]| and | p\.| page ", text):  # a file named without its extension
            files |= self._stems.get(part.strip(), frozenset())
        return Citation(frozenset(files), tuple(unknown))

    def _ending_of(self, stretch: str) -> frozenset[str] | None:
        for start in _NAME_START.finditer(stretch):
            before, name = stretch[: start.start()], stretch[start.start() :]
            in_another_folder = before.endswith("/") and before[-2:-1].isalnum() and name[:7] != "binder/"
            if name in self._endings and not in_another_folder:
                return self._endings[name]
        return None


@lru_cache(maxsize=32)
def binder_of(paths: tuple[str, ...]) -> Binder:
    return Binder(paths)
