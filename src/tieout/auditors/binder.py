"""The binder, searched as a person would: by the words in its files' names."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from .read_office import read_csv, read_word, read_workbook
from .read_pdf import read_pdf
from .reading import Missing, Reading

READERS = {".pdf": read_pdf, ".xlsx": read_workbook, ".csv": read_csv, ".docx": read_word}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _squashed(text: str) -> str:
    return "".join(_words(text))


@lru_cache(maxsize=700)
def _reading(file: Path, path: str, modified: int) -> Reading:
    """A proof has several auditors read one binder in turn."""
    return READERS[file.suffix](file, path)


class Binder:
    """`under` narrows a search to a folder, such as `third_party` or `client/sales`."""

    def __init__(self, folder: Path, say: Callable[[str], None] = print) -> None:
        self._folder, self._say = folder, say
        files = (file for file in folder.rglob("*") if file.suffix in READERS)
        self.paths = sorted(file.relative_to(folder).as_posix() for file in files)
        self._named: dict[str, list[str]] = {}
        for path in self.paths:
            self._named.setdefault(_squashed(Path(path).stem), []).append(path)
        self._read: dict[str, Reading] = {}
        self._asked: set[str] = set()

    def open(self, title: str, subject: str = "", *, under: str = "") -> Reading:
        """The document with this title and subject, without which the work stops."""
        found = self.find(title, subject, under=under)
        if found is None:
            raise Missing(f"{title} {subject}".strip() + " is not in the binder")
        return found

    def find(self, title: str, subject: str = "", *, under: str = "", ask: bool = True) -> Reading | None:
        """The document with this title and subject. If it is not on file, ask the client for it."""
        names = {_squashed(title + subject), _squashed(subject + title)}
        paths = [path for name in names for path in self._named.get(name, []) if path.startswith(under)]
        if len(paths) > 1:
            raise ValueError(f"{sorted(paths)} share a name: say which folder to look under")
        if not paths and ask:
            self.request(f"{title} {subject}".strip())
        return self.read(paths[0]) if paths else None

    def all(self, *phrases: str, under: str = "") -> list[Reading]:
        """Every document whose name holds all these phrases as whole words, oldest first."""
        wanted = [" ".join(["", *_words(phrase.replace("'", "")), ""]) for phrase in phrases]
        found = [
            self.read(path)
            for path in self.paths
            if path.startswith(under) and all(w in f" {' '.join(_words(Path(path).stem))} " for w in wanted)
        ]
        if not found:
            self.request(" ".join(phrases))
        return sorted(found, key=lambda reading: reading.dated)

    def read(self, path: str) -> Reading:
        if path not in self._read:
            self._say(f"OPENED {Path(path).name}")  # whole paths would pass the bash tool's limit on output
            self._read[path] = _reading(
                (self._folder / path).resolve(), path, (self._folder / path).stat().st_mtime_ns
            )
        return self._read[path]

    def request(self, text: str) -> None:
        """Ask the client for something, once. What it hands over is on file at the next run."""
        if text not in self._asked:
            self._asked.add(text)
            self._say(f"REQUEST {text}")
