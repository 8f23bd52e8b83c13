"""What an equipment vendor states of a job. Its figures follow from the number of its invoice."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.cycles.plant import SALES_TAX, AssetClass
from tieout.company.dates import last_business_day, plus_days
from tieout.company.documents import Document
from tieout.company.money import Cents
from tieout.company.trade import Bill

_EXTRAS = ("Training of your staff", "Service plan, first year", "Consumables for the first year")
_WORK = ("Per your order", "Parts and materials", "As quoted")


@dataclass(frozen=True, slots=True)
class Charges:
    """The parts of an invoice, which add up to it."""

    work: str
    price: Cents
    freight: Cents
    labor: Cents
    extra: str
    extra_price: Cents
    tax: Cents


@dataclass(frozen=True, slots=True)
class Ratings:
    when_new: int
    as_found: int
    as_left: int
    """Above `when_new` just where the work is capital."""


@dataclass(frozen=True, slots=True)
class Completion:
    account: Account
    ratings: Ratings | None
    """Of work on an existing item."""
    serial: int | None
    """Of a new item that was not built on site."""
    begun_on: date
    inspected_on: date | None
    """While it was not yet fit to use."""
    warranty_ends_on: date


def equipment_charges(asset_bills: list[Bill], repair_bills: list[Bill]) -> dict[str, Charges]:
    """How each invoice for an asset or a repair is made up, by its number."""
    return {bill.number: _charges(bill) for bill in asset_bills + repair_bills}


def _charges(bill: Bill) -> Charges:
    number, gross = int(bill.number), bill.amount - bill.expensed
    extra_price = bill.expensed * 100 // (100 + SALES_TAX)
    freight, labor = gross * (number % 4) // 100, gross * (number % 5) // 50
    tax = (gross - freight - labor) * SALES_TAX // (100 + SALES_TAX)
    return Charges(
        work=_WORK[number % 3],
        price=gross - freight - labor - tax,
        freight=freight,
        labor=labor,
        extra=_EXTRAS[number // 7 % 3],
        extra_price=extra_price,
        tax=tax + bill.expensed - extra_price,
    )


def completions(
    equipment_documents: list[Document],
    asset_bills: list[Bill],
    repair_bills: list[Bill],
    asset_classes: list[AssetClass],
) -> dict[str, Completion]:
    """What each certificate of completion on file attests, by the number of its invoice."""
    finished = {d.subject: d.dated for d in equipment_documents if d.kind == "completion_certificate"}
    accounts = {group.vendor: group.account for group in asset_classes}
    return {
        bill.number: _completion(bill, accounts[bill.vendor], finished[bill.number])
        for bill in asset_bills + repair_bills
        if bill.number in finished
    }


def _completion(bill: Bill, account: Account, finished_on: date) -> Completion:
    number, days = int(bill.number), (finished_on - bill.dated).days
    capital = bill.account is not Account.REPAIRS
    new = capital and number % 11 < 7
    movable = account not in (Account.BUILDINGS, Account.LEASEHOLDS)
    return Completion(
        account=account,
        ratings=None if new else _ratings(number, capital),
        serial=number * 7 % 899_999 + 100_000 if new and movable else None,
        begun_on=bill.dated,
        inspected_on=last_business_day(finished_on, days // 3) if days > 9 else None,
        warranty_ends_on=plus_days(finished_on, 365),
    )


def _ratings(number: int, capital: bool) -> Ratings:
    new = 200 * (4 + number % 23)
    found = new * (55 + number % 9 * 5) // 100
    left = new * (115 + number % 8 * 5) // 100 if capital else new - (new - found) * (number % 3) // 5
    return Ratings(new, found, left)
