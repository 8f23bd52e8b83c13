"""The loans, the owner's distributions, the bonus and the state's tax."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.company.dates import business_day, each_day, is_business_day, last_business_day, month_end
from tieout.company.draws import Draw
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.noise import cents
from tieout.company.field.postings import Posting, balances, brought_forward
from tieout.company.field.records.treasury import Loan
from tieout.company.field.year import Year
from tieout.company.money import Cents, rounded
from tieout.priors.model import IndustryPriors

STATE_TAX_RATE, BONUS_RATE = 0.015, 0.04
_DRAW: Cents = 5_000_000


@dataclass(frozen=True, slots=True)
class Bonus:
    target: Cents
    """Income before the bonus and state tax. Below it nothing is paid."""
    amount: Cents


def opening_assets(postings: list[Posting], year: Year) -> Cents:
    """Net operating assets at the start of the year, without cash."""
    opening = balances(posting for posting in postings if posting.day <= year.prior_end)
    return sum(amount for account, amount in opening.items() if Account.CASH < account < Account.STOCK)


def borrowings(
    priors: IndustryPriors,
    planned_revenue: Cents,
    opening_assets: Cents,
    year: Year,
    directory: Directory,
    draw: Draw,
) -> list[Loan]:
    """A term loan and a revolver from one bank, which lends no more than the assets will secure."""
    bank, rate = (
        directory.company("other", 0, ["Bank"]).rsplit(" ", 1)[0],
        draw.statistic(priors.interest_rate),
    )
    owed = min(draw.statistic(priors.debt_to_revenue) * planned_revenue, opening_assets * 0.35)
    months_left = draw.integer(44, 70)
    principal = rounded(owed / months_left, 500)

    def loan(name: str, months: int, spread: float, balance: Cents, monthly: Cents) -> Loan:
        return Loan(
            id=name,
            bank=bank,
            officer=directory.person("loan officer"),
            bank_account=directory.account("operating"),
            signed_on=business_day(year.month(months_left - 84)),
            matures_on=month_end(year.prior_end, months),
            rate=round((rate + spread) * 2_000) / 2_000,
            opening_balance=balance,
            monthly_principal=monthly,
        )

    revolver = rounded(opening_assets * draw.uniform(0.1, 0.2), 50_000)
    return [
        loan("Term loan", months_left, 0, principal * months_left, principal),
        loan("Revolver", 38, 0.005, revolver, 0),
    ]


def term_postings(borrowings: list[Loan], year: Year) -> tuple[Posting, ...]:
    """Level principal, with the month's interest, on each month's last business day."""
    loan = borrowings[0]
    found = [brought_forward(year.prior_end, Account.TERM_LOAN, -loan.opening_balance)]
    for month in range(14):
        day = last_business_day(month_end(year.start, month))
        interest = cents((loan.opening_balance - month * loan.monthly_principal) * loan.rate / 12)
        found += [
            Posting(
                day,
                "Treasury",
                Account.TERM_LOAN,
                Account.CASH,
                loan.monthly_principal,
                "Term loan principal",
            ),
            Posting(day, "Treasury", Account.INTEREST, Account.CASH, interest, "Term loan interest"),
        ]
    return tuple(found)


def trading_income(postings: list[Posting], term_postings: tuple[Posting, ...], year: Year) -> Cents:
    """Before the revolver's interest, the bonus and state tax."""
    booked = balances(posting for posting in (*postings, *term_postings) if year.holds(posting.day))
    return -sum(amount for account, amount in booked.items() if account.in_income)


