"""A new FinRCA data set from any seed, in the published layout."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

from tieout.errors import InputError
from tieout.finrca import records as r
from tieout.finrca.cases import Case, DataSet, write_cases
from tieout.finrca.generator.books import Books, working_day
from tieout.finrca.generator.deal import FIRST_PAYMENT, LAST_PAYMENT, Deal, Proof
from tieout.finrca.generator.failures import FAILURES, Story
from tieout.finrca.generator.lookalikes import LOOKALIKES
from tieout.finrca.generator.masters import Supplier, enrol, hire
from tieout.finrca.policy import CUTOFF, Cause
from tieout.finrca.store import new_folder, stored
from tieout.finrca.trail import ANCHOR_TABLES, Anchor

__all__ = ["generate", "generated"]

FORMAT = 1
SHARES = {"train": 0.5, "validation": 0.2, "test": 0.2, "challenge_test": 0.1}
CASES_PER_FAILURE, VENDOR_PAIRS, OTHER_DEALS = 100, 250, 3_150
MAX_SCALE = 10


def generate(seed: int, out: Path, scale: float = 1) -> DataSet:
    """Write a data set to a new folder. At scale 1 it is about the size of the published one."""
    _check(scale)
    with new_folder(out) as folder:
        _write(seed, scale, folder)
    return DataSet.at(out)


def generated(seed: int, scale: float = 1) -> DataSet:
    """The same data set, from the cache."""
    _check(scale)
    package = Path(__file__).parent
    source = b"".join(
        path.read_bytes() for path in sorted([*package.glob("*.py"), *package.parent.glob("*.py")])
    )
    name = hashlib.sha256(f"{seed}:{float(scale)}:".encode() + source).hexdigest()[:16]
    return DataSet.at(stored(name, lambda folder: _write(seed, scale, folder)))


def _check(scale: float) -> None:
    if not 0 < scale <= MAX_SCALE:
        raise InputError(f"The scale is {scale}. Give one above 0 and at most {MAX_SCALE}.")


def _write(seed: int, scale: float, folder: Path) -> None:
    books = Books(seed)
    hire(books, max(2, round(20 * scale)))
    everyone: list[Supplier] = []
    for split, share in SHARES.items():
        suppliers = enrol(books, max(4, round(VENDOR_PAIRS * share * scale)))
        everyone += suppliers
        cases = []
        for cause, story in _stories(share * scale):
            deal = Deal(books, suppliers, close=split == "challenge_test")
            cases.append(_case(deal, cause, story))
        write_cases(folder, split, sorted(cases, key=lambda case: case.id))
    for _ in range(round(OTHER_DEALS * scale)):
        _ordinary(Deal(books, everyone))
    books.close_bank_accounts()
    books.write(folder / "full")
    manifest = {"format": FORMAT, "seed": seed, "scale": float(scale)}
    (folder / "manifest.json").write_bytes(json.dumps(manifest).encode() + b"\n")


def _stories(share: float) -> Iterator[tuple[Cause, Story]]:
    groups: list[tuple[Cause, int, Sequence[Story]]] = [
        (c, CASES_PER_FAILURE, s) for c, s in FAILURES.items()
    ]
    groups += [(Cause.NONE, count, stories) for count, stories in LOOKALIKES.values()]
    for cause, count, stories in groups:
        for story in islice(cycle(stories), max(1, round(count * share))):
            yield cause, story


def _case(deal: Deal, cause: Cause, story: Story) -> Case:
    proof: Proof = story(deal)
    records = [proof.anchor, *proof.records]
    keys = [x.journal_id if isinstance(x, r.JournalLine) else x.own_id for x in records]
    kind = next(kind for kind, table in ANCHOR_TABLES.items() if table == proof.anchor.table)
    return Case(
        id=deal.books.new_id("RCA_"),
        anchor=Anchor(kind, keys[0]),
        cause=cause,
        evidence_ids=tuple(dict.fromkeys(keys)),
        evidence_required=tuple(dict.fromkeys([*(record.table for record in records), *proof.tables])),
        scenario_variant=("legitimate_" if cause is Cause.NONE else "") + story.__name__,
        root_cause=story.__doc__ or "",
        group_vendor_id=deal.supplier.vendor.vendor_id,
    )


def _ordinary(deal: Deal) -> None:
    """Other business, which no case asks about. Some is unpaid, and some after the cutoff."""
    deal.day = working_day(deal.books.day_between(FIRST_PAYMENT, CUTOFF + timedelta(28)))
    if deal.day > CUTOFF:
        deal.bill(status="approved")
    elif deal.day <= LAST_PAYMENT and deal.random.random() < 0.05:
        _, stories = deal.random.choice(list(LOOKALIKES.values()))
        deal.random.choice(stories)(deal)
    else:
        deal.settle()
