"""What must hold in every company. Each node returns what it finds broken."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from tieout.company.accounts import Account
from tieout.company.banks import BankItem, BankMonth
from tieout.company.books import Balance, StatementLine
from tieout.company.cycles.payroll import Employee
from tieout.company.cycles.plant import Asset
from tieout.company.dates import is_business_day
from tieout.company.documents import Document
from tieout.company.entries import Entry, OpenItem
from tieout.company.findings import Broken, Misstatement
from tieout.company.industries import traits
from tieout.company.journal import JournalEntry, JournalLine
from tieout.company.money import Cents


def _repeated(things: Iterable[str]) -> list[str]:
    return [thing for thing, times in Counter(things).items() if times > 1]


def unsound_entries(
    true_entries: list[Entry], booked_entries: list[Entry], trial_balance: list[Balance]
) -> list[Broken]:
    """Every entry balances, has its own name, and uses the company's chart."""
    chart, broken = {row.account for row in trial_balance}, []
    for entries in (true_entries, booked_entries):
        broken += [f"two entries are called {ref}" for ref in _repeated(e.ref for e in entries)]
        broken += [f"{e.ref} does not balance" for e in entries if sum(line.amount for line in e.lines)]
        broken += [
            f"{e.ref} is outside the chart" for e in entries if any(x.account not in chart for x in e.lines)
        ]
    return [Broken(message) for message in broken]


def unsound_misstatements(
    misstatements: list[Misstatement], true_entry: dict[str, Entry], year_start: date
) -> list[Broken]:
    """A misstatement changes true entries that no other one changes, and leaves last year alone."""
    removed = [gone.ref for m in misstatements for gone in m.removed]
    broken = [f"two misstatements change {ref}" for ref in _repeated(removed)]
    broken += [f"{ref} is not a true entry" for ref in removed if ref not in true_entry]
    broken += [
        f"{e.ref} is before the year"
        for m in misstatements
        for e in m.removed + m.added
        if e.dated < year_start
    ]
    return [Broken(message) for message in broken]


def unrolled_accounts(
    trial_balance: list[Balance],
    journal_lines: list[JournalLine],
    statement_lines: list[StatementLine],
    year_end: date,
) -> list[Broken]:
    """Opening balances and the journal give the trial balance, and that gives statements that balance."""
    rolled = {row.account: row.opening for row in trial_balance}
    for line in (line for line in journal_lines if line.date <= year_end):
        rolled[line.account] = rolled.get(line.account, 0) + line.debit - line.credit
    broken = [
        f"{row.name} does not roll forward" for row in trial_balance if rolled[row.account] != row.balance
    ]
    sheet = [line for line in statement_lines if line.statement == "Balance sheet"]
    if sum(line.amount for line in sheet) or sum(line.prior for line in sheet):
        broken.append("the balance sheet does not balance")
    return [Broken(message) for message in broken]


def untied_subledgers(
    trial_balance: list[Balance],
    true_balances: dict[Account, Cents],
    open_receivables: list[OpenItem],
    open_payables: list[OpenItem],
    assets: list[Asset],
    year_end: date,
) -> list[Broken]:
    """Each subledger adds up to its control account."""
    booked = {row.account: row.balance for row in trial_balance}
    held = [a for a in assets if a.bought_on <= year_end and not (a.sold_on and a.sold_on <= year_end)]
    pairs = {
        "receivables": (sum(item.balance for item in open_receivables), booked[Account.RECEIVABLES]),
        "payables": (sum(item.balance for item in open_payables), booked[Account.PAYABLES]),
        "fixed assets": (
            sum(asset.cost - asset.depreciated_by(year_end) for asset in held),
            sum(amount for account, amount in true_balances.items() if account.startswith("15")),
        ),
    }
    return [
        Broken(f"the {name} subledger does not tie")
        for name, (detail, control) in pairs.items()
        if detail != control
    ]


