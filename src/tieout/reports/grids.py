"""The leaderboard's tables as text, laid out once for the page and the Markdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tieout.reports.leaderboard import Table
from tieout.reports.standing import LADDER, Share, Standing

NONE = "–"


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


def percent(share: float | None) -> str:
    """Nothing short of all or none is rounded to it."""
    if share is None:
        return NONE
    return f"{min(max(share, 0.001), 0.999):.1%}" if 1e-9 < share < 1 - 1e-9 else f"{share:.0%}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown"
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


def headline(table: Table) -> Grid:
    k = max(len(row.pass_hat) for row in table.rows)
    reviewable = any(row.reviewability is not None for row in table.rows)
    headers = [
        "Strict pass (95% interval)",
        "Partial credit",
        f"pass@{k}",
        f"pass^{k}",
        *["Reviewability"] * reviewable,
    ]

    def cells(row: Standing) -> list[Cell]:
        return [
            Cell(percent(row.strict), f"{row.strict_low:.0%} to {row.strict_high:.0%}"),
            *(Cell(percent(share)) for share in (row.partial, row.pass_at.get(k), row.pass_hat.get(k))),
            *[Cell(percent(row.reviewability))] * reviewable,
            Cell(f"{row.tasks} × {row.attempts // row.tasks}"),
            Cell(f"{row.spend.calls_per_attempt:.1f}"),
            Cell(f"{row.spend.tokens_per_attempt:,.0f}"),
            Cell(dollars(row.spend.dollars_per_attempt)),
            Cell(dollars(row.spend.dollars)),
        ]

    note = (
        "Calls, tokens and cost are the agent's, for one attempt. pass@k is the chance that any of k "
        "attempts passes, and pass^k that all do; a run with fewer than k attempts at a task has neither."
    )
    headers += ["Tasks × attempts", "Calls", "Tokens", "Cost", "Run cost"]
    return Grid("", note, headers, [(row, cells(row)) for row in table.rows])


def too_close(table: Table) -> list[tuple[str, str]]:
    """The neighbours that a paired comparison over tasks cannot tell apart."""
    return [(row.name, below.name) for row, below in pairwise(table.rows) if not row.apart_from_next]


def details(table: Table) -> list[Grid]:
    """Those of the breakdowns that any row has something for."""
    rows = table.rows

    def grid(
        title: str,
        note: str,
        headers: Sequence[str],
        cells: Callable[[Standing], list[Cell]],
        tone: str = "good",
    ) -> Grid:
        return Grid(title, note, list(headers), [(row, found) for row in rows if (found := cells(row))], tone)

    def misses(title: str, note: str, of: Callable[[Standing], dict[str, Share]]) -> Grid:
        names = sorted({name for row in rows for name in of(row)})
        return grid(
            title, note, names, lambda row: [_share(of(row).get(name), True) for name in names], "bad"
        )

    areas, stops = rows[0].areas, sorted({stop for row in rows for stop in row.stops} - {"finished"})
    grids = [
        grid(
            "The evidence ladder",
            "Each rung asks more than the last: the right cause, the records retrieved, the records cited, "
            "and whether a judge finds that they bear it out. Access is measured only for a retriever.",
            list(LADDER.values()),
            lambda row: [Cell(percent(share), shade=share) for share in (row.ladder or {}).values()],
        ),
        grid(
            "Errors found",
            "A false alarm is a review note that disputes work that is right.",
            ["Seeded errors found", "False alarms"],
            _review,
        ),
        grid(
            "Requests to the client",
            "A needless request is vague, repeated, or for a document already in the binder.",
            ["Held-back documents obtained", "Needless", "For what does not exist"],
            _requests,
        ),
        grid(
            "Strict pass by cause" if table.benchmark == "finrca" else "Strict pass by area",
            "The number of tasks is in brackets.",
            [f"{area.replace('_', ' ').lower()} ({score.tasks})" for area, score in areas.items()],
            lambda row: [
                Cell(percent(row.areas[area].strict), shade=row.areas[area].strict) for area in areas
            ],
        ),
        misses(
            "Misses by kind of error" if table.benchmark == "review" else "Misses by procedure",
            "Checks missed, of those that applied.",
            lambda row: row.missed_by_procedure,
        ),
        misses(
            "Misses by trap",
            "Checks missed at a row that holds the trap. Retrieval: the evidence is not in the obvious "
            "place. Weighing: sources disagree. Insufficient: the evidence does not exist.",
            lambda row: row.missed_by_trap,
        ),
        grid(
            "Why checks were missed",
            "Read from the agent's commands: whether it opened the documents that prove the check.",
            ["Never retrieved", "Retrieved and misjudged", "Unknown"],
            _causes,
            "bad",
        ),
        grid(
            "Attempts cut short",
            "Each was graded as it stood.",
            [stop.replace("_", " ") for stop in stops],
            lambda row: [Cell(str(row.stops.get(stop, 0))) for stop in stops],
        ),
        grid(
            "After review",
            "Ranks use the machine's scores. Reviewers choose their checks, so these are no random sample.",
            [
                "Machine strict",
                "Reviewed strict",
                "Machine partial",
                "Reviewed partial",
                "Agreed on met",
                "Agreed on missed",
                "Stale",
            ],
            _reviewed,
        ),
    ]
    return [each for each in grids if each.rows]


def _share(share: Share | None, shaded: bool = False) -> Cell:
    if not share or not share.of:
        return Cell(NONE)
    return Cell(
        percent(share.count / share.of),
        f"{share.count} of {share.of}",
        share.count / share.of if shaded else None,
    )


def _review(row: Standing) -> list[Cell]:
    if not row.review:
        return []
    found = Share(count=row.review["errors_found"], of=row.review["errors_seeded"])
    return [_share(found, True), Cell(str(row.review["false_alarms"]))]


def _requests(row: Standing) -> list[Cell]:
    if not (asked := row.requests):
        return []
    return [
        _share(Share(count=asked.needed, of=asked.held_back), True),
        Cell(str(asked.needless)),
        Cell(str(asked.absent)),
    ]


def _causes(row: Standing) -> list[Cell]:
    missed = sum(row.miss_causes.values())
    return [_share(Share(count=count, of=missed), True) for count in row.miss_causes.values() if missed]


def _reviewed(row: Standing) -> list[Cell]:
    if not (after := row.reviewed):
        return []
    scores = [Cell(percent(share)) for share in (row.strict, after.strict, row.partial, after.partial)]
    return [*scores, _share(after.agreed_on_met), _share(after.agreed_on_missed), Cell(str(after.stale))]
