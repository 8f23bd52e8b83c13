"""What a model is told: the policy, the causes, the standard of evidence and the anchor. Never the case."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date

from tieout.finrca import policy
from tieout.finrca.ladder import SPARE_ALLOWED
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import Cause
from tieout.finrca.records import Record
from tieout.finrca.rules import CHECKS
from tieout.finrca.trail import ANCHOR_TABLES, Anchor

# What each cause means, and what must be cited for it. Following this meets any case's contract.
CAUSES = {
    Cause.DUPLICATE: ("one bill was entered twice", "both invoices and their lines"),
    Cause.PRICE: (
        "a unit price is above its order line's by more than the tolerance",
        "the invoice, the order, and the invoice line and order line that differ",
    ),
    Cause.QUANTITY: (
        "a line's quantity is not its order line's, whatever the price",
        "the invoice, and the invoice line and order line that differ",
    ),
    Cause.WRONG_VENDOR: (
        "the invoice's vendor is not the order's",
        "the invoice, the order and both vendors",
    ),
    Cause.PAID_TWICE: (
        "payments that were not reversed come to more than the invoice",
        "the invoice, and each payment with its allocation and bank row",
    ),
    Cause.PART_PAID: (
        "the invoice is marked paid with part of it still owed",
        "the invoice, and each payment with its allocation, journal and bank row",
    ),
    Cause.NO_INVOICE: ("the payment is allocated to no invoice", "the payment, its journal and its bank row"),
    Cause.UNAPPROVED: (
        "an invoice was paid without the approvals that policy requires",
        "the payment, that invoice, its allocation and all its approval events",
    ),
    Cause.LEDGER_AMOUNT: ("the payment's journal is for another amount", "the payment and its journal"),
    Cause.STALE_ACCOUNT: (
        "the payment went to an account that the vendor had already replaced",
        "the payment, the vendor, the change and the bank row",
    ),
    Cause.NOT_AT_BANK: (
        "the payment is overdue at the bank, which has no row for it",
        "the payment and its journal",
    ),
    Cause.BANK_AMOUNT: (
        "the bank's amount differs from the payment's, and no journal explains the whole difference",
        "the payment, its bank row, and the journals of both",
    ),
    Cause.SWAPPED: (
        "two payments are each matched to the other's bank row",
        "both payments, their allocations and both bank rows",
    ),
    Cause.WRONG_PERIOD: (
        "the journal's accounting period is not its payment's month",
        "the journal and the payment",
    ),
    Cause.NOT_IN_LEDGER: (
        "no payment or journal records the bank row",
        "the bank row, and the vendor that holds or held the account paid",
    ),
}

_CLEARING = ", ".join(f"{method} {days}" for method, days in policy.CLEARING_DAYS.items())
_STEPS = ", ".join(f"{step:,}" for step in policy.APPROVAL_STEPS)

_POLICY = f"""\
## Policy

- The ledger stands at the end of {{cutoff}}.
- An invoice line may be priced up to {policy.PO_TOLERANCE:.0%} above its order line. An invoice need not \
have an order.
- Two invoices are one bill when they have the same vendor and total, are dated within \
{policy.DUPLICATE_DAYS} days, and have the same number apart from letters, punctuation and leading zeros.
- An invoice of up to {policy.AUTO_APPROVAL_LIMIT} may be approved automatically. Any other needs approval \
at level 1, and at one more level for each of these steps that its total exceeds: {_STEPS}. Totals are \
taken at face value, in any currency. A level's last decision up to the day of payment stands. The approver \
at level n needs a limit of at least the nth step, or the invoice's total if that is less.
- Payments clear in this many working days (Monday to Friday): {_CLEARING}. A payment is overdue when that \
time ended before {{cutoff}}.
- A payment goes to the vendor's account in force when the payment is created.
- A payment's journal belongs in the accounting period of the payment's date, whenever it is posted.
- A bank fee, a currency conversion or a reversal is in order when a journal records it.
- `payments.reference_number` joins `bank_transactions.payment_reference`, one to many. \
`payments.bank_account_id` and `bank_transactions.counterparty_token` are the vendor's account. \
`gl_entries.source_transaction_id` names an invoice, a payment or a bank row. A credit memo names its \
invoice in `duplicate_reference`."""

_ANSWER = f"""\
## Answer

End your reply with one JSON object:

{{"cause": "CAUSE", "reason": "a sentence or two", "records": ["table:key"], "absent": ["table"]}}

- Name the root cause, not a symptom of it. If you cannot tell, give null, which counts as wrong.
- Cite a record as `table:key`, such as `invoices:INV_1`. An allocation's key is \
`payment_id|invoice_id|allocation_date`. `gl_entries:JOURNAL_ID` cites a whole journal and counts as one \
record.
- Cite too any audit_log event on those records that is out of the ordinary, such as a manual entry or \
selection, an override, a delay, a return, a rematch, a conversion or a cancellation. Leave routine ones out.
- Where the proof is that a row is missing, name its table in `absent`.
- The answer fails if it leaves out a record asked for above, cites one that does not exist, or cites more \
than {SPARE_ALLOWED} that were not asked for."""

_CHOOSE = (
    "A search found these, one to a line. Cite no others, and choose: an answer that cites them all fails "
    "unless every one was asked for."
)


def policy_at(cutoff: date) -> str:
    return _POLICY.format(cutoff=cutoff)


def question(anchor: Anchor, cutoff: date = policy.CUTOFF) -> str:
    causes = []
    for cause in sorted(CHECKS[anchor.type]):
        meaning, evidence = CAUSES[cause]
        absent = policy.PROVED_BY_ABSENCE.get(cause)
        causes.append(
            f"- {cause}: {meaning}. Cite {evidence}" + (f"; name {absent} as absent." if absent else ".")
        )
    if anchor.type == "invoice":
        documents = (
            "the invoice with its lines, approval events and journals; its order and order lines; its "
            "allocations, payments and bank rows; its vendor and the vendor's changes; and any invoice that "
            "it credits or that might be taken for its duplicate"
        )
    else:
        documents = (
            "the payment with its allocations and bank rows; the journals of the payment and the bank "
            "rows; the invoices paid and their approval events; and the vendor and the vendor's changes"
        )
    causes.append(
        f"- {Cause.NONE}: all is within policy. Cite what you tested, where it exists: {documents}."
    )
    return "\n\n".join(
        [
            f"Reconcile {ANCHOR_TABLES[anchor.type]}:{anchor.id} in a company's payables-to-bank ledger. "
            "Say what, if anything, went wrong, and cite the records that prove it.",
            policy_at(cutoff),
            "## Causes\n\n" + "\n".join(causes),
            _ANSWER,
        ]
    )


def for_agent(anchor: Anchor, folder: str, cutoff: date = policy.CUTOFF) -> str:
    tables = [
        f"- {name}.csv, key {'|'.join(table.kind.key)}: {', '.join(f.name for f in fields(table.kind))}"
        for name, table in Ledger.of([]).tables.items()
    ]
    listing = "\n".join(tables)
    asked = question(anchor, cutoff)
    return f"{asked}\n\n## Ledger\n\nInvestigate with bash. {folder}/ holds:\n\n{listing}\n"


def for_reader(anchor: Anchor, records: Iterable[Record], cutoff: date = policy.CUTOFF) -> str:
    listing = "\n".join(map(str, records))
    return f"{question(anchor, cutoff)}\n\n## Records\n\n{_CHOOSE}\n\n{listing}\n"
