"""How much of a manual entry an outsider's reply bears out."""

import datetime as dt
import re
from decimal import Decimal

from . import figures
from .figures import ZERO
from .reading import Reading


def supported(reply: Reading, voucher: Reading, year_end: dt.date) -> Decimal:
    if reply.saying("the jobs"):
        owed = [
            job.money("Fee")
            for job in reply.table()
            if job.date("Finished") <= year_end
            and not re.search("own affairs|withdrew", reply.saying(f"job {job['Job']}"))
        ]
    elif terms := reply.saying("If we cancel"):
        notice, (rate,) = figures.numbers(terms)[0], figures.percents(terms)
        owed = [
            booking.money("Value") * rate
            for booking in reply.table()
            if (cancelled := booking.date("Cancelled")) <= year_end
            and (booking.date("Was to start") - cancelled).days < notice
            and not re.search("by the company|agreed", reply.saying(f"booking {booking['Booking']}"))
        ]
    elif terms := reply.saying("assessed loss"):
        owed = [
            item.money("Assessed") - figures.amounts(terms)[0]
            for item in reply.table()
            if re.search(r"accepted it(\.| on [^.]*\.)$", reply.saying(f"Item {item['Item']}:"))
        ]
    else:
        owed = [
            claim.money("Reserve") - _still_to_pay(reply.saying(f"Claim {claim['Claim']}:"))
            for claim in voucher.table("Claim")
        ]
    return figures.cents(sum(owed, ZERO))


def _still_to_pay(history: str) -> Decimal:
    return ZERO if re.search("for good|aside", history) else figures.amounts(history)[-1]
