"""A copy of the review page that opens from a folder, for an auditor who has no tieout."""

import json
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


def write_handout(work: GradedWork, out: Path, track: Callable[[list[str]], Iterable[str]] = iter) -> Path:
    """Returns the page. An earlier copy in `out` is replaced; what else its reader saved there stays."""
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / _NOTICE).is_file()):
        raise InputError(
            f"{out} holds other files, and this copy holds answer keys. Name a new or empty folder."
        )
    out.mkdir(parents=True, exist_ok=True)
    (out / _NOTICE).write_text(_WARNING, encoding="utf-8")
    (out / "index.html").unlink(missing_ok=True)
    for folder in (out / "attempts", out / "documents"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for name in track(list(work.attempts)):
        detail, annotated = work.detail(name)
        _write_data(out, f"attempts/{name}", detail)
        if annotated:
            (out / "attempts" / f"{name}.xlsx").write_bytes(annotated)
    for link, document in work.documents().items():
        shutil.copyfile(document, out / link)
    _write_data(out, "index", work.index())
    (out / "index.html").write_bytes(pages.review_page(served=False).encode())
    return out / "index.html"


def _write_data(out: Path, name: str, value: object) -> None:
    # A page opened from a file may load a script beside it, but may not fetch.
    text = json.dumps(json.dumps(value, separators=(",", ":")))
    (out / f"{name}.js").write_text(f'delivered("{name}", JSON.parse({text}));\n', encoding="ascii")
