"""What each edition of the generator is made of. Nothing else in `company` asks which edition it serves.

Edition 1 is frozen. A later edition shares the engine and the `profile` stage, and has cycles of its own, so
that nothing added to it can reach an exam that exists.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from tieout.company.findings import Broken
from tieout.priors.model import Edition


class Gathering(NamedTuple):
    """A node that joins the lists of every node that returns a list of `record`."""

    name: str
    record: type
    stage: str
    """Only nodes under this stage are joined."""
    doc: str
    is_fact: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    stages: Mapping[str, tuple[str, ...]]
    """By industry, the modules and packages whose public functions are nodes."""
    gatherings: tuple[Gathering, ...]
    arranged: Callable[[list[Any]], list[Any]]
    """Puts gathered records in their order."""
    order: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By gathering, the nodes that it joins first. Any others follow by name."""
    first_names: Mapping[str, str] = field(default_factory=dict)
    """What a renamed node's random stream is still called."""

    def in_order(self, gathering: str, nodes: set[str]) -> tuple[str, ...]:
        first = self.order.get(gathering, ())
        return (*(name for name in first if name in nodes), *sorted(nodes.difference(first)))


def _first() -> Layout:
    from tieout.company import frozen
    from tieout.company.documents import Document
    from tieout.company.entries import Entry
    from tieout.company.findings import Misreport, Misstatement, Trap
    from tieout.company.trade import Bill

    stages = (
        "profile", "cycles", "treasury", "ledger", "banks", "planning", "areas", "books", "journal",
        "invariants",
    )  # fmt: skip
    gatherings = (
        Gathering("bills", Bill, "cycles", "Every vendor's invoice, as it should have been booked.", True),
        Gathering("business_entries", Entry, "cycles", "The entries of every business cycle."),
        Gathering(
            "misbookings",
            Misstatement,
            "areas",
            "Every difference between what happened and what was booked.",
        ),
        Gathering(
            "misreports", Misreport, "areas", "Every misstatement that is in a report, and in no entry."
        ),
        Gathering("traps", Trap, "areas", "Every place where the binder invites a wrong move.", True),
        Gathering("documents", Document, "", "Every file of the binder.", True),
        Gathering("broken_invariants", Broken, "", "Every invariant that does not hold."),
    )
    by_industry = {"manufacturing": stages, "staffing": stages}
    return Layout(by_industry, gatherings, list, order=frozen.ORDER, first_names=frozen.FIRST_NAMES)


def _second() -> Layout:
    from tieout.company.field.breach import Breach
    from tieout.company.field.cases import Case
    from tieout.company.field.postings import Posting
    from tieout.company.field.records.buying import Bill
    from tieout.company.field.records.people import Change, Earning

    shared = ("profile", "field.common", "field.books", "field.schemes")
    gatherings = (
        Gathering("bills", Bill, "field", "Every vendor's invoice."),
        Gathering("earnings", Earning, "field", "Every week's work."),
        Gathering("changes", Change, "field", "The masters' change log."),
        Gathering("postings", Posting, "field", "The postings of every cycle."),
        Gathering("cases", Case, "field", "Every oddity in the books, guilty or not."),
        Gathering("broken_invariants", Breach, "field", "Every invariant that does not hold."),
    )
    stages = {"manufacturing": (*shared, "field.manufacturer"), "staffing": (*shared, "field.staffing")}
    return Layout(stages, gatherings, sorted)


_LAYOUTS: dict[Edition, Callable[[], Layout]] = {1: _first, 2: _second}


@cache
def layout(edition: Edition) -> Layout:
    """An edition's modules are imported only when it is asked for."""
    return _LAYOUTS[edition]()
