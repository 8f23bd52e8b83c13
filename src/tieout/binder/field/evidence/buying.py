"""What vendors and merchants put on paper, and the company's files on them."""

from datetime import timedelta

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import InkStamp, Number, Signature, Table
from tieout.company.field.records.buying import Claim, Payment, Voucher
from tieout.company.field.records.people import Employee


def vendor_invoice(records: Records, reference: str) -> Statement:
    voucher = records.one(Voucher, reference)
    vendor, issuer = records.vendor(voucher.vendor)
    line = (
        voucher.description,
        Number(voucher.quantity),
        voucher.unit or "sum",
        voucher.price,
        voucher.amount,
    )
    return Statement(
        title="Invoice",
        issuer=issuer,
        to=records.client,
        dated=voucher.dated,
        facts={
            "Invoice number": voucher.number,
            "Due": voucher.dated + timedelta(vendor.terms),
            "Job or delivery ticket": voucher.ticket,
            "Work": voucher.work or voucher.description,
            "Supplied from": voucher.served_from,
            "Supplied to": voucher.served_to,
            "Job site": voucher.site or records.client.address,
            "Accepted for the customer by": voucher.accepted_by or "Nobody signed",
            "Remit to": vendor.address,
        },
        lines=Table(["Item", "Quantity", "Unit", "Unit price", "Amount"], [line], total=["Amount"]),
        stamp=InkStamp("Entered", voucher.entered_on, voucher.keyed_by),
    )


def purchase_order(records: Records, reference: str) -> Statement:
    voucher = records.one(Voucher, reference)
    return Statement(
        title="Purchase order",
        issuer=records.client,
        to=records.vendor(voucher.vendor)[1],
        dated=voucher.served_from - timedelta(3),
        facts={
            "Vendor's ticket": voucher.ticket,
            "Item": voucher.description,
            "Quantity": Number(voucher.quantity),
            "Unit": voucher.unit,
            "Unit price": voucher.price_ordered,
            "Wanted by": voucher.served_to,
            "Ship to": records.client.address,
        },
        text=[
            "One delivery or job. The price is firm, and includes tax and delivery. No change order is on "
            "file."
        ],
        signed=Signature(voucher.approved_by, "Approved"),
    )


def vendor_file(records: Records, reference: str) -> Statement:
    vendor, _ = records.vendor(reference)
    return Statement(
        title="Vendor file",
        issuer=records.client,
        dated=vendor.created_on,
        facts={
            "Vendor": vendor.id,
            "Name on Form W-9": vendor.name,
            "Tax id": vendor.tax_id,
            "Business address": vendor.address,
            "Form W-9 signed by": vendor.owner,
            "Signer's home address": vendor.owner_address,
            "State registry": "In good standing" if vendor.registered else "No such business found",
            "Certificate of insurance": "On file" if vendor.registered else "Not on file",
            "Set up by": vendor.created_by,
        },
    )


def vendor_statement(records: Records, reference: str) -> Statement:
    end = records.terms.year_end
    received = (each for each in records.where(Payment, vendor=reference) if each.reached_vendor)
    paid = {voucher for payment in received if payment.day <= end for voucher in payment.vouchers}
    unpaid = [
        each for each in records.where(Voucher, vendor=reference) if each.dated <= end and each.id not in paid
    ]
    return Statement(
        title="Statement of account",
        issuer=records.vendor(reference)[1],
        to=records.auditor,
        dated=records.terms.fieldwork_date,
        facts={
            "Customer": records.client.name,
            "As of": end,
            "Balance due": sum(each.amount for each in unpaid),
        },
        lines=Table(
            ["Invoice", "Date", "Unpaid"], [[each.number, each.dated, each.amount] for each in unpaid]
        ),
        text=["Payments sent by the date of this statement have been credited."],
    )


def expense_receipt(records: Records, reference: str) -> Statement:
    claim = records.one(Claim, reference)
    street = records.party(claim.merchant).address.split(", ")[0]
    return Statement(
        title="Receipt",
        issuer=records.party(claim.merchant)._replace(address=f"{street}, {claim.city}"),
        dated=claim.day,
        facts={
            "Guest or buyer": records.one(Employee, claim.employee).name,
            "For": claim.category,
            "Total paid, with tax and tip": claim.spent,
            "Paid by": "Personal card",
        },
        stamp=InkStamp(f"Only receipt for {claim.id}"),
    )
