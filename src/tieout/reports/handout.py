"""A copy of the review page that opens from a folder, for an auditor who has no tieout."""

import json
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from tieout.errors import InputError
from tieout.reports import pages
from tieout.reports.graded_work import GradedWork

_NOTICE = "READ-ME-FIRST.txt"
_WARNING = """\
This folder holds ANSWER KEYS. Do not publish it, or give it to a model that will be tested.

Open index.html in a browser. When you have finished, press Save decisions and send back that file.
"""


def write_handout(
    work: GradedWork,
    out: Path,
    track: Callable[[list[str]], Iterable[str]] = iter,
    *,
    with_decisions: bool = False,
) -> Path:
    """Returns the page. An earlier copy in `out` is replaced; what else its reader saved there stays.

    Earlier decisions hold their reviewers' names and reasons, so they go in only if asked for.
    """
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / _NOTICE).is_file()):
        raise InputError(
            f"{out} holds other files, and this copy holds answer keys. Name a new or empty folder."
        )
    out.mkdir(parents=True, exist_ok=True)
    (out / _NOTICE).write_text(_WARNING, encoding="utf-8")
    (out / "index.html").unlink(missing_ok=True)
    for folder in ("attempts", "binders", "documents", "texts"):
        shutil.rmtree(out / folder, ignore_errors=True)
    index = work.index()
    if not with_decisions:
        index["decisions"] = []
    lines = {line["id"]: line for run in index["runs"] for line in run["attempts"]}
    for name in track(list(work.attempts)):
        detail, annotated = work.detail(name)
        # With no server to ask, the page judges whether a decision that its browser kept is stale.
        lines[name]["bases"] = {check["id"]: check["basis"] for check in detail["checks"]}
        _write_data(out, f"attempts/{name}", detail)
        if annotated:
            _write(out / detail["annotated_link"], annotated)
    for binder in work.binders():
        _write_data(out, f"binders/{binder.name}", binder.listing())
        _write_data(out, f"texts/{binder.name}", binder.texts)
        for place in [*binder.files, *binder.made]:
            _write(out / place, binder.read(place) or b"")
    _write_data(out, "index", index)
    (out / "index.html").write_bytes(pages.review_page(served=False).encode())
    return out / "index.html"


def find_copy(folder: Path) -> Path | None:
    """A review copy in this folder or below it, even one whose notice has been deleted."""
    for place, folders, files in os.walk(folder):
        if _NOTICE in files or ("index.js" in files and "attempts" in folders):
            return Path(place)
    return None


def _write_data(out: Path, name: str, value: object) -> None:
    # A page opened from a file may load a script beside it, but may not fetch.
    text = json.dumps(json.dumps(value, separators=(",", ":")))
    _write(out / f"{name}.js", f'delivered("{name}", JSON.parse({text}));\n'.encode())


def _write(file: Path, contents: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(contents)
