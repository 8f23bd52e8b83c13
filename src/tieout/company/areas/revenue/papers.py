"""What the binder holds on revenue, in either industry."""

from datetime import date

from tieout.company.areas.receivables.answers import Alternative, Difference
from tieout.company.areas.revenue.answers import VouchedSale
from tieout.company.cycles.customers import ContractChange
from tieout.company.dates import last_business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.misbilling import Misbilling, scaled
from tieout.company.trade import Customer, Invoice


def proofs_on_file(
    vouched_sales: list[VouchedSale],
    cutoff_population: dict[str, date],
    alternatives: list[Alternative],
    reply_differences: list[Difference],
    confirmed_invoices: list[Invoice],
    receivables_misbillings: list[Misbilling],
    draw: Draw,
) -> list[str]:
    """The shipments, timesheets and placements for which the binder holds an outsider's document."""
    raised = {difference.reference for difference in reply_differences}
    return [
        *(sale.basis for sale in vouched_sales if sale.audited),
        *cutoff_population,
        *(a.basis for a in alternatives if a.delivery_on_file),
        *(invoice.basis for invoice in confirmed_invoices if invoice.number in raised or draw.chance(0.15)),
        *(wrong.true.basis for wrong in receivables_misbillings if wrong.true),
    ]


def struck_quantities(
    booked_invoices: list[Invoice], proofs_on_file: list[str], wrong_amounts: list[Misbilling], draw: Draw
) -> dict[str, float]:
    """Units or hours that a proof lists and its signer then strikes out, by its number.

    Mostly they were not billed.
    """
    billed = {w.booked.basis: w.booked.quantity - w.true.quantity for w in wrong_amounts if w.true}
    proved = [invoice for invoice in booked_invoices if invoice.basis in proofs_on_file]
    struck = {i.basis: max(1, scaled(i, draw.uniform(0.03, 0.25))) for i in proved if draw.chance(0.12)}
    return struck | {basis: quantity for basis, quantity in billed.items() if quantity}


def invoice_documents(
    filing: Filing,
    client: str,
    booked_invoices: list[Invoice],
    vouched_sales: list[VouchedSale],
) -> list[Document]:
    """Copies of the invoices that are vouched."""
    wanted = {sale.invoice for sale in vouched_sales}
    return [
        filing.file(
            "sales_invoice", "client/sales/invoices", "Invoice", client, invoice.dated, invoice.number
        )
        for invoice in booked_invoices
        if invoice.number in wanted
    ]


def contract_documents(
    filing: Filing, customers: list[Customer], history_start: date, draw: Draw
) -> list[Document]:
    """Each customer's signed agreement."""
    return [
        filing.file(
            "sales_agreement",
            "third_party/contracts",
            "Agreement",
            c.name,
            last_business_day(plus_days(history_start, -draw.integer(10, 500))),
            c.name,
        )
        for c in customers
    ]


def amendment_documents(filing: Filing, contract_changes: list[ContractChange], draw: Draw) -> list[Document]:
    """Each change of prices, signed or not."""
    return [
        filing.file(
            "price_amendment",
            "third_party/contracts",
            "Price amendment",
            c.customer,
            last_business_day(c.effective_on, draw.integer(3, 25)),
            c.customer,
        )
        for c in contract_changes
    ]


def correspondence_documents(
    filing: Filing, customers: list[Customer], fieldwork_date: date
) -> list[Document]:
    """The messages exchanged with each customer."""
    place = "third_party/correspondence"
    return [
        filing.file("customer_correspondence", place, "Correspondence", c.name, fieldwork_date, c.name)
        for c in customers
    ]


def revenue_documents(
    filing: Filing, client: str, audit_firm: str, books_closed_on: date, fieldwork_date: date
) -> list[Document]:
    """The client's sales reports, and the plan for testing them."""
    place = "client/sales"
    return [
        filing.file("sales_journal", place, "Sales journal", client, fieldwork_date, suffix="xlsx"),
        filing.file(
            "credit_memo_register", place, "Credit memo register", client, fieldwork_date, suffix="csv"
        ),
        filing.file(
            "cutoff_schedule", place, "Sales cutoff schedule", client, books_closed_on, suffix="xlsx"
        ),
        filing.file(
            "refund_schedule", place, "Accrued rebates and refunds", client, fieldwork_date, suffix="xlsx"
        ),
        filing.file("revenue_test_plan", "planning", "Test plan", audit_firm, fieldwork_date, "revenue"),
    ]
