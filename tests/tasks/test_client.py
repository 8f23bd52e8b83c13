import pytest

from tests.harness import shop
from tieout.tasks.client import PATIENCE, Client, Listed, client

FILES = [
    Listed("invoice-1042", "Vendor invoice", "INV-01042", "Harbor Steel LLC"),
    Listed("invoice-1043", "Vendor invoice", "INV-01043", "Harbor Steel LLC"),
    Listed("report-1042", "Receiving report", "INV-01042"),
    Listed("lading-77", "Bill of lading", "SH-77"),
    Listed("december", "Bank statement", "4821 December 2025"),
    Listed("january", "Bank statement", "4821 January 2026"),
    Listed("acme", "Customer confirmation", "Acme Tooling Inc"),
    Listed("zenith", "Customer confirmation", "Zenith Foods"),
    Listed("loan", "Loan agreement"),
    Listed("ledger", "General ledger"),
]
CLIENT = Client(FILES, [each.path for each in FILES if each.path != "ledger"])


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        ("Vendor invoice INV-01042", "invoice-1042"),
        ("Could you send the supplier's invoice #1042, please?", "invoice-1042"),
        ("invoice 1043 from Harbor Steel", "invoice-1043"),
        ("the receiving report for invoice 1042", "report-1042"),
        ("BOL for shipment 77", "lading-77"),
        ("January bank statement for the account ending 4821", "january"),
        ("the Dec 2025 statement, account 4821", "december"),
        ("the January 2026 bank statement", "january"),
        ("Acme's confirmation", "acme"),
        ("A copy of the loan contract", "loan"),
        ("the GL", "on_file"),
        ("vendor invoice 9999", "absent"),
        ("bill of lading for invoice 1042", "absent"),
        ("the February 2026 bank statement for 4821", "absent"),
        ("the vendor invoice", "unclear"),
        ("a customer confirmation", "unclear"),
        ("vendor invoices 1042 and 1043", "unclear"),
        ("everything that you have", "unclear"),
        (" ".join(f"{each.title} {each.subject}" for each in FILES), "unclear"),
        ("", "unclear"),
    ],
)
def test_the_client_answers(request_, answer):
    exchange = CLIENT.answer(request_)
    assert (exchange.documents or [exchange.outcome]) == [answer]


def test_a_document_is_handed_over_once():
    first = CLIENT.answer("loan agreement")
    assert CLIENT.answer("loan agreement", [first]).outcome == "on_file"


def test_trying_every_number_runs_out_of_patience():
    made = []
    for number in range(1042 - PATIENCE, 1044):
        made.append(CLIENT.answer(f"vendor invoice {number}", made))
    assert made[-1].outcome == "refused" and not any(each.documents for each in made)


def test_what_is_held_back_is_evidence_that_a_row_must_cite(tmp_path):
    held_back = client(shop.assignment(shop.write(tmp_path))).held_back
    assert len(held_back) == 3 and all(path.startswith("third_party/receipt-") for path in held_back)
