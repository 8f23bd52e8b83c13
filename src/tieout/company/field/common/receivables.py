"""Customers, their credits and payments, and what is reserved at a year end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from tieout.company.dates import business_day, last_business_day, next_weekday
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.field import roster as posts
from tieout.company.field.cases import Stakes
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.market import Market
from tieout.company.field.noise import by_id, cents, code, grouped, numbered, pick, shares, wobble
from tieout.company.field.postings import Posting, accrual, brought_forward
from tieout.company.field.records.selling import (
    GOODWILL,
    WRITTEN_OFF,
    Credit,
    Customer,
    Invoice,
    OpenInvoice,
    Rebate,
    Receipt,
)
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents
from tieout.priors.model import IndustryPriors

LOSS_RATES = ((30, 0.004), (60, 0.01), (90, 0.04), (180, 0.10), (9_999, 0.40))
"""Up to so many days from the invoice's date, the share that is reserved."""
_CUSTOMERS = 190
_METHODS = ("Lockbox", "ACH", "Check to office", "Wire", "Card")
_CHANNELS = ("Email", "Portal", "Remittance", "Phone", "Sales visit")


def clientele(
    market: Market,
    planned_revenue: Cents,
    stakes: Stakes,
    priors: IndustryPriors,
    roster: Roster,
    directory: Directory,
    draw: Draw,
) -> list[Customer]:
    """The customers as the books have them. The largest earn rebates, and three of middle size stall."""
    late = round(draw.statistic(priors.days_sales_outstanding)) - 38
    found = []
    for index, share in enumerate(shares(draw.of("shares"), _CUSTOMERS, 1.05)):
        own, name = draw.of(index), directory.company("customer", index, market.styles)
        found.append(
            Customer(
                id=f"C-{1000 + index * 7 + own.integer(0, 6)}",
                name=name,
                segment=pick(own, market.segments),
                region=pick(own, market.regions),
                address=directory.address(name),
                site=directory.address(f"{name}/site", local=market.local),
                contact=directory.person(f"{name}/contact"),
                since=business_day(stakes.year.first_day - timedelta(30 + (_CUSTOMERS - index) * 24)),
                terms=own.choice((30, 30, 30, 45)),
                discount=own.choice((0, 0, 2, 4, 6)),
                salesperson=pick(own, roster.names(posts.SELLER)),
                method=pick(own, _METHODS),
                bank_account=directory.account(name),
                share=share,
                days_late=max(-8, late + own.integer(-10, 10)),
                replies=own.chance(0.75),
            )
        )
    ranked = sorted(found, key=lambda customer: -customer.share)
    for index, customer in enumerate(draw.shuffled(ranked[:9])):
        rate = stakes.size(draw) * 0.8 / (customer.share * planned_revenue)
        customer.rebate_points = min(600, max(100, round(rate * 200) * 50))
        customer.rebate_accrued = customer.rebate_in_force = index >= 3
    quarter = planned_revenue / 4
    fitting = sorted(ranked[9:], key=lambda customer: abs(customer.share * quarter - stakes.least * 2.4))
    for index, customer in enumerate(draw.sample(fitting[:8], 3)):
        customer.stalls = "for good" if index else "for a while"
    return found


