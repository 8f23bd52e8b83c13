"""Vouchers, their payment, employees' expenses, and what is accrued at a year end."""

from collections import Counter
from dataclasses import fields
from datetime import date, timedelta

from tieout.company.dates import business_day, next_weekday
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.noise import by_id, code, grouped, numbered, pick, wobble
from tieout.company.field.postings import Posting, accrual
from tieout.company.field.records.buying import Bill, Claim, Payment, Vendor, Voucher
from tieout.company.field.records.people import Change, Employee
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents

_CHANNELS = ("Email", "Portal", "Mail", "EDI", "By hand", "Fax")
_THURSDAY = 3
_EXPENSES = {
    "Meals": (0.35, ("Grill", "Kitchen", "Tavern", "Cafe")),
    "Lodging": (1.5, ("Inn", "Suites", "Hotel")),
    "Car rental": (0.9, ("Car Hire", "Auto Rental")),
    "Airfare": (1.7, ("Air", "Travel")),
    "Customer events": (1.3, ("Catering", "Golf Club", "Tickets")),
}
_PURPOSES = ("Customer visit", "Prospecting", "Site audit", "Training", "Conference", "Recruiting")


def routine_vouchers(bills: list[Bill], suppliers: list[Vendor], roster: Roster, draw: Draw) -> list[Voucher]:
    """Every bill as it is entered. A sole practitioner's numbers run without a gap."""
    vendors, names, found = by_id(suppliers), [field.name for field in fields(Bill)], []
    staff = [each.name for post in (posts.ORDER_CLERK, posts.SELLER) for each in roster.holders(post)]
    for vendor, own_bills in grouped(bills, lambda bill: bill.vendor).items():
        own = draw.of(vendors[vendor].name)
        prefix, solo = own.choice(("", "", "IN", "S-", "A")), vendors[vendor].habit == "solo"
        number = own.integer(100, 900) if solo else own.integer(1_000, 700_000)
        for bill in own_bills:
            number += 1 if solo else own.integer(2, 60)
            voucher = Voucher(
                **{name: getattr(bill, name) for name in names},
                number=f"{prefix}{number}",
                department=pick(own, posts.DEPARTMENTS),
                channel=pick(own, _CHANNELS),
                keyed_by=pick(own, roster.names(posts.PAYABLES_CLERK)),
                ticket=code(own, "J"),
                accepted_by=own.choice(staff),
            )
            voucher.approved_by = bill.approved_by or roster.one(posts.CONTROLLER).name
            voucher.source = "" if bill.source.startswith("#") else bill.source
            found.append(voucher)
    return numbered(found, "VCH", lambda voucher: voucher.entered_on, draw)


def vendor_changes(
    booked_vouchers: list[Voucher],
    suppliers: list[Vendor],
    stakes: Stakes,
    roster: Roster,
    directory: Directory,
    draw: Draw,
) -> list[Change]:
    """Moves of address and bank. Three vendors are paid at another account for some weeks."""
    year, found = stakes.year, list[Change]()
    paid = grouped(booked_vouchers, lambda voucher: voucher.vendor)
    back = business_day(year.end - timedelta(draw.integer(22, 40)))
    detours = 0
    for vendor in draw.shuffled(suppliers):
        own = draw.of(vendor.name)
        clerk, checker = own.sample(roster.names(posts.PAYABLES_CLERK), 2)
        usual, other = vendor.bank_account, directory.account(f"{vendor.name}/other")
        day = business_day(year.start + timedelta(own.integer(5, 350)))
        made = []
        a_day = sum(v.amount for v in paid.get(vendor.id, []) if year.holds(v.entered_on)) // 365
        weekly = len(paid.get(vendor.id, [])) > 50
        span = stakes.size(own) // max(a_day, 1)
        if detours < 3 and vendor.method == "ACH" and weekly and 25 <= span <= 230:
            end = business_day(back - timedelta(own.integer(0, 30)))
            made += [(business_day(end - timedelta(span)), "Bank account", usual, other)]
            made += [(end, "Bank account", other, usual)]
            checker = "" if detours else checker
            detours += 1
        elif own.chance(0.07):
            made.append((day, "Bank account", usual, other))
            checker = checker if own.chance(0.6) else ""
        elif own.chance(0.07):
            made.append((day, "Address", directory.address(f"{vendor.name}/old"), vendor.address))
        found += [
            Change(day=on, record=vendor.id, field=name, old=old, new=new, keyed_by=clerk, checked_by=checker)
            for on, name, old, new in made
        ]
    return found


