"""The client's ledger, trial balance and bank statement, and last year's figures."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.company.dates import month_end
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import ALWAYS_LISTED, Account
from tieout.company.field.noise import grouped
from tieout.company.field.postings import Posting, balances
from tieout.company.field.records.buying import Voucher
from tieout.company.field.records.treasury import PassedAdjustment
from tieout.company.field.year import Year
from tieout.company.money import Cents, rounded

_ITEMIZED = ("Close", "Treasury", "Manual")
"""The sources whose entries keep their own memo. The others post a batch each day."""
_CAPITAL: Cents = 25_000_000

_LAST_YEARS_DEBT = 1.15


@dataclass(frozen=True, slots=True)
class LedgerLine:
    entry: str
    day: date
    source: str
    account: Account
    debit: Cents
    credit: Cents
    memo: str


@dataclass(frozen=True, slots=True)
class Balance:
    account: Account
    """Its number and title."""
    opening: Cents
    """Debits are positive."""
    closing: Cents
    last_year: Cents
    """For an account of the income statement."""

    @property
    def number(self) -> str:
        return self.account.number

    @property
    def in_income(self) -> bool:
        """Whether it is part of income before state tax."""
        return self.account.in_income

    @property
    def in_ebitda(self) -> bool:
        return self.account.in_ebitda

    @property
    def in_net_worth(self) -> bool:
        return self.account.in_net_worth


@dataclass(frozen=True, slots=True)
class BankLine:
    day: date
    booked_on: date
    reference: str
    description: str
    amount: Cents


def all_postings(
    postings: list[Posting],
    term_postings: tuple[Posting, ...],
    owner_postings: tuple[Posting, ...],
    revolver_postings: tuple[Posting, ...],
    closing_postings: tuple[Posting, ...],
) -> tuple[Posting, ...]:
    """The cycles', and those that follow from them."""
    joined = (*postings, *term_postings, *owner_postings, *revolver_postings, *closing_postings)
    return tuple(posting for posting in joined if posting.amount)


def last_years_claims(stakes: Stakes, draw: Draw) -> Cents:
    """How much too high last year's reserve for customers' credits was. It may be negative."""
    return rounded(stakes.trivial * draw.uniform(1.1, 1.8), 100) * draw.choice((1, -1))


@fact
def passed_adjustments(
    passed_vouchers: tuple[Voucher, ...], last_years_claims: Cents
) -> list[PassedAdjustment]:
    """Last year's uncorrected misstatements. Each turned around in this year's income."""
    account = passed_vouchers[0].account[5:].lower()
    return [
        PassedAdjustment(
            description=f"Bills for {account} were not accrued",
            prior_income_overstated=sum(voucher.amount for voucher in passed_vouchers),
            references=[voucher.id for voucher in passed_vouchers],
        ),
        PassedAdjustment(
            description="The reserve for customer credits was too "
            f"{'high' if last_years_claims > 0 else 'low'}",
            prior_income_overstated=-last_years_claims,
            references=[],
        ),
    ]


def opening_balances(
    all_postings: tuple[Posting, ...], opening_cash: Cents, last_years_claims: Cents, year: Year
) -> dict[Account, Cents]:
    """Last year's audited balance sheet. Retained earnings are what the rest leaves."""
    booked = balances(posting for posting in all_postings if posting.day <= year.prior_end)
    booked[Account.CREDIT_RESERVE] -= last_years_claims
    found = {account: amount for account, amount in booked.items() if account < Account.STOCK}
    found |= {Account.CASH: opening_cash, Account.STOCK: -_CAPITAL}
    return found | {Account.RETAINED: -sum(found.values())}


def general_ledger(
    all_postings: tuple[Posting, ...], last_years_claims: Cents, year: Year
) -> list[LedgerLine]:
    """The year's entries."""
    memo = "Reversal: Open claims"
    released = Posting(year.start, "Close", Account.CREDIT_RESERVE, Account.CREDITS, last_years_claims, memo)

    def entry(posting: Posting) -> tuple[date, str, str, str]:
        own = posting.source in _ITEMIZED
        return posting.day, posting.source, posting.memo if own else "", posting.reference if own else ""

    entries = grouped((posting for posting in (*all_postings, released) if year.holds(posting.day)), entry)
    found, seen = [], Counter[tuple[date, str]]()
    for (day, source, memo, reference), parts in sorted(entries.items()):
        seen[day, source] += 1
        name = reference or f"{source.upper()}-{day:%y%m%d}-{seen[day, source]}"
        for account, amount in sorted(balances(parts).items()):
            if amount:
                found.append(LedgerLine(name, day, source, account, max(amount, 0), max(-amount, 0), memo))
    return found


def monthly_income(general_ledger: list[LedgerLine]) -> dict[tuple[Account, date], Cents]:
    """Each account of the income statement, by month."""
    found = Counter[tuple[Account, date]]()
    for line in general_ledger:
        if line.account >= Account.SALES:
            found[line.account, month_end(line.day)] += line.debit - line.credit
    return dict(sorted(found.items()))


def prior_monthly_income(
    monthly_income: dict[tuple[Account, date], Cents], revenue_growth: float, draw: Draw
) -> dict[tuple[Account, date], Cents]:
    """Last year is not simulated. It is this one without its growth, and with differences of its own."""
    found = {}
    for (account, month), amount in monthly_income.items():
        season = draw.of(month).size(0.03) if account < Account.SALARIES else 1
        own = 0.012 if abs(amount) > 40_000_000 else 0.09
        level = draw.of(account).size(own / 2) * draw.of(f"{account}/{month}").size(own)
        # Interest follows the term loan, which was larger then, and not the trade.
        scale = _LAST_YEARS_DEBT if account is Account.INTEREST else 1 / (1 + revenue_growth)
        found[account, month_end(month, -12)] = round(amount * scale * season * level)
    return found


@fact
def trial_balance(
    opening_balances: dict[Account, Cents],
    general_ledger: list[LedgerLine],
    prior_monthly_income: dict[tuple[Account, date], Cents],
) -> list[Balance]:
    """As the client has it, before any adjustment."""
    closing, last_year = Counter(opening_balances), Counter[Account]()
    for line in general_ledger:
        closing[line.account] += line.debit - line.credit
    for (account, _), amount in prior_monthly_income.items():
        last_year[account] += amount
    return [
        Balance(account, opening_balances.get(account, 0), closing[account], last_year[account])
        for account in sorted({*closing, *ALWAYS_LISTED})
    ]


def bank_lines(all_postings: tuple[Posting, ...], year: Year) -> list[BankLine]:
    """What the bank saw, or had yet to see, from the start of the year."""
    lines = (
        BankLine(p.day + timedelta(p.days_to_clear), p.day, p.reference, p.memo, p.cash)
        for p in all_postings
        if p.cash and p.day <= year.horizon
    )
    kept = (line for line in lines if line.day >= year.start)
    return sorted(kept, key=lambda line: (line.day, line.amount < 0, line.reference, line.description))


def bank_balances(bank_lines: list[BankLine], opening_cash: Cents, year: Year) -> dict[date, Cents]:
    """Per the bank, at each year end."""
    opening = opening_cash - sum(line.amount for line in bank_lines if line.booked_on <= year.prior_end)
    return {end: opening + sum(line.amount for line in bank_lines if line.day <= end) for end in year.ends}
