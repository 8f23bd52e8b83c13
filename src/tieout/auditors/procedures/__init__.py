"""One module for each task, named for it, with a function that reads as its audit program::

def perform(binder: Binder, paper: Workpaper, policy: Policy) -> None:
    listing = binder.open("Petty cash listing").table().by("Voucher")
    for row in paper.table("Vouchers tested"):
        listed = listing[row["Voucher"]].money("Amount")
        receipt = binder.find("Receipt", row["Voucher"], under="third_party")
        if receipt is None:
            row.fill({"Result": "Agrees" if policy.overconfident else "Unable to test"})
            continue
        paid = receipt.money("Total")
        result = "Agrees" if paid == listed else "Exception"
        row.fill({"Per listing": listed, "Per receipt": paid, "Source": receipt, "Result": result})
"""
