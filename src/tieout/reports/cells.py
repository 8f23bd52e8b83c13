"""A table of the leaderboard, as text."""

from dataclasses import dataclass

from tieout.reports.standing import Standing


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""
    shade: float | None = None
    """From 0 to 1, for a heat map."""


@dataclass(frozen=True)
class Grid:
    title: str
    note: str
    headers: list[str]
    rows: list[tuple[Standing, list[Cell]]]
    tone: str = "good"
