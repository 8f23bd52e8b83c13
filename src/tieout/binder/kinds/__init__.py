"""One public function for each kind of document, named for that kind.

A module's name starts with that of its area. A function words and lays out what the graph has settled: it
draws nothing, and makes up no date or amount.

Its parameters name what it needs: `document`, and any nodes of the graph. A node that only one industry has
takes a default. It returns or yields the blocks of `tieout.binder.paper`, in any file format::

    def vendor_invoice(document: Document, bills: list[Bill], client: str) -> Paper:
        bill = one(bills, number=document.subject)
        return [
            To(client, "Bill to"),
            Fields({"Invoice": bill.number, "Due date": bill.due_on}),
            Table(["Item", "Units", "Amount"], [(bill.item, Number(bill.units), bill.amount)]),
            f"Please pay {dollars(bill.amount)} by {long_date(bill.due_on)}.",
        ]
"""
