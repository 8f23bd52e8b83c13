"""The audited year, and the months around it that are simulated."""

from calendar import SUNDAY
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.company.dates import each_day, is_business_day, month_end, next_weekday, weekdays_between
from tieout.company.draws import Draw


class Year:
    def __init__(self, end: date, activity: Mapping[date, float]) -> None:
        self.end, self.prior_end = end, month_end(end, -12)
        self.start = self.month(0)
        self.first_day = self.month(-3)
        """Trading is simulated from here, so that the year opens with real unpaid invoices."""
        self.horizon = month_end(end, 2)
        self.ends = (self.prior_end, end)
        self.month_ends = [month_end(self.start, later) for later in range(12)]
        first = next_weekday(self.first_day, SUNDAY)
        self.weeks = [first + timedelta(days) for days in range(0, (self.horizon - first).days + 1, 7)]
        """The Sunday that ends each."""
        self._activity = activity
        self._open = [
            (self.busy(last), [day for day in each_day(last.replace(day=1), last) if is_business_day(day)])
            for last in (month_end(self.start, later) for later in range(-3, 17))
        ]

    def month(self, later: int) -> date:
        """The first day of a month, counted from the year's first."""
        return month_end(self.prior_end, later) + timedelta(1)

    def holds(self, day: date) -> bool:
        return self.start <= day <= self.end

    def busy(self, day: date) -> float:
        """The season's level of trade. The year averages 1."""
        return self._activity[min(max(month_end(day), month_end(self.first_day)), self.horizon)]

    def days(self, a_year: float, draw: Draw, months_after: int = 2) -> Iterator[date]:
        """Business days in order, about so many to a year, and more of them in a busy season."""
        for busy, open_days in self._open[: 15 + months_after]:
            count = int(a_year / 12 * busy * draw.uniform(0.75, 1.25) + draw.uniform(0, 1))
            yield from sorted(draw.choice(open_days) for _ in range(count))

    def straddled(self, week_end: date) -> "Straddle | None":
        """Where a week runs over a year end, how much of its work was done by then."""
        monday = week_end - timedelta(6)
        for end in self.ends:
            if monday <= end < week_end:
                return Straddle(end, weekdays_between(monday, end) / 5)
        return None


@dataclass(frozen=True, slots=True)
class Straddle:
    year_end: date
    share: float
