"""What an outsider reports about a manual entry: items, of which only some bear it out."""

from dataclasses import dataclass
from datetime import date

from tieout.company.areas.journal_risk.answers import Support
from tieout.company.arithmetic import float_sum
from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.draws import Draw
from tieout.company.money import Cents, rounded, share
from tieout.company.vouchers import Matter, Voucher

# For each matter, the circumstances in which an item counts, and those in which it does not.
_CIRCUMSTANCES: dict[Matter, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "fees": (("unbilled", "billed later"), ("next year", "personal", "waived")),
    "cancellation": (("short notice",), ("long notice", "by the company", "next year", "reinstated")),
    "release": (("dismissed", "won", "settled"), ("refiled", "reversed")),
    "recovery": (("accepted", "accepted on appeal"), ("declined", "undecided", "withdrawn")),
}


@dataclass(frozen=True, slots=True)
class Particular:
    voucher: str
    reference: str
    circumstance: str
    amount: Cents
    """What it adds to the entry, if it counts."""
    kept: Cents
    """Of a claim's reserve, what the client did not release."""
    booked: bool
    """Whether the client put it in the entry."""
    dated: date


def particulars(
    voucher_support: list[Support],
    sound_vouchers: list[Voucher],
    unsound_vouchers: list[Voucher],
    year_end: date,
    draw: Draw,
) -> list[Particular]:
    """Those that count add up to what is supported. Every reply also has some that do not."""
    effective = {voucher.number: voucher.entry.dated for voucher in sound_vouchers + unsound_vouchers}
    found = []
    for support in voucher_support:
        counting, idle = _CIRCUMSTANCES[support.matter]
        items = [(counting, part, True) for part in _parts(support.supported, draw.integer(2, 4), draw)]
        items += [
            (idle, part, True) for part in _parts(support.amount - support.supported, 1 if items else 3, draw)
        ]
        for _ in range(max(1, draw.integer(5, 7) - len(items))):
            items.append((idle, share(support.amount, draw.uniform(0.1, 0.6)), False))
        for reference, (circumstances, amount, booked) in zip(
            draw.serials("", 40), draw.shuffled(items), strict=False
        ):
            circumstance = draw.choice(circumstances)
            dated = last_business_day(plus_days(effective[support.voucher], -draw.integer(2, 25)))
            if circumstance == "next year":
                dated = business_day(plus_days(year_end, draw.integer(18, 24)))
            settlement = rounded(amount * draw.uniform(0.1, 0.5), 250)
            kept = settlement if circumstance == "settled" else 0
            found.append(
                Particular(
                    voucher=support.voucher,
                    reference=reference,
                    circumstance=circumstance,
                    amount=amount,
                    kept=kept,
                    booked=booked,
                    dated=dated,
                )
            )
    return found


def _parts(total: Cents, count: int, draw: Draw) -> list[Cents]:
    weights = [draw.uniform(1, 3) for _ in range(count)]
    parts = [share(total, weight / float_sum(weights)) for weight in weights[1:]]
    return [total - sum(parts), *parts] if total else []
