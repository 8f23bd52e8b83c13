"""Find the binder's files that a cell cites."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from tieout.grading.words import EVIDENCE, MARK, PLACES, phrase, words

MOST_FILES = 3
"""A cell that cites more is a list of guesses."""
_EXTENSIONS = {"pdf", "xlsx", "xls", "csv", "docx", "doc", "txt", "png", "jpg", "eml"}
_NAME_START = re.compile(r"(?<![\w.-])\w|(?<=\.\.\.)\w")
_LINKS = (
    "see refer per to from with for by also traced vouched agreed agrees cleared paid posted shows client"
)
_DENIALS = {"no", "not", "or", "missing", "without"}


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

    @cached_property
    def _harmless(self) -> set[str]:
        """The words that may stand around a file's name, and leave it a citation."""
        listed = {word + plural for word in f"{EVIDENCE} {PLACES} {_LINKS}".split() for plural in ("", "s")}
        return listed | set(words(" ".join(self._stems)).split()) - _DENIALS

    def cited(self, text: str) -> Citation | None:
        """None where it cites nothing, or says more than where to look: "Could not open receipt.pdf"."""
        if (plain := _plain(text)) in self._endings:
            return Citation(self._endings[plain])
        files, unknown, rest = self.split(text, ";")
        remark = []
        for part in re.split(r"[,;\n()]| and | p\.| page ", rest):
            if named := self._stems.get(part.strip()):  # a file without its extension
                files |= named
            else:
                remark.append(part)
        said = phrase(re.sub(r"\bno\.? \d|\b[a-z]{1,4}-\d", " 0", MARK.sub("", " ".join(remark))))
        harmless = self._harmless.issuperset(re.findall(r"\b[^\W\d]{2,}\b", said))
        plain_enough = files and harmless and not re.search("[?✗✘❌]", rest)
        return Citation(frozenset(files), tuple(unknown)) if unknown or plain_enough else None

    def split(self, text: str, stand_in: str) -> tuple[set[str], list[str], str]:
        """The binder's files that the text names, the other files, and the text with each replaced."""
        text, done, rest = _plain(text), 0, ""
        files: set[str] = set()
        unknown: list[str] = []
        for extension in self._extension.finditer(text):
            stretch = text[max(done, extension.end() - 300) : extension.end()].lstrip("/")
            if name := self._ending_of(stretch):
                files |= self._endings[name]
            else:
                unknown.append(name := stretch.split()[-1])
            before = text[done : extension.end() - len(name)]
            rest += (before.rpartition(" ")[0] if before.endswith("/") else before) + stand_in
            done = extension.end()
        return files, unknown, rest + text[done:]

    def _ending_of(self, stretch: str) -> str | None:
        for start in _NAME_START.finditer(stretch):
            before, name = stretch[: start.start()], stretch[start.start() :]
            in_another_folder = before.endswith("/") and before[-2:-1].isalnum() and name[:7] != "binder/"
            if name in self._endings and not in_another_folder:
                return name
        return None


@lru_cache(maxsize=32)
def binder_of(paths: tuple[str, ...]) -> Binder:
    return Binder(paths)
