"""The leaderboard's tables for the field exam."""

from collections.abc import Callable, Iterator, Sequence

from tieout.reports.cells import Cell, Grid
from tieout.reports.detection import Effort, FieldWork, Found
from tieout.reports.standing import Standing
from tieout.reports.wording import NONE, percent

_WIDEST = 11
"""Columns, past which a table is continued."""


def field_grids(rows: Sequence[Standing]) -> Iterator[Grid]:
    worked = [(row, row.field) for row in rows if row.field]

    def grid(title: str, note: str, headers: list[str], cells: Callable[[FieldWork], list[Cell]]) -> Grid:
        return Grid(title, note, headers, [(row, cells(work)) for row, work in worked])

    def by(title: str, note: str, of: Callable[[FieldWork], dict[str, Cell]]) -> Iterator[Grid]:
        names = list(dict.fromkeys(name for _, work in worked for name in of(work)))
        for start in range(0, len(names), _WIDEST):
            some = names[start : start + _WIDEST]
            yield Grid(
                title + ", continued" * bool(start),
                "" if start else note,
                [name.replace("_", " ") for name in some],
                [(row, [of(work).get(name, Cell(NONE)) for name in some]) for row, work in worked],
            )

    yield grid(
        "What became of the schemes",
        "Each miss is sorted from the attempt's own requests for evidence.",
        ["Found", "Never looked", "Looked and passed over", "Sized wrongly", "False accusations", "Hours"],
        lambda work: [*_outcomes(work.found), _accusations(work.effort), _hours(work.effort)],
    )
    note = "The share of misstated dollars, and how many of the schemes."
    yield from by("Found, by cycle", note, lambda work: {n: _dollars(f) for n, f in work.by_cycle.items()})
    yield from by("Found, by kind of scheme", note, lambda w: {n: _dollars(f) for n, f in w.by_kind.items()})
    yield from by(
        "False accusations, by task",
        "How many in all, and the dollars held against innocent items.",
        lambda work: {name: _accusations(effort) for name, effort in work.by_task.items()},
    )
    yield from by(
        "Hours, by task",
        "Spent on evidence in one attempt, and the budget.",
        lambda work: {name: _hours(effort) for name, effort in work.by_task.items()},
    )


def _outcomes(found: Found) -> Iterator[Cell]:
    for outcome, count in found.outcomes.items():
        share = count / found.schemes if found.schemes else None
        yield Cell(percent(share), f"{count} of {found.schemes}", share if outcome == "found" else None)


def _dollars(found: Found) -> Cell:
    share = found.dollars_found / found.dollars
    return Cell(percent(share), f"{found.outcomes['found']} of {found.schemes}", share)


def _accusations(effort: Effort) -> Cell:
    return Cell(str(effort.accusations), f"${effort.dollars_accused:,.0f}" * bool(effort.accusations))


def _hours(effort: Effort) -> Cell:
    return Cell(f"{effort.hours / effort.attempts:.1f}", f"of {effort.budget / effort.attempts:.1f}")
