"""Month ends and the days on which US banks are open."""

from calendar import MONDAY, SATURDAY, SUNDAY, THURSDAY, monthrange
from datetime import date, timedelta
from functools import cache

from dateutil.relativedelta import relativedelta, weekday


def plus_days(day: date, days: int) -> date:
    return day + timedelta(days)


def month_end(day: date, months_later: int = 0) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])


def months_between(earlier: date, later: date) -> int:
    return (later.year - earlier.year) * 12 + later.month - earlier.month


def month_ends(first: date, last: date) -> list[date]:
    """The end of each month from that of `first` to that of `last`."""
    return [month_end(first, months) for months in range(months_between(first, last) + 1)]


def each_day(first: date, last: date) -> list[date]:
    return [plus_days(first, days) for days in range((last - first).days + 1)]


@cache
def bank_holidays(year: int) -> dict[date, str]:
    """The Federal Reserve's rules, stated here so that no library's update can change an engagement."""

    def nth(month: int, day_of_week: int, count: int) -> date:
        return date(year, month, 1 if count > 0 else 31) + relativedelta(weekday=weekday(day_of_week, count))

    holidays = {
        date(year, 1, 1): "New Year's Day",
        nth(1, MONDAY, 3): "Martin Luther King Jr. Day",
        nth(2, MONDAY, 3): "Presidents' Day",
        nth(5, MONDAY, -1): "Memorial Day",
        date(year, 7, 4): "Independence Day",
        nth(9, MONDAY, 1): "Labor Day",
        nth(10, MONDAY, 2): "Columbus Day",
        date(year, 11, 11): "Veterans Day",
        nth(11, THURSDAY, 4): "Thanksgiving Day",
        date(year, 12, 25): "Christmas Day",
    }
    if year > 2021:
        holidays[date(year, 6, 19)] = "Juneteenth"
    # A Sunday holiday is kept on Monday. Banks stay open on the Friday before a Saturday one.
    return {
        (plus_days(day, 1) if day.weekday() == SUNDAY else day): name
        for day, name in sorted(holidays.items())
    }


def is_business_day(day: date) -> bool:
    return day.weekday() < SATURDAY and day not in bank_holidays(day.year)


def business_day(day: date, later: int = 0) -> date:
    """The first business day on or after `day`, then `later` business days on."""
    while not is_business_day(day) or (later := later - 1) >= 0:
        day = plus_days(day, 1)
    return day


def last_business_day(day: date, earlier: int = 0) -> date:
    """The last business day on or before `day`, then `earlier` business days back."""
    while not is_business_day(day) or (earlier := earlier - 1) >= 0:
        day = plus_days(day, -1)
    return day


def next_weekday(day: date, day_of_week: int) -> date:
    """The first such day of the week on or after `day`."""
    return plus_days(day, (day_of_week - day.weekday()) % 7)


def weekdays_between(first: date, last: date) -> int:
    """Mondays to Fridays, both ends included."""
    return sum(day.weekday() < SATURDAY for day in each_day(first, last))
