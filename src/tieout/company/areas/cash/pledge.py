"""The letter of credit that the reserve account secures."""

from datetime import date

from tieout.company.dates import business_day, last_business_day, plus_days
from tieout.company.documents import Document, Filing
from tieout.company.draws import Draw
from tieout.company.money import Cents, rounded


def letter_of_credit(pledged_cash: Cents, year_end: date, draw: Draw) -> list[tuple[date, Cents]]:
    """Each amount that the standby letter of credit has been set to, and from when.

    The pledge is 125% of it.
    """
    face, days = pledged_cash * 4 // 5, [-draw.integer(200, 330), -draw.integer(15, 150), draw.integer(8, 30)]
    faces = [
        rounded(face * draw.uniform(0.5, 0.85), 5_000),
        face,
        rounded(face * draw.uniform(0.5, 0.85), 5_000),
    ]
    return [
        (business_day(plus_days(year_end, day)), amount) for day, amount in zip(days, faces, strict=True)
    ] * bool(face)


def pledge_documents(
    filing: Filing, letter_of_credit: list[tuple[date, Cents]], second_bank: str
) -> list[Document]:
    """The pledge, and each later change to the letter of credit that it secures."""
    place = "third_party/banks"
    return [
        filing.file("pledge_agreement", place, "Pledge agreement", second_bank, day)
        for day, _ in letter_of_credit[:1]
    ] + [
        filing.file(
            "credit_advice",
            place,
            "Letter of credit advice",
            second_bank,
            last_business_day(day, 12),
            str(number),
        )
        for number, (day, _) in enumerate(letter_of_credit[1:], 1)
    ]
