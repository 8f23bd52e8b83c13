"""The free binder: the planning file, the draft statements and every export."""

import hashlib
import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import pyarrow as pa

from tieout.binder.field import financials, planning
from tieout.binder.field.evidence.archive import Archive
from tieout.binder.field.evidence.offers import Offer
from tieout.binder.field.exports import buying, ledger, making, people, placing, selling
from tieout.company import Company
from tieout.errors import InputError

_SHARED = (selling, buying, people, ledger)
EXPORTS = {"manufacturing": (making, *_SHARED), "staffing": (placing, *_SHARED)}
PAPERS = {"planning": planning, "client": financials}
GUIDE = "planning/guide.md"


def functions(module: ModuleType) -> list[Callable[..., Any]]:
    """The public ones, in the order in which they are written."""
    found = (each for each in vars(module).values() if inspect.isfunction(each))
    return [
        each for each in found if each.__module__ == module.__name__ and not each.__name__.startswith("_")
    ]


def write_free_binder(company: Company, tables: Mapping[str, pa.Table], folder: Path) -> str:
    """Returns a hash of what the binder says, and of what one document of each kind of evidence would."""

    def call(function: Callable[..., Any]) -> Any:
        return function(*(company.values[name] for name in inspect.signature(function).parameters))

    said, abouts = dict[str, bytes](), dict[str, str]()
    for part in ("planning", "client"):
        (folder / part).mkdir(parents=True)
    for function in (function for module in EXPORTS[company.industry] for function in functions(module)):
        export, path = call(function), f"client/{function.__name__}.csv"
        said[path], abouts[path] = export.csv(), export.about
    archive = Archive(folder, tables.__getitem__, tables)
    said[GUIDE] = "\n".join(_guide(abouts, archive.offers.values())).encode()
    for path, content in said.items():
        (folder / path).write_bytes(content)
    for part, module in PAPERS.items():
        for function in functions(module):
            statement, path = call(function), f"{part}/{function.__name__}.pdf"
            (folder / path).write_bytes(statement.pdf(company.values["seed"]))
            said[path] = statement.digest()
    _verify_own(archive, b"\n".join(said[path] for path in abouts))
    for kind in archive.offers:
        sample = (archive.statement(kind, reference) for reference in sorted(archive.references(kind)))
        said[kind] = next(statement for statement in sample if statement).digest()
    return hashlib.sha256(b"".join(name.encode() + said[name] for name in sorted(said))).hexdigest()


def _verify_own(archive: Archive, exports: bytes) -> None:
    """An agent can ask only for what the exports name."""
    named = set(re.findall(r"[A-Z0-9][A-Z0-9-]*", exports.decode())) if archive.own.rows else set()
    for kind, reference in archive.own.rows:
        if reference not in named or reference not in archive.references(kind):
            raise InputError(
                f"A scheme gives a {kind} for {reference}, which is not such an id in the exports. Its "
                f"reference is {archive.offers[kind].where}."
            )
        archive.statement(kind, reference)  # which refuses a label that the document lacks


def _guide(abouts: dict[str, str], offers: Iterable[Offer]) -> Iterator[str]:
    yield "# Guide to the binder\n\nEverything here is synthetic: all names and figures are invented.\n"
    yield "## The client's exports\n"
    yield "Amounts are in dollars. The ledger covers the year. Most other exports run two months on.\n"
    yield "| file | what it holds |\n| --- | --- |"
    yield from (f"| `{path}` | {about} |" for path, about in abouts.items())
    yield "\n## Evidence on request\n"
    yield "| kind | hours each | what it is | reference |\n| --- | --- | --- | --- |"
    for offer in offers:
        yield f"| `{offer.kind}` | {offer.hours:g} | {offer.what} | {offer.where} |"
    yield ""
