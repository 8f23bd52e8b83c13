"""Each document of an engagement, from the graph's values to a file."""

import hashlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from tieout.binder import kinds
from tieout.binder.draft import Draft
from tieout.binder.paper import Paper
from tieout.binder.pdf import pdf
from tieout.binder.spreadsheet import comma_separated, workbook
from tieout.binder.style import house_style
from tieout.binder.word import word
from tieout.company.documents import Document
from tieout.errors import TieoutError

WRITERS: dict[str, Callable[[Draft], bytes]] = {
    ".pdf": pdf,
    ".docx": word,
    ".xlsx": workbook,
    ".csv": comma_separated,
}


@cache
def renderers() -> dict[str, Callable[..., Paper]]:
    """The public functions of `kinds/`, by name."""
    found: dict[str, Callable[..., Paper]] = {}
    for entry in pkgutil.iter_modules(kinds.__path__):
        module = importlib.import_module(f"{kinds.__name__}.{entry.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ != module.__name__ or name.startswith("_"):
                continue
            if name in found:
                raise TieoutError(f"{found[name].__module__} and {module.__name__} both render {name}.")
            found[name] = function
    return found


def draft(values: Mapping[str, Any], document: Document) -> Draft:
    renderer = renderers().get(document.kind)
    if renderer is None:
        raise TieoutError(f"Nothing renders {document.path}. Add {document.kind}() to binder/kinds/.")
    arguments: dict[str, object] = {}
    for name, parameter in inspect.signature(renderer).parameters.items():
        if name == "document":
            arguments[name] = document
        elif name in values:
            arguments[name] = values[name]
        elif parameter.default is parameter.empty:
            raise TieoutError(f"The renderer {document.kind} needs {name}, which is no node of this graph.")
    exported = document.path.endswith((".xlsx", ".csv"))
    style = house_style(values["seed"], document.issuer, document.kind if exported else "")
    return Draft(document, list(renderer(**arguments)), style, values["addresses"])


def render(values: Mapping[str, Any], documents: Iterable[Document], folder: Path) -> str:
    """Write the documents under `folder`, and return a hash of their content."""
    content, written = hashlib.sha256(), set()
    for document in sorted(documents, key=lambda document: document.path):
        # Windows and macOS would take names that differ in case for one file.
        if document.path.casefold() in written:
            raise TieoutError(f"Two documents are filed as {document.path}. Give each its own subject.")
        written.add(document.path.casefold())
        try:
            paper = draft(values, document)
            encoded = WRITERS[PurePosixPath(document.path).suffix](paper)
            content.update(paper.digest())
        except Exception as error:
            error.add_note(f"While rendering {document.path}")
            raise
        path = folder / document.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded)
    return content.hexdigest()
