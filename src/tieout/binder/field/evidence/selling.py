"""What customers, and others who know them, put on paper."""

from datetime import date, timedelta

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import Number, Percent, Signature, Table
from tieout.company.dates import month_end
from tieout.company.field.records.selling import WRITTEN_OFF, Credit, Invoice, OpenInvoice
from tieout.english import long_date


def customer_claim(records: Records, reference: str) -> Statement:
    credit = records.one(Credit, reference)
    customer, issuer = records.customer(credit.customer)
    unpaid = "None" if credit.reason == WRITTEN_OFF else "To be paid, less the credit that you issue"
    return Statement(
        title="Claim on supplier" if credit.claimed else "Reply about your invoice",
        issuer=issuer,
        to=records.client,
        dated=credit.day - timedelta(1),
        facts={
            "Our number": credit.claim_number,
            "Your invoice": credit.invoice,
            "What happened": "We have no dispute, and paid it by check" if credit.paid_into else credit.cause,
            "When": credit.cause_on,
            "Amount claimed": credit.claimed,
            "Payment of the invoice": f"In full. Our bank paid the check into account {credit.paid_into}"
            if credit.paid_into
            else unpaid,
        },
        signed=Signature(customer.contact, "Accounts payable"),
    )


def confirmation(records: Records, reference: str) -> Statement | None:
    (customer, issuer), end = records.customer(reference), records.terms.year_end
    if not customer.replies:
        return None
    accepted = {each.id: each.accepted_on for each in records.where(Invoice, customer=reference)}
    claims = {
        each.invoice: each.claim_number
        for each in records.where(Credit, customer=reference)
        if each.cause_on <= end < each.day
    }

    def remark(invoice: str) -> str:
        day: date | None = accepted[invoice]
        if day is None:
            return "Not in our books: nothing received"
        if day > end:
            return f"Entered in our books on {long_date(day)}"
        return f"Agreed, subject to our claim {claims[invoice]}" if invoice in claims else "Agreed"

    open_items = records.where(OpenInvoice, customer=reference, as_of=end)
    rows = [(each.invoice, each.day, each.balance, remark(each.invoice)) for each in open_items]
    failed = customer.bankrupt_on
    return Statement(
        title="Confirmation of balance",
        issuer=issuer,
        to=records.auditor,
        dated=records.terms.fieldwork_date,
        facts={
            "Supplier": records.client.name,
            "As of": end,
            "Remarks": f"In Chapter 7 since {long_date(failed)}. Nothing will be paid to trade creditors"
            if failed
            else "None but those below",
        },
        lines=Table(["Invoice", "Date", "Balance", "Our record"], rows, total=["Balance"]),
        signed=Signature(customer.contact, "For the trustee" if failed else "Accounts payable"),
    )


def credit_report(records: Records, reference: str) -> Statement:
    customer, _ = records.customer(reference)
    failed = customer.bankrupt_on
    events = (
        "Bought by a listed group, which has assumed its debts and is moving its payables to a new system"
    )
    return Statement(
        title="Business credit report",
        issuer=records.party(records.directory.company("other", 1, ["Credit Bureau"])),
        to=records.auditor,
        dated=records.terms.fieldwork_date,
        facts={
            "Business": customer.name,
            "Address": customer.address,
            "Status": "Ceased trading" if failed else "Trading",
            "Public filings": f"Chapter 7 petition, filed {long_date(failed)}" if failed else "None",
            "Recent events": "The trustee reports that secured lenders will take all the assets"
            if failed
            else (events if customer.stalls else "None reported"),
            "Risk of failure": "Failed" if failed else "Low",
        },
    )


def customer_contract(records: Records, reference: str) -> Statement:
    (customer, party), terms = records.customer(reference), records.terms
    through = month_end(terms.year_end, 12) if customer.rebate_in_force else terms.prior_year_end
    return Statement(
        title="Master agreement, as amended",
        issuer=records.client,
        to=party,
        dated=customer.since,
        facts={
            "Customer": customer.id,
            "Days to pay": Number(customer.terms),
            "Standing discount": Percent(customer.discount / 100, 0),
            "Volume rebate": Percent(customer.rebate_points / 10_000),
            "Rebate runs through": through if customer.rebate_points else "There is none",
        },
        text=[
            "The customer pays the price or rate on its order, for what it receives. An overcharge is "
            "refunded whenever it is found, whether or not the invoice has been paid.",
            "A rebate is a share of the supplier's gross billings for its fiscal year, and is paid in the "
            "third month after it. A credit beyond what the customer claims, once issued, is not taken back.",
        ],
        signed=Signature(customer.contact, f"For {customer.name}"),
    )
