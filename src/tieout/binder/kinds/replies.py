"""Outsiders' replies about manual entries. Each gives the facts, and leaves the sum to the auditor."""

from collections.abc import Iterator
from datetime import date

from tieout.binder.paper import Block, Bullets, Fields, Paper, Signature, Table, To, one
from tieout.company.areas.override import Support
from tieout.company.areas.particulars import Particular
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document
from tieout.company.money import rounded
from tieout.company.names import Names
from tieout.english import dollars, long_date

_SERVICES = ("Tax planning", "State tax returns", "Valuation", "Insurance review", "Benefit plan advice")
_LOSSES = ("Roof", "Wiring", "Flooring", "Supplies", "Cleanup", "Doors", "Signs")
_CASES = {
    "dismissed": "The court dismissed it on {first}, with leave to file again. It was filed again, and on "
    "{last} was dismissed for good.",
    "won": "The claimant won {sum} on {first}. We appealed, and on {last} the last court of appeal set the "
    "award aside.",
    "settled": "The claimant demanded {sum} on {first}, and on {last} signed a release for {kept}, which is "
    "still to be paid.",
    "refiled": "The court dismissed it on {first}, with leave to file again. It was filed again on {last}, "
    "and we expect it to cost {sum}.",
    "reversed": "The company won on {first}. The claimant appealed, and on {last} the last court of appeal "
    "awarded {sum}, which is still to be paid.",
}
_DECISIONS = {
    "accepted": "We inspected it on {first}, and accepted it on {last}.",
    "accepted on appeal": "We declined it on {first}. The insured objected, and on {last} we accepted it.",
    "declined": "We inspected it on {first}, and on {last} declined it as wear.",
    "undecided": "We declined it on {first}. The insured objected, and on {last} we agreed to look again.",
    "withdrawn": "We accepted it on {first}. The insured's contractor then made it good, and on {last} the "
    "insured withdrew it.",
}


def supporting_letter(
    document: Document,
    voucher_support: list[Support],
    particulars: list[Particular],
    client: str,
    audit_firm: str,
    officers: dict[str, str],
    year_end: date,
    names: Names,
) -> Paper:
    support = one(voucher_support, voucher=document.subject)
    items = [item for item in particulars if item.voucher == support.voucher]
    yield To(audit_firm)
    yield Fields({"Regarding": client, "Your reference": support.voucher})
    match support.matter:
        case "fees":
            yield from _fees(items, officers["President"], year_end)
        case "cancellation":
            yield from _cancellations(items, support.party)
        case "release":
            yield "This is how each claim in the file stands. Nothing has changed since the last date given."
            yield Bullets([f"Claim {item.reference}: {_story(_CASES, item, 400)}" for item in items])
        case "recovery":
            yield from _losses(items)
    yield Signature(names.person(f"{document.issuer}/officer"))


def _story(stories: dict[str, str], item: Particular, days: int) -> str:
    """It begins between one and two times this many days before its end."""
    first = last_business_day(plus_days(item.dated, -days - int(item.reference) % days))
    return stories[item.circumstance].format(
        first=long_date(first),
        last=long_date(item.dated),
        sum=dollars(item.amount + item.kept),
        kept=dollars(item.kept),
    )


def _fees(items: list[Particular], president: str, year_end: date) -> Iterator[Block]:
    rows, remarks = [], []
    for item in items:
        number, later = int(item.reference), business_day(plus_days(year_end, 28))
        billed = item.circumstance == "billed later" or (item.circumstance == "next year" and number % 2)
        work = (
            item.reference,
            _SERVICES[number % len(_SERVICES)],
            last_business_day(item.dated, 5 + number % 4),
        )
        rows.append((*work, item.dated, later if billed else None, item.amount))
        if item.circumstance == "personal":
            remarks.append(
                f"{president} ordered job {number} for the family's own affairs, and will pay for it."
            )
        elif item.circumstance == "waived":
            remarks.append(f"The company questioned our work on job {number}, and we withdrew the charge.")
        elif number % 3 == 0:
            remarks.append(f"{president} ordered job {number} for the company, which will pay for it.")
        elif number % 3 == 1:
            remarks.append(f"The company questioned our quote for job {number}, and then accepted it.")
    yield f"These are the jobs under this reference. None had been billed or paid by {long_date(year_end)}."
    yield Table(["Job", "Work", "Begun", "Finished", "Billed", "Fee"], rows)
    yield from remarks


def _cancellations(items: list[Particular], customer: str) -> Iterator[Block]:
    terms = sum(map(ord, customer))
    times_fee, notice = (2, 4, 5)[terms % 3], (14, 21, 30, 45)[terms % 4]
    rows, remarks = [], []
    for item in items:
        number = int(item.reference)
        warning = notice + number % 9 if item.circumstance == "long notice" else notice - 1 - number % 9
        rows.append((item.reference, item.dated, plus_days(item.dated, warning), item.amount * times_fee))
        if item.circumstance == "by the company":
            remarks.append(f"Booking {number} was called off by the company, which could not meet our date.")
        elif item.circumstance == "reinstated":
            remarks.append(f"We asked to restore booking {number} the next day, and the company agreed.")
        elif number % 3 == 0:
            remarks.append(f"We asked to restore booking {number} the next day, but the slot had gone.")
    yield (
        f"If we cancel a booking fewer than {notice} days before its start, and it is not restored, we owe "
        f"{1 / times_fee:.0%} of its value from the day on which we cancel. We have paid no such fee yet. "
        "Except as we say below, it was we who cancelled these."
    )
    yield Table(["Booking", "Cancelled", "Was to start", "Value"], rows)
    yield from remarks


def _losses(items: list[Particular]) -> Iterator[Block]:
    deductible = rounded(min(item.amount for item in items) * 0.2, 250)
    yield (
        f"We pay each item that we accept at its assessed loss, less {dollars(deductible)} for each. We have "
        "paid nothing yet, and nothing has changed since the last date given."
    )
    yield Table(
        ["Item", "Damage to", "Claimed", "Assessed"],
        [
            (
                item.reference,
                _LOSSES[n],
                rounded((item.amount + deductible) * (1.05 + int(item.reference) % 7 / 20), 100),
                item.amount + deductible,
            )
            for n, item in enumerate(items)
        ],
    )
    yield Bullets([f"Item {item.reference}: {_story(_DECISIONS, item, 35)}" for item in items])
