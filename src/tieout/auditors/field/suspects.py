"""What an analytic turns up, and how documents then clear it or establish it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .books import Books
from .papers import Papers

Facts = Mapping[str, Any]
LOSSES = "6900"
SMALLEST = 2.0
"""Times the trivial amount. A smaller oddity is not worth a document."""
_AGREES = 0.12
"""Where a first document is this near to what the data suggest, no more are bought to size it."""


@dataclass(frozen=True)
class Theory:
    """What would be wrong, and the kind of document that would show it."""

    what: str
    cycle: str
    paper: str
    debit: str
    credit: str
    nature: str = "Error"


@dataclass(frozen=True)
class Suspect:
    theory: Theory
    which: str
    items: Mapping[str, float]
    """What each transaction would misstate."""
    references: Sequence[str]
    """Of the documents to ask for, the most telling first."""
    share: Callable[[str, Facts], float]
    """From a document, the share of its item's suspected amount that is really misstated."""
    sample: int = 1
    """How many documents size it, once one has established it."""
    party: str = ""
    offset: tuple[str, str, float] | None = None
    """The debit, credit and amount of what is corrected along with it."""
    cited: Sequence[str] = field(default=())

    @property
    def amount(self) -> float:
        return sum(self.items.values())

    def examined(self, papers: Papers) -> "Suspect | None":
        """As its documents establish it, or None where they clear it."""
        kind = self.theory.paper
        sample = papers.first(kind, self.references)
        if not (first := sum(self.share(paper.reference, paper.facts) for paper in sample)):
            return None
        if self.sample > 1 and abs(first - 1) < _AGREES:
            rate, cited = (first + 1) / 2, [sample[0].path]
            return replace(self, items={item: own * rate for item, own in self.items.items()}, cited=cited)
        sample = papers.first(kind, self.references, self.sample)
        shares = {paper.path: self.share(paper.reference, paper.facts) for paper in sample}
        shown = {path: share for path, share in shares.items() if share > 0}
        rate = sum(shown.values()) / len(shown)
        return replace(self, items={item: own * rate for item, own in self.items.items()}, cited=[*shown][:3])


def groups(
    books: Books,
    theory: Theory,
    rows: pd.DataFrame,
    by: str,
    shows: Callable[[Facts], bool],
    *,
    item: str,
    reference: str = "",
    offset: tuple[str, str, str] | None = None,
) -> Iterator[Suspect]:
    """A suspect for each party, or other group, that is large enough. `offset` ends with a column."""
    for name, own in rows.sort_values("Amount", ascending=False, kind="stable").groupby(by):
        if own.Amount.sum() > SMALLEST * books.trivial:
            yield Suspect(
                theory,
                which=f"{by} {name}",
                items={str(key): float(total) for key, total in own.groupby(item).Amount.sum().items()},
                references=list(dict.fromkeys(own[reference or item])),
                share=lambda _, facts: float(shows(facts)),
                party=str(name) if by in ("Customer", "Vendor") else "",
                offset=(offset[0], offset[1], float(own[offset[2]].sum())) if offset else None,
            )