def routine_credits(
    booked_invoices: list[Invoice], market: Market, stakes: Stakes, roster: Roster, draw: Draw
) -> list[Credit]:
    """Claims on one invoice in seven, some write-offs, and two customers' allowances after the year."""
    year, clerks = stakes.year, roster.names(posts.CREDIT_CLERK)

    def credit(invoice: Invoice, day: date, reason: str, cause: str, amount: Cents) -> Credit:
        own = draw.of(f"{invoice.id}/credit")
        return Credit(
            invoice=invoice.id,
            customer=invoice.customer,
            day=business_day(day),
            reason=reason,
            channel=pick(own, _CHANNELS),
            keyed_by=pick(own, clerks),
            approved_by=pick(own, roster.names(posts.MANAGER)),
            amount=amount,
            claimed=amount,
            claim_number=code(own, "DN"),
            cause=cause,
            cause_on=max(invoice.day, day - timedelta(own.integer(2, 9))),
        )

    found: dict[str, Credit] = {}
    open_to_credit = [invoice for invoice in booked_invoices if not invoice.withheld]
    for invoices in _late_claimants(open_to_credit, stakes, draw):
        share = min(0.6, stakes.size(draw) / sum(invoice.amount for invoice in invoices))
        day = year.end + timedelta(draw.integer(20, 40))
        for each in invoices:
            later = day + timedelta(draw.integer(0, 12))
            found[each.id] = credit(each, later, GOODWILL, market.mishap, round(each.amount * share))
    fitting = [
        invoice
        for invoice in open_to_credit
        if year.holds(invoice.day - timedelta(20)) and year.holds(invoice.day + timedelta(130))
        if stakes.least / 9 < invoice.amount < stakes.least / 4 and invoice.id not in found
    ]
    for index, each in enumerate(draw.sample(fitting, 27)):
        day = each.day + timedelta(draw.integer(70, 120))
        made = credit(each, day, WRITTEN_OFF, market.refusal, each.amount)
        found[each.id] = replace(made, keyed_by=clerks[index % 3 + 1])
    for each in open_to_credit:
        own = draw.of(each.id)
        if each.id not in found and own.chance(0.15):
            reason, cause, usual = pick(own, market.claims)
            amount = round(each.amount * usual * max(0.15, 1 + wobble(own, 0.42)))
            found[each.id] = credit(each, each.day + timedelta(own.integer(4, 30)), reason, cause, amount)
    kept = [each for each in found.values() if each.day <= year.horizon and each.amount]
    return numbered(kept, "CM", lambda each: each.day, draw)


def _late_claimants(invoices: list[Invoice], stakes: Stakes, draw: Draw) -> list[list[Invoice]]:
    recent = (each for each in invoices if 0 <= (stakes.year.end - each.day).days <= 60)
    largest = [
        sorted(own, key=lambda invoice: -invoice.amount)[:9]
        for own in grouped(recent, lambda invoice: invoice.customer).values()
    ]
    ranked = sorted(largest, key=lambda own: -sum(invoice.amount for invoice in own))
    return draw.sample(ranked[:7], 2)


def collections(
    booked_invoices: list[Invoice],
    booked_credits: list[Credit],
    clientele: list[Customer],
    roster: Roster,
    year: Year,
    draw: Draw,
) -> list[Receipt]:
    """Each customer pays on its own weekday what has come due, less the credits that it holds."""
    invoices = grouped(booked_invoices, lambda invoice: invoice.customer)
    credits = {credit.invoice: credit for credit in booked_credits}
    found = []
    for customer in clientele:
        own = draw.of(customer.id)
        due = _falling_due(customer, invoices.get(customer.id, []), credits, year, own)
        held, number = Counter[str](), own.integer(1_000, 80_000)
        for day, parts in sorted(grouped(due, lambda part: part[0]).items()):
            for _, invoice, amount in parts:
                held[invoice] += amount
            if held.total() > 0 and day <= year.horizon:
                number += own.integer(8, 90)
                found.append(
                    Receipt(
                        customer=customer.id,
                        day=day,
                        method=customer.method,
                        number=str(number),
                        posted_by=pick(own, roster.names(posts.CREDIT_CLERK)),
                        banked_on=business_day(day, 1) if customer.method == "Check to office" else day,
                        invoices=list(held),
                        amounts=list(held.values()),
                    )
                )
                held.clear()
    return numbered(found, "RC", lambda receipt: receipt.day, draw)


def _falling_due(
    customer: Customer, invoices: list[Invoice], credits: dict[str, Credit], year: Year, draw: Draw
) -> Iterator[tuple[date, str, Cents]]:
    weekday = draw.integer(0, 4)
    resumes = year.end + timedelta(draw.integer(30, 48))
    for invoice in invoices:
        credit = credits.get(invoice.id)
        slow = draw.integer(15, 60) if draw.chance(0.04) else 0
        day = invoice.day + timedelta(customer.terms + customer.days_late + draw.integer(-4, 8) + slow)
        if invoice.withheld and customer.stalls == "for a while":
            day = resumes
        elif invoice.withheld or (credit and credit.reason == WRITTEN_OFF):
            continue
        yield business_day(next_weekday(day, weekday)), invoice.id, invoice.amount
        if credit:
            yield business_day(next_weekday(max(day, credit.day), weekday)), invoice.id, -credit.amount


