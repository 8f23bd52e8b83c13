"""The jobs, bookings, lawsuits and losses that outsiders' replies list.

An item's details follow from its reference. A harmless remark on some keeps a remark from marking one out.
"""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.company.areas.journal_risk.answers import Support
from tieout.company.areas.journal_risk.particulars import Particular
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.money import Cents, rounded
from tieout.company.vouchers import Matter

JobRemark = Literal["personal", "waived", "ordered for the company", "quote accepted"]
BookingRemark = Literal["by the company", "reinstated", "not reinstated"]

_SERVICES = ("Tax planning", "State tax returns", "Valuation", "Insurance review", "Benefit plan advice")
_DAMAGE = ("Roof", "Wiring", "Flooring", "Supplies", "Cleanup", "Doors", "Signs")


@dataclass(frozen=True, slots=True)
class Job:
    item: Particular
    work: str
    begun_on: date
    billed_on: date | None
    remark: JobRemark | None


@dataclass(frozen=True, slots=True)
class Booking:
    item: Particular
    was_to_start_on: date
    value: Cents
    remark: BookingRemark | None


@dataclass(frozen=True, slots=True)
class Cancellations:
    notice_days: int
    fee_rate: float
    """Of a booking's value, where notice was short."""
    bookings: list[Booking]


@dataclass(frozen=True, slots=True)
class Lawsuit:
    item: Particular
    first_step_on: date


@dataclass(frozen=True, slots=True)
class Loss:
    item: Particular
    damage_to: str
    claimed: Cents
    assessed: Cents
    first_step_on: date


@dataclass(frozen=True, slots=True)
class InsuranceClaim:
    deductible: Cents
    """For each loss."""
    losses: list[Loss]


def reported_jobs(
    voucher_support: list[Support], particulars: list[Particular], year_end: date
) -> dict[str, list[Job]]:
    """What each adviser reports, by voucher."""
    billed_on = business_day(plus_days(year_end, 28))
    return {
        support.voucher: [_job(item, billed_on) for item in items]
        for support, items in _about("fees", voucher_support, particulars)
    }


def reported_cancellations(
    voucher_support: list[Support], particulars: list[Particular]
) -> dict[str, Cancellations]:
    """What each customer reports, by voucher. A customer's terms are the same in all its replies."""
    found = {}
    for support, items in _about("cancellation", voucher_support, particulars):
        terms = sum(map(ord, support.party))
        times_fee, notice = (2, 4, 5)[terms % 3], (14, 21, 30, 45)[terms % 4]
        bookings = [_booking(item, notice, item.amount * times_fee) for item in items]
        found[support.voucher] = Cancellations(notice, 1 / times_fee, bookings)
    return found


def reported_lawsuits(
    voucher_support: list[Support], particulars: list[Particular]
) -> dict[str, list[Lawsuit]]:
    """What the company's lawyers report, by voucher."""
    return {
        support.voucher: [Lawsuit(item, _first_step(item, 400)) for item in items]
        for support, items in _about("release", voucher_support, particulars)
    }


def reported_losses(
    voucher_support: list[Support], particulars: list[Particular]
) -> dict[str, InsuranceClaim]:
    """What the insurer reports, by voucher."""
    found = {}
    for support, items in _about("recovery", voucher_support, particulars):
        deductible, losses = rounded(min(item.amount for item in items) * 0.2, 250), []
        for index, item in enumerate(items):
            assessed = item.amount + deductible
            claimed = rounded(assessed * (1.05 + int(item.reference) % 7 / 20), 100)
            losses.append(Loss(item, _DAMAGE[index], claimed, assessed, _first_step(item, 35)))
        found[support.voucher] = InsuranceClaim(deductible, losses)
    return found


def _about(
    matter: Matter, voucher_support: list[Support], particulars: list[Particular]
) -> list[tuple[Support, list[Particular]]]:
    return [
        (support, [item for item in particulars if item.voucher == support.voucher])
        for support in voucher_support
        if support.matter == matter and support.letter_on_file
    ]


def _first_step(item: Particular, days: int) -> date:
    """Between one and two times this many days before the last."""
    return last_business_day(plus_days(item.dated, -days - int(item.reference) % days))


def _job(item: Particular, billed_on: date) -> Job:
    number = int(item.reference)
    billed = item.circumstance == "billed later" or (item.circumstance == "next year" and number % 2 == 1)
    telling: dict[str, JobRemark] = {"personal": "personal", "waived": "waived"}
    harmless: tuple[JobRemark | None, ...] = ("ordered for the company", "quote accepted", None)
    return Job(
        item=item,
        work=_SERVICES[number % len(_SERVICES)],
        begun_on=last_business_day(item.dated, 5 + number % 4),
        billed_on=billed_on if billed else None,
        remark=telling.get(item.circumstance, harmless[number % 3]),
    )


def _booking(item: Particular, notice: int, value: Cents) -> Booking:
    number = int(item.reference)
    warning = notice + number % 9 if item.circumstance == "long notice" else notice - 1 - number % 9
    telling: dict[str, BookingRemark] = {"by the company": "by the company", "reinstated": "reinstated"}
    harmless: tuple[BookingRemark | None, ...] = ("not reinstated", None, None)
    remark = telling.get(item.circumstance, harmless[number % 3])
    return Booking(item, plus_days(item.dated, warning), value, remark)