def payment_run(
    booked_vouchers: list[Voucher],
    suppliers: list[Vendor],
    vendor_changes: list[Change],
    year: Year,
    draw: Draw,
) -> list[Payment]:
    """Each Thursday the company pays what is coming due, at the account then on file."""
    vendors, found = by_id(suppliers), []
    moves = grouped((c for c in vendor_changes if c.field == "Bank account"), lambda change: change.record)

    def run(voucher: Voucher) -> tuple[str, date]:
        due = voucher.dated + timedelta(vendors[voucher.vendor].terms - 2)
        return voucher.vendor, business_day(next_weekday(max(due, voucher.entered_on), _THURSDAY))

    for (vendor_id, day), vouchers in grouped(booked_vouchers, run).items():
        vendor = vendors[vendor_id]
        accounts = [vendor.bank_account, *(c.new for c in moves.get(vendor_id, []) if c.day <= day)]
        float_days = draw.of(f"{vendor.name}/{day}").integer(3, 11) if vendor.method == "Check" else 0
        if day <= year.horizon:
            found.append(
                Payment(
                    vendor=vendor_id,
                    day=day,
                    method=vendor.method,
                    bank_account=accounts[-1],
                    cleared_on=business_day(day, float_days),
                    vouchers=[voucher.id for voucher in vouchers],
                    amount=sum(voucher.amount for voucher in vouchers),
                    beneficiary=vendor.name,
                )
            )
    return numbered(found, "PAY", lambda payment: payment.day, draw)


def routine_claims(
    staff: list[Employee],
    roster: Roster,
    planned_revenue: Cents,
    scale: int,
    year: Year,
    directory: Directory,
    draw: Draw,
) -> list[Claim]:
    """The expenses of those who travel, which are dearer in some cities than in others."""
    travels = (posts.SELLER, posts.MANAGER, posts.PRESIDENT, posts.CFO, "Engineer", "Recruiter")
    travellers = [employee for employee in staff if employee.post in travels and not employee.left]
    cities = [
        (directory.address(f"city/{n}").split(", ", 1)[1][:-6], draw.of(n).size(0.15)) for n in range(9)
    ]
    count = 2_600 * scale
    usual = planned_revenue * 0.014 / count
    found = []
    for employee in travellers:
        own = draw.of(employee.name)
        for day in year.days(count / len(travellers), own):
            category, (city, level) = pick(own, list(_EXPENSES)), pick(own, cities)
            size, styles = _EXPENSES[category]
            amount = round(usual * size * level * max(0.15, 1 + wobble(own, 0.42)))
            found.append(
                Claim(
                    employee=employee.id,
                    day=day,
                    category=category,
                    merchant=f"{city.split(',')[0]} {own.choice(styles)}",
                    city=city,
                    channel=pick(own, ("Phone app", "Web form", "Email", "Paper", "By assistant")),
                    purpose=pick(own, _PURPOSES),
                    approved_by=pick(own, [n for n in roster.names(posts.MANAGER) if n != employee.name]),
                    keyed_by=pick(own, roster.names(posts.PAYABLES_CLERK)),
                    paid_on=business_day(next_weekday(day + timedelta(own.integer(3, 12)), _THURSDAY)),
                    amount=amount,
                    spent=amount,
                )
            )
    return numbered((c for c in found if c.paid_on <= year.horizon), "EXP", lambda claim: claim.day, draw)


def accrued_vouchers(booked_vouchers: list[Voucher], stakes: Stakes) -> dict[date, list[Voucher]]:
    """At each year end, the expenses for work done by then that were entered later."""
    return {
        end: [v for v in booked_vouchers if v.served_to <= end < v.entered_on and v.account.in_income]
        for end in stakes.year.ends
    }


def passed_vouchers(
    accrued_vouchers: dict[date, list[Voucher]], stakes: Stakes, draw: Draw
) -> tuple[Voucher, ...]:
    """The bills of one account that last year's accrual left out."""
    aim = stakes.materiality * draw.uniform(0.08, 0.25)
    by_account = grouped(accrued_vouchers[stakes.year.prior_end], lambda voucher: voucher.account)
    return tuple(min(by_account.values(), key=lambda own: abs(sum(v.amount for v in own) - aim)))


def payables_postings(
    booked_vouchers: list[Voucher],
    payment_run: list[Payment],
    booked_claims: list[Claim],
    accrued_vouchers: dict[date, list[Voucher]],
    passed_vouchers: tuple[Voucher, ...],
    suppliers: list[Vendor],
) -> list[Posting]:
    """Vouchers on the day of entry, payments, and expenses on the day on which they were spent."""
    vendors, passed = by_id(suppliers), {voucher.id for voucher in passed_vouchers}
    found = [
        Posting(v.entered_on, "Payables", v.account, Account.PAYABLES, v.amount) for v in booked_vouchers
    ]
    for each in payment_run:
        memo, lag = f"{each.method} {vendors[each.vendor].name}", (each.cleared_on - each.day).days
        found.append(
            Posting(each.day, "Payments", Account.PAYABLES, Account.CASH, each.amount, memo, each.id, lag)
        )
    repaid = Counter[date]()
    for claim in booked_claims:
        found.append(Posting(claim.day, "Payables", Account.TRAVEL, Account.ACCRUED, claim.amount))
        repaid[claim.paid_on] += claim.amount
    for day, amount in repaid.items():
        found.append(Posting(day, "Payments", Account.ACCRUED, Account.CASH, amount, "Employees' expenses"))
    for end, vouchers in accrued_vouchers.items():
        for voucher in (voucher for voucher in vouchers if voucher.id not in passed):
            found += accrual(end, voucher.account, Account.ACCRUED, voucher.amount, "Bills not yet entered")
    return found
