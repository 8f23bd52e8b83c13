"""Users' own schemes: the entries that they add to the books, and what is guilty among them."""

from tieout.company.field import roster as posts
from tieout.company.field.cases import Case, Correction, Item, case
from tieout.company.field.noise import grouped
from tieout.company.field.own import OwnScheme
from tieout.company.field.records.treasury import ManualEntry
from tieout.company.field.roster import Roster


def own_schemes() -> tuple[OwnScheme, ...]:
    """None, unless an engagement names some."""
    return ()


def own_entries(
    own_schemes: tuple[OwnScheme, ...], roster: Roster
) -> dict[tuple[str, str], list[ManualEntry]]:
    """By scheme and item. They are numbered with the company's other manual entries."""
    found: dict[tuple[str, str], list[ManualEntry]] = {}
    for scheme in own_schemes:
        for each in scheme.entries:
            entry = ManualEntry(
                day=each.day,
                prepared_by=roster.one(posts.CFO).name,
                approved_by=roster.one(posts.CONTROLLER).name,
                memo=each.memo,
                party=each.party,
                debit=each.debit,
                credit=each.credit,
                amount=each.amount,
                support=each.support,
                counterparty=each.party,
                advice=each.memo,
            )
            found.setdefault((scheme.kind.name, each.reference), []).append(entry)
    return found


def own_cases(
    own_schemes: tuple[OwnScheme, ...],
    own_entries: dict[tuple[str, str], list[ManualEntry]],
    manual_journal: list[ManualEntry],
) -> tuple[Case, ...]:
    """Each is guilty. An item may be listed by its reference, or by the id of one of its entries."""
    booked, found = {id(entry): entry.id for entry in manual_journal}, []
    for scheme in own_schemes:
        items = [
            Item(
                reference,
                sum(correction.amount for _, correction in own),
                papers=[paper for paper in scheme.papers if paper[1] == reference],
                guilty=(),
                aliases=[booked[id(entry)] for entry in own_entries.get((scheme.kind.name, reference), [])],
            )
            for reference, own in grouped(scheme.corrections, lambda pair: pair[0]).items()
        ]
        # A case's first correction is its kind's, for the whole amount. These put each line right.
        whole = Correction(scheme.kind.credit, scheme.kind.debit, sum(item.amount for item in items))
        lines = [correction for _, correction in scheme.corrections]
        alike = all((each.debit, each.credit) == (scheme.kind.debit, scheme.kind.credit) for each in lines)
        label = ", ".join(item.reference for item in items[:8])
        found.append(case(scheme.kind, label, items, offsets=[] if alike else [whole, *lines]))
    return tuple(found)
