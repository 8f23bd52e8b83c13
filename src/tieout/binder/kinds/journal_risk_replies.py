"""Outsiders' replies about manual entries. Each gives the facts, and leaves the sum to the auditor."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Paper, Signature, Table, To, one
from tieout.company.areas.journal_risk.answers import Support
from tieout.company.areas.journal_risk.replies import (
    BookingRemark,
    Cancellations,
    InsuranceClaim,
    Job,
    JobRemark,
    Lawsuit,
    Loss,
)
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.english import dollars, long_date

_JOB_REMARKS: dict[JobRemark, str] = {
    "personal": "{president} ordered job {number} for the family's own affairs, and will pay for it.",
    "waived": "The company questioned our work on job {number}, and we withdrew the charge.",
    "ordered for the company": "{president} ordered job {number} for the company, which will pay for it.",
    "quote accepted": "The company questioned our quote for job {number}, and then accepted it.",
}
_BOOKING_REMARKS: dict[BookingRemark, str] = {
    "by the company": "Booking {} was called off by the company, which could not meet our date.",
    "reinstated": "We asked to restore booking {} the next day, and the company agreed.",
    "not reinstated": "We asked to restore booking {} the next day, but the slot had gone.",
}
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
    reported_jobs: dict[str, list[Job]],
    reported_cancellations: dict[str, Cancellations],
    reported_lawsuits: dict[str, list[Lawsuit]],
    reported_losses: dict[str, InsuranceClaim],
    client: str,
    audit_firm: str,
    officers: dict[str, str],
    year_end: date,
    names: Names,
) -> Paper:
    support = one(voucher_support, voucher=document.subject)
    yield To(audit_firm)
    yield Fields({"Regarding": client, "Your reference": support.voucher})
    match support.matter:
        case "fees":
            yield from _fees(reported_jobs[support.voucher], officers["President"], year_end)
        case "cancellation":
            yield from _cancellations(reported_cancellations[support.voucher])
        case "release":
            yield from _lawsuits(reported_lawsuits[support.voucher])
        case "recovery":
            yield from _losses(reported_losses[support.voucher])
    yield Signature(names.person(f"{document.issuer}/officer"))


def _story(stories: dict[str, str], matter: Lawsuit | Loss) -> str:
    item = matter.item
    return stories[item.circumstance].format(
        first=long_date(matter.first_step_on),
        last=long_date(item.dated),
        sum=dollars(item.amount + item.kept),
        kept=dollars(item.kept),
    )


def _fees(jobs: list[Job], president: str, year_end: date) -> Paper:
    rows = [(j.item.reference, j.work, j.begun_on, j.item.dated, j.billed_on, j.item.amount) for j in jobs]
    yield f"These are the jobs under this reference. None had been billed or paid by {long_date(year_end)}."
    yield Table(["Job", "Work", "Begun", "Finished", "Billed", "Fee"], rows)
    for job in jobs:
        if job.remark:
            yield _JOB_REMARKS[job.remark].format(president=president, number=job.item.reference)


def _cancellations(reported: Cancellations) -> Paper:
    rows = [(b.item.reference, b.item.dated, b.was_to_start_on, b.value) for b in reported.bookings]
    yield (
        f"If we cancel a booking fewer than {reported.notice_days} days before its start, and it is not "
        f"restored, we owe {reported.fee_rate:.0%} of its value from the day on which we cancel. We have "
        "paid no such fee yet. Except as we say below, it was we who cancelled these."
    )
    yield Table(["Booking", "Cancelled", "Was to start", "Value"], rows)
    for booking in reported.bookings:
        if booking.remark:
            yield _BOOKING_REMARKS[booking.remark].format(booking.item.reference)


def _lawsuits(lawsuits: list[Lawsuit]) -> Paper:
    yield "This is how each claim in the file stands. Nothing has changed since the last date given."
    yield Bullets([f"Claim {suit.item.reference}: {_story(_CASES, suit)}" for suit in lawsuits])


def _losses(claim: InsuranceClaim) -> Paper:
    rows = [(loss.item.reference, loss.damage_to, loss.claimed, loss.assessed) for loss in claim.losses]
    yield (
        f"We pay each item that we accept at its assessed loss, less {dollars(claim.deductible)} for each. "
        "We have paid nothing yet, and nothing has changed since the last date given."
    )
    yield Table(["Item", "Damage to", "Claimed", "Assessed"], rows)
    yield Bullets([f"Item {loss.item.reference}: {_story(_DECISIONS, loss)}" for loss in claim.losses])