def owner_postings(trading_income: Cents, year: Year, draw: Draw) -> tuple[Posting, ...]:
    """Quarterly distributions and estimated tax, and last year's bonus and tax."""
    last_year = max(0, trading_income) * draw.uniform(0.8, 1.05)
    settled = business_day(year.month(2) + timedelta(12))
    found = []
    for account, share, memo in (
        (Account.ACCRUED_BONUS, BONUS_RATE, "Last year's bonus"),
        (Account.STATE_TAX_DUE, STATE_TAX_RATE / 5, "Balance of last year's state tax"),
    ):
        owed = cents(last_year * share)
        found.append(brought_forward(year.prior_end, account, -owed))
        found.append(Posting(settled, "Treasury", account, Account.CASH, owed, memo))
    for month in (3, 5, 8, 11):
        day = business_day(year.month(month) + timedelta(14))
        drawn, tax = (
            rounded(last_year * draw.uniform(0.1, 0.17), 5_000),
            rounded(last_year * STATE_TAX_RATE / 5, 100),
        )
        found.append(
            Posting(day, "Treasury", Account.DISTRIBUTIONS, Account.CASH, drawn, "Distribution to the owner")
        )
        found.append(
            Posting(day, "Treasury", Account.STATE_TAX_DUE, Account.CASH, tax, "Estimated state tax")
        )
    return tuple(found)


def opening_cash(planned_revenue: Cents, draw: Draw) -> Cents:
    """Per the books."""
    return round(planned_revenue * draw.uniform(0.018, 0.028))


def revolver_postings(
    postings: list[Posting],
    term_postings: tuple[Posting, ...],
    owner_postings: tuple[Posting, ...],
    borrowings: list[Loan],
    opening_cash: Cents,
    planned_revenue: Cents,
    year: Year,
) -> tuple[Posting, ...]:
    """The company draws when cash runs low, and repays on Mondays when it has plenty."""
    loan, flows = borrowings[1], Counter[date]()
    for posting in (*postings, *term_postings, *owner_postings):
        flows[posting.day] += posting.cash
    low, high = planned_revenue // 70, planned_revenue // 30
    cash, owed, balance_days = opening_cash, loan.opening_balance, 0
    found = [brought_forward(year.prior_end, Account.REVOLVER, -owed)]
    for day in each_day(year.start, year.horizon):
        cash += flows[day]
        balance_days += owed
        if day == last_business_day(month_end(day)):
            interest, balance_days = cents(balance_days * loan.rate / 360), 0
            found.append(
                Posting(day, "Treasury", Account.INTEREST, Account.CASH, interest, "Revolver interest")
            )
            cash -= interest
        drawn = 0
        if cash < low and is_business_day(day):
            drawn = ((low - cash) // _DRAW + 2) * _DRAW
            found.append(Posting(day, "Treasury", Account.CASH, Account.REVOLVER, drawn, "Revolver advance"))
        elif cash > high and day.weekday() == 0 and is_business_day(day):
            drawn = -min(owed, (cash - high) // _DRAW * _DRAW)
            found.append(
                Posting(day, "Treasury", Account.REVOLVER, Account.CASH, -drawn, "Revolver repayment")
            )
        cash, owed = cash + drawn, owed + drawn
    return tuple(found)


def bonus(trading_income: Cents, revolver_postings: tuple[Posting, ...], stakes: Stakes, draw: Draw) -> Bonus:
    """Management's, on a target that the books just meet."""
    income = (
        trading_income - balances(p for p in revolver_postings if stakes.year.holds(p.day))[Account.INTEREST]
    )
    return Bonus(
        rounded(income - stakes.materiality * draw.uniform(0.2, 0.9), 25_000), cents(income * BONUS_RATE)
    )


def closing_postings(
    trading_income: Cents, revolver_postings: tuple[Posting, ...], bonus: Bonus, year: Year
) -> tuple[Posting, ...]:
    """The bonus, and Illinois's replacement tax, which even an S corporation owes."""
    interest = balances(posting for posting in revolver_postings if year.holds(posting.day))[Account.INTEREST]
    tax = cents((trading_income - interest - bonus.amount) * STATE_TAX_RATE)
    return (
        Posting(year.end, "Close", Account.BONUS, Account.ACCRUED_BONUS, bonus.amount, "Management bonus"),
        Posting(year.end, "Close", Account.STATE_TAX, Account.STATE_TAX_DUE, tax, "State income tax"),
    )