@fact
def agings(
    booked_invoices: list[Invoice], booked_credits: list[Credit], collections: list[Receipt], year: Year
) -> list[OpenInvoice]:
    """What was unpaid at each of the two year ends, with its allowance."""
    found = []
    for end in year.ends:
        settled = Counter({credit.invoice: credit.amount for credit in booked_credits if credit.day <= end})
        for receipt in collections:
            if receipt.day <= end:
                settled.update(dict(zip(receipt.invoices, receipt.amounts, strict=True)))
        for each in booked_invoices:
            if each.day <= end and (balance := each.amount - settled[each.id]):
                rate = next(rate for days, rate in LOSS_RATES if (end - each.day).days <= days)
                found.append(
                    OpenInvoice(
                        as_of=end,
                        invoice=each.id,
                        customer=each.customer,
                        day=each.day,
                        balance=balance,
                        allowance=cents(max(0, balance) * rate),
                    )
                )
    return found


def rebate_schedule(
    clientele: list[Customer], booked_invoices: list[Invoice], year: Year, draw: Draw
) -> list[Rebate]:
    """A year's rebate is paid in the third month after it."""
    billed = Counter[str]()
    for invoice in booked_invoices:
        if year.holds(invoice.day):
            billed[invoice.customer] += invoice.amount
    return [
        Rebate(
            customer=each.id,
            brought_forward=cents(earned * draw.of(each.id).uniform(0.85, 1.05)),
            paid_on=last_business_day(year.month(2) + timedelta(draw.of(each.name).integer(8, 24))),
            billings=billed[each.id],
            accrued=earned if each.rebate_accrued else 0,
        )
        for each in clientele
        if (earned := cents(billed[each.id] * each.rebate_points / 10_000))
    ]


def credit_reserves(
    booked_credits: list[Credit], booked_invoices: list[Invoice], year: Year
) -> dict[date, Cents]:
    """At each year end, the routine claims that were still to be credited."""
    invoices = by_id(booked_invoices)
    routine = [credit for credit in booked_credits if credit.reason not in (GOODWILL, WRITTEN_OFF)]
    return {
        end: sum(credit.amount for credit in routine if invoices[credit.invoice].day <= end < credit.day)
        for end in year.ends
    }


def receivables_postings(
    booked_credits: list[Credit],
    collections: list[Receipt],
    agings: list[OpenInvoice],
    rebate_schedule: list[Rebate],
    credit_reserves: dict[date, Cents],
    clientele: list[Customer],
    year: Year,
) -> list[Posting]:
    """Credits, cash and the year ends' estimates. Each industry posts its own sales."""
    customers, found = by_id(clientele), []
    for credit in booked_credits:
        account = Account.BAD_DEBTS if credit.reason == WRITTEN_OFF else Account.CREDITS
        found.append(Posting(credit.day, "Credits", account, Account.RECEIVABLES, credit.amount))
    for each in collections:
        memo, lag = f"{each.method} {customers[each.customer].name}", (each.banked_on - each.day).days
        found.append(
            Posting(each.day, "Receipts", Account.CASH, Account.RECEIVABLES, each.amount, memo, each.id, lag)
        )
    for end in year.ends:
        allowance = sum(each.allowance for each in agings if each.as_of == end)
        found += accrual(end, Account.BAD_DEBTS, Account.ALLOWANCE, allowance, "Allowance from the aging")
        found += accrual(end, Account.CREDITS, Account.CREDIT_RESERVE, credit_reserves[end], "Open claims")
    owed = Account.ACCRUED_REBATES
    for rebate in rebate_schedule:
        memo = f"Volume rebate, {customers[rebate.customer].name}"
        found += [
            brought_forward(year.prior_end, owed, -rebate.brought_forward),
            Posting(rebate.paid_on, "Treasury", owed, Account.CASH, rebate.brought_forward, memo),
            Posting(year.end, "Close", Account.REBATES, owed, rebate.accrued, "Volume rebates"),
        ]
    return found
