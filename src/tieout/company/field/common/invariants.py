"""What must hold of any field company."""

from collections import Counter
from datetime import date

from tieout.company.field.books.covenants import Reported
from tieout.company.field.books.ledger import Balance, BankLine
from tieout.company.field.breach import Breach, ties, unless
from tieout.company.field.cases import Case
from tieout.company.field.chart import Account
from tieout.company.field.common import payroll
from tieout.company.field.records.buying import Payment, Voucher
from tieout.company.field.records.people import Paycheck
from tieout.company.field.records.selling import OpenInvoice
from tieout.company.field.records.treasury import Asset, Lease
from tieout.company.field.schemes import FEWEST, MOST
from tieout.company.field.year import Year
from tieout.company.money import Cents


def closing(trial_balance: list[Balance]) -> dict[Account, Cents]:
    """Each account's balance at the year end."""
    return {each.account: each.closing for each in trial_balance}


def ledgers_tie(
    closing: dict[Account, Cents],
    agings: list[OpenInvoice],
    booked_vouchers: list[Voucher],
    payment_run: list[Payment],
    booked_assets: list[Asset],
    lease_schedule: list[Lease],
    year: Year,
) -> list[Breach]:
    """The trial balance balances, and agrees with the ledgers under it."""
    paid = {voucher for payment in payment_run if payment.day <= year.end for voucher in payment.vouchers}
    unpaid = (each for each in booked_vouchers if each.entered_on <= year.end and each.id not in paid)
    detail = {
        Account.RECEIVABLES: sum(each.balance for each in agings if each.as_of == year.end),
        Account.ALLOWANCE: -sum(each.allowance for each in agings if each.as_of == year.end),
        Account.PAYABLES: -sum(voucher.amount for voucher in unpaid),
        Account.EQUIPMENT: sum(asset.cost for asset in booked_assets),
        Account.ACCUMULATED: -sum(asset.brought_forward + asset.depreciation for asset in booked_assets),
        Account.LEASE_LIABILITY: -sum(
            each.opening_liability + sum(each.interest[:12]) - sum(each.payments[:12])
            for each in lease_schedule
        ),
    }
    return ties(closing, detail) + unless(not sum(closing.values()), "the trial balance does not balance")


def bank_reconciles(
    closing: dict[Account, Cents], bank_lines: list[BankLine], bank_balances: dict[date, Cents], year: Year
) -> list[Breach]:
    """The bank agrees with the books but for what is in transit, and is never overdrawn."""
    in_transit = sum(line.amount for line in bank_lines if line.booked_on <= year.end < line.day)
    balance = lowest = bank_balances[year.prior_end]
    for line in bank_lines:
        balance += line.amount
        lowest = min(lowest, balance)
    overdrawn = unless(lowest >= 0, "the bank account is overdrawn")
    return ties(closing, {Account.CASH: bank_balances[year.end] + in_transit}) + overdrawn


def payroll_taxes_hold(payroll_run: list[Paycheck], state_unemployment_rate: float) -> list[Breach]:
    """No worker is taxed past a wage base in a calendar year, and none under every base is taxed short."""
    state, federal, checks = (
        Counter[tuple[str, int]](),
        Counter[tuple[str, int]](),
        Counter[tuple[str, int]](),
    )
    found = []
    for check in payroll_run:
        key = check.employee, check.paid_on.year
        state[key] += check.state_unemployment
        federal[key] += check.federal_unemployment
        checks[key] += 1
        if check.earlier_pay + check.gross <= payroll.FEDERAL_BASE:
            rate = payroll.SOCIAL_SECURITY + payroll.MEDICARE + payroll.FEDERAL_UNEMPLOYMENT
            taxed = check.fica + check.federal_unemployment + check.state_unemployment
            off = abs(taxed - check.gross * (rate + state_unemployment_rate))
            found += unless(off <= 2, f"{check.id} is taxed wrongly")
    for key, count in checks.items():
        found += unless(
            state[key] <= payroll.STATE_BASE * state_unemployment_rate + count, f"{key} passes a base"
        )
        found += unless(
            federal[key] <= payroll.FEDERAL_BASE * payroll.FEDERAL_UNEMPLOYMENT + count,
            f"{key} passes a base",
        )
    return found


def is_believable(
    reported: Reported,
    closing: dict[Account, Cents],
    guilty_cases: tuple[Case, ...],
    own_cases: tuple[Case, ...],
    planted: str,
) -> list[Breach]:
    """It makes a modest profit, has equity, and holds as many schemes as the exam says."""
    margin = reported.income / -closing[Account.SALES]
    return [
        *unless(0.005 < margin < 0.2, f"income is {margin:.1%} of sales"),
        *unless(reported.least_net_worth > 0, "it has no net worth to speak of"),
        *unless(
            planted != "drawn" or FEWEST <= len(guilty_cases) - len(own_cases) <= MOST,
            f"it has {len(guilty_cases)} schemes",
        ),
    ]
