"""Amounts and dates within a sentence, in US English whatever the locale."""

from datetime import date

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


def dollars(cents: int) -> str:
    """$1,250 or $1,250.50."""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}${whole:,}" + (f".{part:02}" if part else "")


def long_date(day: date) -> str:
    """December 31, 2025."""
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year}"
