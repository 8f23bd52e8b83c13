"""What the bank says, the papers behind assets and entries, and management's answers."""

from tieout.binder.field.evidence.records import Records
from tieout.binder.field.statement import Statement
from tieout.binder.paper import Number, Percent, Signature, Table, Value
from tieout.company.field.books.covenants import Banking
from tieout.company.field.records.buying import Payment, Voucher
from tieout.company.field.records.people import Employee
from tieout.company.field.records.selling import Receipt
from tieout.company.field.records.treasury import Asset, Lease, ManualEntry
from tieout.company.field.roster import CONTROLLER
from tieout.company.field.schemes import Excuse


def payment_record(records: Records, reference: str) -> Statement:
    drawer: dict[str, Value] = {
        "Reference": reference,
        "Drawer": records.client.name,
        "Drawn on account": records.where(Banking)[0].id,
    }
    if entries := records.where(ManualEntry, id=reference):
        (entry,) = entries
        title, day, payee, amount = "Record of an electronic payment", entry.day, entry.party, entry.amount
        account, holder = entry.bank_account, entry.counterparty
    else:
        payment = records.one(Payment, reference)
        title = (
            "Paid check, front and back" if payment.method == "Check" else "Record of an electronic payment"
        )
        day, payee, amount = payment.cleared_on, records.vendor(payment.vendor)[0].name, payment.amount
        account, holder = payment.bank_account, payment.beneficiary
    facts: dict[str, Value] = {
        **drawer,
        "Payee": payee,
        "Amount": amount,
        "Account credited": account,
        "Name on that account": holder,
    }
    if title.startswith("Paid check"):
        facts["Endorsement"] = f"For deposit only, {holder}"
    return Statement(title=title, issuer=records.bank, dated=day, facts=facts)


def deposit_detail(records: Records, reference: str) -> Statement:
    lines = None
    if entries := records.where(ManualEntry, id=reference):
        (entry,) = entries
        day, payer, account, amount, advice = (
            entry.day,
            entry.counterparty,
            entry.bank_account,
            entry.amount,
            entry.advice,
        )
    else:
        receipt = records.one(Receipt, reference)
        customer, _ = records.customer(receipt.customer)
        day, payer, account, amount = receipt.banked_on, customer.name, customer.bank_account, receipt.amount
        advice = f"{receipt.method} {receipt.number}, for the invoices below"
        lines = Table(["Invoice", "Paid"], list(zip(receipt.invoices, receipt.amounts, strict=True)))
    return Statement(
        title="Deposit detail",
        issuer=records.bank,
        to=records.client,
        dated=day,
        facts={
            "Reference": reference,
            "Drawer": payer,
            "Drawer's account": account,
            "Amount": amount,
            "Advice": advice,
        },
        lines=lines,
    )


def bank_confirmation(records: Records, _reference: str) -> Statement:
    banking = records.where(Banking)[0]
    loans: list[list[Value]] = [
        ["Term loan", banking.term_loan, Percent(banking.term_rate), banking.term_matures_on],
        ["Revolving loan", banking.revolver, Percent(banking.revolver_rate), banking.revolver_matures_on],
    ]
    return Statement(
        title="Confirmation of balances",
        issuer=records.bank,
        to=records.auditor,
        dated=records.terms.fieldwork_date,
        facts={
            "Customer": records.client.name,
            "As of": records.terms.year_end,
            "Account": banking.id,
            "Balance": banking.balance,
            "Collateral": "A first lien on all the customer's assets",
            "Waivers given": "None",
            "Other accounts or loans": "None",
        },
        lines=Table(["Loan", "Balance", "Rate", "Due"], loans),
        signed=Signature(banking.officer, "Loan officer"),
    )


def journal_support(records: Records, reference: str) -> Statement:
    entry = records.one(ManualEntry, reference)
    facts: dict[str, Value] = {
        "Entry": entry.id,
        "Debit": str(entry.debit),
        "Credit": str(entry.credit),
        "Amount": entry.amount,
        "Party": entry.party or "None",
        "Attached": entry.support,
    }
    if entry.voucher:
        voucher = records.one(Voucher, entry.voucher)
        facts |= {"Voucher": voucher.id, "It is for": voucher.work}
        facts |= {"Supplied from": voucher.served_from, "Supplied to": voucher.served_to}
    signed = Signature(entry.prepared_by, "Prepared")
    return Statement(
        title="Journal voucher", issuer=records.client, dated=entry.day, facts=facts, signed=signed
    )


def asset_file(records: Records, reference: str) -> Statement:
    asset = records.one(Asset, reference)
    facts: dict[str, Value] = {
        "Asset": asset.id,
        "Description": asset.description,
        "Serial": asset.serial,
        "Location": asset.location,
        "In service": asset.in_service,
        "What was bought": records.one(Voucher, asset.voucher).work if asset.voucher else "A new unit",
        "Last inspection": "Seen in use",
    }
    if asset.is_under_review:
        months = (asset.cost - asset.brought_forward) * 12 / asset.depreciation_due
        facts["Months of life left at the start of the year, as reviewed"] = Number(round(months, 1), 1)
    else:
        facts["Months of life, as first estimated"] = Number(asset.months)
    dated = max(asset.in_service, records.terms.year_start)
    signed = Signature(asset.reviewed_by, "Reviewed")
    return Statement(title="Asset record", issuer=records.client, dated=dated, facts=facts, signed=signed)


def lease_agreement(records: Records, reference: str) -> Statement:
    lease = records.one(Lease, reference)
    landlord, issuer = records.vendor(lease.landlord)
    return Statement(
        title="Lease",
        issuer=issuer,
        to=records.client,
        dated=lease.start,
        facts={
            "Premises": lease.premises,
            "Start": lease.start,
            "Months": Number(lease.months),
            "First rent": lease.rent,
        },
        text=[
            "Rent is due monthly in advance, and rises 3% on each anniversary. There is no option to renew "
            "or buy."
        ],
        signed=Signature(landlord.owner, "For the landlord"),
    )


def inquiry(records: Records, reference: str) -> Statement:
    excuses = records.where(Excuse, id=reference)
    return Statement(
        title="Reply to an inquiry",
        issuer=records.client,
        to=records.auditor,
        dated=records.terms.fieldwork_date,
        facts={
            "About": reference,
            "Reply": excuses[0].text
            if excuses
            else "I have asked around, and nobody knows of anything unusual.",
        },
        signed=Signature(records.where(Employee, post=CONTROLLER)[0].name, CONTROLLER),
    )
