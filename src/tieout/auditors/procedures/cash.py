"""Confirm each account, test what its reconciliation lists and what it leaves out, and re-perform it."""

import datetime as dt
from collections import defaultdict
from decimal import Decimal

from .. import figures
from ..binder import Binder
from ..figures import ZERO
from ..findings import Findings
from ..planning import PlanningFile
from ..policy import Policy
from ..reading import Reading, Record
from ..workpaper import Workpaper


def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    work = _Cash(binder, paper, policy)
    work.trace_listed_items()
    work.test_claims()
    work.search_for_omitted_items()
    work.test_transfers()
    work.confirm_and_reperform()
    work.findings.conclude(paper)


class _Cash:
    def __init__(self, binder: Binder, paper: Workpaper, policy: Policy) -> None:
        self.binder, self.paper, self.policy = binder, paper, policy
        self.plan, self.tests = PlanningFile(binder), binder.open("Test plan", "cash")
        self.findings = Findings(self.plan)
        self.reconciliations = {r["Ledger account"]: r for r in binder.all("Bank reconciliation")}
        self.cash_book = {sheet.title[:4]: sheet.table() for sheet in binder.open("Cash book").sections()}
        self.after = (1,) if policy.hasty else (1, 2)
        self.valid: dict[str, list[Decimal]] = defaultdict(list)
        self.overcharged: dict[str, Decimal] = defaultdict(Decimal)
        self.mailed = binder.open("Check release log").table().by("Check")
        self.stops = {notice["Check"]: notice for notice in binder.all("Stop payment notice")}
        self.research = {notice["Check"]: notice for notice in binder.all("Item research notice")}

    def activity(self, account: str, *months: int) -> list[tuple[Record, Reading]]:
        ending = self.reconciliations[account]["Account ending"]
        statements = [self.binder.find("Bank statement", f"{ending} {self.plan.month(m)}") for m in months]
        return [(line, found) for found in statements if found for line in found.table("Activity")]

    def replacement(self, check: str) -> str:
        """The other check that was mailed for the same invoices. An equal amount would not prove it."""
        first = self.mailed[check]
        return next(
            number
            for number, row in self.mailed.items()
            if number != check and (row["Payee"], row["Invoices"]) == (first["Payee"], first["Invoices"])
        )

    def correction(self, account: str, check: str) -> tuple[Decimal, dt.date | None]:
        """What the bank found that it had overcharged on a check, and when it credited that back."""
        if not (notice := self.research.get(check)):
            return ZERO, None
        ours = notice["Drawn on account ending"] == notice["Posted to account ending"]
        lines = (line for line, _ in self.activity(account, 0, *self.after))
        day = next((line.date("Date") for line in lines if line["Reference"] == notice["Case"]), None)
        return notice.money("Posted for") - notice.money("Written for") * ours, day

    def trace_listed_items(self) -> None:
        rows = self.paper.table("Checks and deposits traced").by("Item")
        download = self.binder.open("Online banking download").table().by("Reference")
        for account, reconciliation in self.reconciliations.items():
            cleared = {
                line["Reference"]: (line, found) for line, found in self.activity(account, 0, *self.after)
            }
            for listed in [
                *reconciliation.table("Deposits in transit"),
                *reconciliation.table("Outstanding checks"),
            ]:
                item, amount = listed["Reference"], listed.money("Amount")
                row = rows[item].fill({"Amount listed": abs(amount)})
                stop = self.stops.get(item)
                paid_as = self.replacement(item) if stop else item
                if paid_as not in cleared:
                    row.fill({"Result": "Unable to test", "Notes": "It is on no statement that I saw."})
                    self.findings.could_not_test(item, abs(amount))
                    self.valid[account].append(amount)
                    continue
                line, statement = cleared[paid_as]
                day = (
                    download[item].date("Posted")
                    if self.policy.trusting and item in download
                    else line.date("Date")
                )
                banked = line.money("Credits") - line.money("Debits") + self.correction(account, paid_as)[0]
                row.fill(
                    {
                        "Amount per bank": abs(banked),
                        "Date per bank": day,
                        "Source": statement,
                        "Result": "Agrees",
                    }
                )
                if amount > 0 and day > self.tests.date("Deposits in transit must reach the bank by"):
                    row.fill({"Result": "Exception", "Notes": "These receipts belong to the new year."})
                    self.findings.correct(f"Deposit {item} belongs to the new year", "1100", account, amount)
                elif stop and stop.date("In force from") <= self.plan.year_end:
                    row.fill({"Result": "Exception", "Notes": f"Stopped in the year, and paid by {paid_as}."})
                    self.findings.correct(f"Check {item} was stopped and not voided", "2000", account, amount)
                elif item in self.mailed and self.mailed[item].date("Mailed") > self.plan.year_end:
                    row.fill({"Result": "Exception", "Notes": "The company still held it at year end."})
                    self.findings.correct(f"Check {item} was held", "2000", account, amount)
                else:
                    self.valid[account].append(banked)
                    if banked != amount:
                        row.fill({"Result": "Exception", "Notes": "It was booked at the wrong amount."})
                        self.findings.correct(f"Check {item} was misbooked", "2000", account, amount - banked)

    def test_claims(self) -> None:
        rows = self.paper.table("Bank errors claimed").by("Item")
        for account, reconciliation in self.reconciliations.items():
            for claim in reconciliation.table("Bank errors"):
                item, claimed = claim["Reference"], claim.money("Amount")
                notice = self.binder.open("Item research notice", item)
                refunded, day = self.correction(account, item)
                row = rows[item].fill({"Amount claimed": claimed, "Overcharged by bank": refunded})
                row.fill({"Corrected on": day, "Source": notice, "Result": "Agrees"})
                self.overcharged[account] += refunded
                if refunded != claimed:
                    row.fill({"Result": "Exception", "Notes": "The bank paid it as it was written."})
                    self.findings.correct(
                        f"Check {item} was booked short", "2000", account, claimed - refunded
                    )

    def search_for_omitted_items(self) -> None:
        omitted = self.paper.table("Items the client left out")
        for account, book in self.cash_book.items():
            booked = {row["Reference"] for row in book if row.date("Date") <= self.plan.year_end}
            for line, statement in self.activity(account, 0):
                item, amount = line["Reference"], line.money("Debits")
                if item not in booked and amount > self.correction(account, item)[0]:
                    omitted.add(
                        {
                            "Item": item,
                            "Amount": amount,
                            "Source": statement,
                            "Notes": "A bank debit that was never booked.",
                        }
                    )
                    charged = "1320" if line["Description"].startswith("Returned") else "6330"
                    self.findings.correct(f"Bank debit {item} was not booked", charged, account, amount)
            for statement in dict.fromkeys(found for _, found in self.activity(account, *self.after)):
                for check in (row for table in statement.tables if "Payee" in table.columns for row in table):
                    item, amount = check["Check"], check.money("Amount")
                    if check.date("Dated") <= self.plan.year_end and item not in booked:
                        omitted.add(
                            {
                                "Item": item,
                                "Amount": amount,
                                "Source": statement,
                                "Notes": "Written before year end, and booked after.",
                            }
                        )
                        self.findings.correct(f"Check {item} was booked late", "2000", account, amount)
                        self.valid[account].append(-amount)

    def test_transfers(self) -> None:
        sides = [
            (account, row)
            for account, book in self.cash_book.items()
            for row in book
            if row["Party"].startswith(("To account", "From account"))
        ]
        receipts = {row["Reference"]: (account, row) for account, row in sides if row["Receipts"]}
        kited = set()
        for source, paid in sides:
            number, amount, out = paid["Reference"], paid.money("Payments"), paid.date("Date")
            if not amount or not self.tests.date("Transfers from") <= out <= self.tests.date("Transfers to"):
                continue
            target, into = receipts[number][0], receipts[number][1].date("Date")
            (left, paying), (arrived, receiving) = self.posted(source, number), self.posted(target, number)
            if self.policy.overconfident:
                left, arrived = left or out, arrived or into
            row = self.paper.table("Transfers tested").add(
                {"Transfer": number, "Amount": amount, "Paid per books": out, "Received per books": into}
            )
            row.fill({"Paid per bank": left, "Received per bank": arrived, "Result": "Agrees"})
            row.fill({"Source": [found for found in (paying, receiving) if found]})
            if (out <= self.plan.year_end) != (into <= self.plan.year_end):
                row.fill({"Result": "Exception", "Notes": "Both accounts hold it at year end."})
                self.findings.correct(f"Transfer {number} is counted twice", "1390", target, amount)
                kited.add(number)
            elif not (left and arrived):
                row.fill({"Result": "Unable to test", "Notes": "One bank's later statement is not on file."})
                self.findings.could_not_test(number, amount)
        for account, reconciliation in self.reconciliations.items():
            listed = reconciliation.table("Transfers in transit")
            self.valid[account] += [row.money("Amount") for row in listed if row["Reference"] not in kited]

    def posted(self, account: str, number: str) -> tuple[dt.date | None, Reading | None]:
        lines = (
            (x.date("Date"), found) for x, found in self.activity(account, 0, 1) if x["Reference"] == number
        )
        return next(lines, (None, None))

    def pledged(self) -> Decimal:
        agreement = self.binder.open("Pledge agreement")
        changes = [
            advice
            for advice in self.binder.all("Letter of credit advice")
            if figures.dates(advice.text)[0] <= self.plan.year_end
        ]
        return figures.cents(
            figures.amounts([agreement, *changes][-1].text)[0] * figures.percents(agreement.text)[0]
        )

    def confirm_and_reperform(self) -> None:
        at_bank: dict[str, Decimal] = defaultdict(Decimal)
        restricted = ZERO
        reperformed = self.paper.table("Reconciliations re-performed").by("Account")
        for row in self.paper.table("Balances confirmed"):
            account = row["Account"]
            client = self.reconciliations[account]
            ending, reply = client["Account ending"], self.binder.open("Bank confirmation", client["Bank"])
            confirmed = next(
                x.money("Balance") for x in reply.table() if x["Account number"].endswith(ending)
            )
            pledged = self.pledged() if reply.saying(ending, "pledge") else ZERO
            row.fill(
                {"Per client's reconciliation": client.money("Balance per bank"), "Confirmed": confirmed}
            )
            row.fill({"Restricted": pledged, "Source": reply, "Result": "Agrees"})
            if confirmed != client.money("Balance per bank"):
                row.fill(
                    {
                        "Result": "Exception",
                        "Notes": "The client starts from a balance that the bank does not confirm.",
                    }
                )
            reperformed[account].fill(
                {
                    "Confirmed balance": confirmed,
                    "In transit": sum((amount for amount in self.valid[account] if amount > 0), ZERO),
                    "Outstanding": -sum((amount for amount in self.valid[account] if amount < 0), ZERO),
                    "Bank errors": self.overcharged[account],
                    "Per books": client.money("Balance per books"),
                }
            )
            at_bank[client["Bank"]] += confirmed
            restricted += pledged
            if pledged:
                self.findings.correct(
                    "Pledged cash is shown as free", "1090", account, pledged - self.plan.balances["1090"]
                )
        insured = self.tests.money("Deposit insurance at each bank")
        uninsured = sum(max(ZERO, balance - insured) for balance in at_bank.values())
        self.paper.form("Disclosures").fill({"Restricted cash": restricted, "Uninsured balances": uninsured})
