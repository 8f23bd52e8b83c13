"""The client's cash records, and what the banks' papers show of them."""

from dataclasses import dataclass
from datetime import date

from tieout.company.accounts import Account
from tieout.company.areas.cash.inquiries import BankClaim
from tieout.company.banks import BankMonth
from tieout.company.books import Balance
from tieout.company.catalogue import Area
from tieout.company.cycles.banking import BankAccount
from tieout.company.cycles.stops import Reissue
from tieout.company.dates import business_day, last_business_day, month_end, plus_days
from tieout.company.draws import Draw
from tieout.company.entries import Entry, Method
from tieout.company.facts import fact
from tieout.company.findings import Misstatement, PlantingPlan, Trap
from tieout.company.money import Cents


@dataclass(frozen=True, slots=True)
class CashItem:
    account: Account
    item: str
    method: Method
    party: str
    booked_on: date
    cleared_on: date | None
    """NULL for a stopped check, and for its void."""
    amount: Cents
    """Money in is positive."""


@dataclass(frozen=True, slots=True)
class Reconciliation:
    account: Account
    bank: str
    ending: str
    """The last four digits of the bank's number."""
    confirmed: Cents
    client_bank_balance: Cents
    """The bank balance that the client's reconciliation starts from."""
    per_books: Cents
    """With any part shown as restricted."""
    restricted: Cents


@dataclass(frozen=True, slots=True)
class TestedTransfer:
    number: str
    amount: Cents
    source: Account
    target: Account
    booked_out: date
    booked_in: date
    left_on: date | None
    """NULL where the statement is not in the binder, as is `arrived_on`."""
    arrived_on: date | None


@fact
def cash_book(booked_entries: list[Entry], year_end: date) -> list[CashItem]:
    """The client's cash accounts from three months before year end. A deposit is one item."""
    items: dict[tuple[Account, str, date, str], CashItem] = {}
    for posted in (e for e in booked_entries if e.dated > month_end(year_end, -3)):
        for line in posted.lines:
            if line.method:
                party = "" if line.method == "deposit" else line.party
                key = line.account, line.item, posted.dated, party
                amount = line.amount + (items[key].amount if key in items else 0)
                items[key] = CashItem(
                    account=line.account,
                    item=line.item,
                    method=line.method,
                    party=party,
                    booked_on=posted.dated,
                    cleared_on=line.cleared_on,
                    amount=amount,
                )
    return sorted(items.values(), key=lambda item: (item.account, item.booked_on, item.item))


@fact
def reconciling_items(cash_book: list[CashItem], year_end: date) -> list[CashItem]:
    """What the client's reconciliations list as outstanding or in transit."""
    booked = [item for item in cash_book if item.booked_on <= year_end]
    voided = {item.item for item in booked if item.method == "void"}
    return [item for item in booked if (item.cleared_on or date.max) > year_end and item.item not in voided]


@fact
def reconciliations(
    bank_accounts: list[BankAccount],
    bank_months: list[BankMonth],
    reconciling_items: list[CashItem],
    bank_claims: list[BankClaim],
    trial_balance: list[Balance],
    pledged_cash: Cents,
    year_end: date,
) -> list[Reconciliation]:
    """Each account at year end.

    The client's reconciliation always balances, if need be from a wrong start.
    """
    booked = {row.account: row.balance for row in trial_balance}
    closing = {month.account: month.closing for month in bank_months if month.month_end == year_end}
    found = []
    for held in bank_accounts:
        reserve = held.account is Account.RESERVE_CASH
        books = booked[held.account] + (booked[Account.RESTRICTED_CASH] if reserve else 0)
        start = books - sum(item.amount for item in reconciling_items if item.account is held.account)
        start -= sum(claim.amount for claim in bank_claims if held.account is Account.OPERATING_CASH)
        ending, restricted = held.number[-4:], pledged_cash if reserve else 0
        found.append(
            Reconciliation(
                account=held.account,
                bank=held.bank,
                ending=ending,
                confirmed=closing[held.account],
                client_bank_balance=start,
                per_books=books,
                restricted=restricted,
            )
        )
    return found


def statements_on_file(
    cash_plan: PlantingPlan, bank_months: list[BankMonth], year_end: date
) -> list[BankMonth]:
    """Every monthly statement, unless the client never passes on the money market account's later ones."""
    withheld = Account.SAVINGS if "insufficient" in cash_plan.traps else None
    return [month for month in bank_months if month.account is not withheld or month.month_end <= year_end]


def transfer_window(year_end: date) -> tuple[date, date]:
    """Five business days on each side of year end."""
    return last_business_day(year_end, 4), business_day(plus_days(year_end, 1), 4)


@fact
def tested_transfers(
    cash_book: list[CashItem],
    transfer_window: tuple[date, date],
    statements_on_file: list[BankMonth],
    revolver_number: str,
) -> list[TestedTransfer]:
    """Transfers between the company's accounts whose payment was booked in the window."""
    on_file = {(month.account, month.month_end) for month in statements_on_file}

    def shown(side: CashItem) -> date | None:
        day = side.cleared_on
        return day if day and (side.account, month_end(day)) in on_file else None

    sides = [item for item in cash_book if item.method == "transfer" and item.item != revolver_number]
    return [
        TestedTransfer(
            number=out.item,
            amount=into.amount,
            source=out.account,
            target=into.account,
            booked_out=out.booked_on,
            booked_in=into.booked_on,
            left_on=shown(out),
            arrived_on=shown(into),
        )
        for out in sides
        if out.amount < 0 and transfer_window[0] <= out.booked_on <= transfer_window[1]
        for into in sides
        if into.item == out.item and into.amount > 0
    ]


def redated_download_item(
    cash_plan: PlantingPlan,
    reconciling_items: list[CashItem],
    early_deposits: list[Misstatement],
    year_end: date,
    draw: Draw,
) -> str:
    """The item that the client's download of the bank's activity shows as clearing on the year's
    first day.
    """
    first, end = business_day(plus_days(year_end, 1)), month_end(year_end, 1)
    later = [
        item.item
        for item in reconciling_items
        if item.method == "check" and first < (item.cleared_on or date.max) <= end
    ]
    return "".join(cash_plan.pick("weighing", draw, [deposit.item for deposit in early_deposits] or later))


def cash_traps(
    reconciling_items: list[CashItem],
    reissues: list[Reissue],
    tested_transfers: list[TestedTransfer],
    redated_download_item: str,
    year_end: date,
) -> list[Trap]:
    """A check that clears in the second month, a download that differs, and a missing statement."""
    replaced = {reissue.original: reissue.cleared_on for reissue in reissues}
    slow = [i.item for i in reconciling_items if (i.cleared_on or replaced[i.item]) > month_end(year_end, 1)]
    return [
        *(Trap(Area.CASH, "retrieval", item) for item in slow),
        *(Trap(Area.CASH, "weighing", item) for item in [redated_download_item] if item),
        *(
            Trap(Area.CASH, "insufficient", t.number)
            for t in tested_transfers
            if not (t.left_on and t.arrived_on)
        ),
    ]