def unreconciled_banks(
    bank_months: list[BankMonth],
    bank_items: list[BankItem],
    true_balances: dict[Account, Cents],
    year_end: date,
) -> list[Broken]:
    """Statements chain, never go overdrawn, post on business days, and reconcile to the true ledger."""
    broken = [f"{i.item} posts on a closed day" for i in bank_items if not is_business_day(i.cleared_on)]
    broken += [f"{i.item} clears before it is booked" for i in bank_items if i.cleared_on < i.booked_on]
    running: dict[Account, Cents] = {}
    for month in bank_months:
        items = [item for item in bank_items if item.account is month.account]
        if running.setdefault(month.account, month.opening) != month.opening:
            broken.append(f"the statements of {month.account.label} do not chain at {month.month_end}")
        for item in (i for i in items if month.month_end.replace(day=1) <= i.cleared_on <= month.month_end):
            running[month.account] += item.amount
            if running[month.account] < 0:
                broken.append(f"{month.account.label} is overdrawn on {item.cleared_on}")
        if month.month_end == year_end:
            outstanding = sum(i.amount - i.error for i in items if i.booked_on <= year_end < i.cleared_on)
            errors = sum(i.error for i in items if i.cleared_on <= year_end)
            restricted = (
                true_balances[Account.RESTRICTED_CASH] if month.account is Account.RESERVE_CASH else 0
            )
            if month.closing + outstanding - errors != true_balances[month.account] + restricted:
                broken.append(f"{month.account.label} does not reconcile")
    return [Broken(message) for message in broken]


def disordered_dates(journal: list[JournalEntry], true_entries: list[Entry]) -> list[Broken]:
    """No invoice is paid before it is raised, and no two entries share a number."""
    raised: set[tuple[Account, str]] = set()
    broken = [f"two entries are numbered {number}" for number in _repeated(j.entry_id for j in journal)]
    for posted in sorted(true_entries, key=lambda e: (e.dated, e.source in ("Receipts", "Payments"))):
        for line in (x for x in posted.lines if x.account in (Account.RECEIVABLES, Account.PAYABLES)):
            if posted.source in ("Sales", "Purchases"):
                raised.add((line.account, line.item))
            elif posted.ref.startswith(("receipt/", "payment/")) and (line.account, line.item) not in raised:
                broken.append(f"{posted.ref} settles {line.item} before it is booked")
    return [Broken(message) for message in broken]


def absurd_balances(
    industry: str, true_balances: dict[Account, Cents], employees: list[Employee]
) -> list[Broken]:
    """Margins, days outstanding, pay and interest are those of a real company in the industry."""

    def total(*kinds: str) -> Cents:
        return sum(amount for account, amount in true_balances.items() if account.kind in kinds)

    revenue, highest_margin = -total("revenue"), traits(industry).highest_gross_margin
    debt = -sum(true_balances[a] for a in (Account.REVOLVER, Account.CURRENT_DEBT, Account.TERM_DEBT))
    owed = -true_balances[Account.PAYABLES] - true_balances[Account.ACCRUED_EXPENSES]
    heads = sum(employee.left_on is None for employee in employees)
    ranges = {
        "gross margin": (-total("revenue", "cost of sales") / revenue, 0.15, highest_margin),
        "operating margin": (-total("revenue", "cost of sales", "operating expense") / revenue, -0.06, 0.2),
        "days sales outstanding": (true_balances[Account.RECEIVABLES] / revenue * 365, 20, 95),
        "owed to vendors, in days of revenue": (owed / revenue * 365, 1, 60),
        "the reserve for claims, in days of revenue": (
            -true_balances[Account.CLAIMS_RESERVE] / revenue * 365,
            0,
            30,
        ),
        "pay per head": (
            (true_balances[Account.SALARIES] + true_balances[Account.DIRECT_LABOR]) / heads / 100,
            30_000,
            140_000,
        ),
        "interest on debt": (true_balances[Account.INTEREST_EXPENSE] / debt, 0.03, 0.2),
    }
    return [
        Broken(f"{name} is {value:,.2f}, outside {low:,} to {high:,}")
        for name, (value, low, high) in ranges.items()
        if not low <= value <= high
    ]


def misfiled_documents(documents: list[Document]) -> list[Broken]:
    """No two documents share a file name, even where case is ignored, so that a name alone cites one."""
    file_names = (document.path.rpartition("/")[2].lower() for document in documents)
    return [Broken(f"two documents are called {name}") for name in _repeated(file_names)]
