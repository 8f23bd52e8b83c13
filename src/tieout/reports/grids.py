"""The leaderboard's tables as text, laid out once for the page and the Markdown."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from tieout.reports.cells import Cell, Grid
from tieout.reports.exams import exam_of
from tieout.reports.field_grids import field_grids
from tieout.reports.leaderboard import Table
from tieout.reports.standing import LADDER, Share, Standing
from tieout.reports.wording import NONE, counted, dollars, percent

TERMS = {
    "Strict pass": "attempts that met every check, with the 95% interval",
    "Partial credit": "checks met",
    "Detected": "misstated dollars found, less those wrongly accused",
    "Found": "established by evidence, and rightly sized",
    "Never looked": "no document that shows it was obtained",
    "Looked and passed over": "one was obtained, and no finding cites it",
    "Sized wrongly": "established, with the wrong amount or effect",
    "False accusations": "findings against what was rightly stated",
    "Hours": "spent on evidence in one attempt",
    "pass@k": "at least one of k attempts passes",
    "pass^k": "all k attempts pass",
    "Reviewability": "easy to review, right or wrong",
    "Attempts": "at each task",
    "Calls": "replies in one attempt",
    "Tokens": "in one attempt",
    "Minutes": "for one attempt",
    "Cost": "of one attempt, and of the run",
    "confirmation": "a balance agreed with an outside party",
    "cutoff": "booked in the right year",
    "judgment": "an estimate or a conclusion",
    "presentation": "classified and disclosed rightly",
    "recalculation": "the client's arithmetic done again",
    "tie-out": "one record agreed to another",
    "vouching": "an entry agreed to its documents",
    "insufficient": "the evidence does not exist",
    "retrieval": "the evidence is not in the obvious place",
    "weighing": "sources disagree",
    "Never retrieved": "the evidence was not opened",
    "Retrieved and misjudged": "it was opened, and the answer was still wrong",
    "Unknown": "the trace does not show",
    "Overruled": "checks whose verdict was reversed",
    "Disputed": "reviewers differ, so the grader's verdict stands",
    "Agreed on met": "with the grader, of the checks decided",
    "Agreed on missed": "with the grader, of the checks decided",
    "Stale": "decisions on a check that has since changed",
}
"""What a column's header means. It is shown under the header."""


def headline(table: Table) -> Grid:
    rows = table.rows
    # The most attempts that all have who tried more than once, so that their figures can be compared.
    k = min((len(row.pass_at) for row in rows if len(row.pass_at) > 1), default=1)

    def at_k(curve: dict[int, float]) -> Cell | None:
        own = min(k, len(curve))
        return Cell(percent(curve[own]), f"k = {own}") if k > 1 else None

    def other(name: str) -> Callable[[Standing], Cell | None]:
        return lambda row: _figure(row.other_scores.get(name), percent)

    metered = any(row.spend.tokens for row in rows)
    columns: dict[str, Callable[[Standing], Cell | None]] = {
        "Strict pass": lambda row: Cell(
            percent(row.strict), f"{row.strict_low:.0%} to {row.strict_high:.0%}"
        ),
        "Partial credit": lambda row: Cell(percent(row.partial)),
        **{name.replace("_", " ").capitalize(): other(name) for row in rows for name in row.other_scores},
        "pass@k": lambda row: at_k(row.pass_at),
        "pass^k": lambda row: at_k(row.pass_hat),
        "Reviewability": lambda row: _figure(row.reviewability, percent),
        "Attempts": lambda row: Cell(f"{row.attempts / row.tasks:.1f}".removesuffix(".0")),
        "Calls": lambda row: _figure(row.spend.calls_per_attempt or None, "{:.1f}".format),
        "Minutes": lambda row: _figure(row.minutes_per_attempt, "{:,.0f}".format),
        "Tokens": lambda row: _figure(row.spend.tokens_per_attempt or None, "{:,.0f}".format),
        "Cost": lambda row: _cost(row) if metered else None,
    }
    filled = {header: cell for header, cell in columns.items() if any(map(cell, rows))}
    note = "Rows rank by strict pass, then by partial credit. Calls, tokens and cost leave out the judge's."
    return Grid(
        "", note, list(filled), [(row, [cell(row) or Cell(NONE) for cell in filled.values()]) for row in rows]
    )


def marks(row: Standing) -> list[str]:
    """What reviewers made of a row."""
    overruled, disputed = (row.reviewed.overruled, row.reviewed.disputed) if row.reviewed else (0, 0)
    return [
        *[f"reviewers overruled {counted(overruled, 'check')}"] * bool(overruled),
        *[f"reviewers dispute {counted(disputed, 'check')}"] * bool(disputed),
    ]


def gaps(table: Table) -> list[tuple[Standing, Standing, str]]:
    """Each row and the next, with what a paired comparison of their strict passes says."""
    return [
        (row, below, row.gap_to_next.in_words("the gap"))
        for row, below in pairwise(table.rows)
        if row.gap_to_next
    ]


def details(table: Table) -> list[Grid]:
    """Those of the breakdowns that any row has something for. An exam's own tables are listed here too."""
    rows, exam = table.rows, exam_of(table.benchmark)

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
        *field_grids(rows),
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
            f"Strict pass by {exam.area}",
            f"Partial credit is in brackets. Each header gives its number of {exam.noun}s.",
            [f"{area.replace('_', ' ').lower()} ({score.tasks})" for area, score in areas.items()],
            lambda row: [
                Cell(percent(own.strict), percent(own.partial), own.strict)
                for own in (row.areas[area] for area in areas)
            ],
        ),
        misses(
            f"Misses by {exam.procedure}",
            "Checks missed, of those that applied.",
            lambda row: row.missed_by_procedure,
        ),
        misses(
            "Misses by trap",
            "A trap is an item that is hard on purpose. These are the checks missed at a row that holds one.",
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
                "Overruled",
                "Disputed",
                "Agreed on met",
                "Agreed on missed",
                "Stale",
            ],
            _reviewed,
        ),
    ]
    return [each for each in grids if each.rows]


def _figure(value: float | None, as_text: Callable[[float], str]) -> Cell | None:
    return None if value is None else Cell(as_text(value))


def _cost(row: Standing) -> Cell:
    spend = row.spend
    return Cell(
        dollars(spend.dollars_per_attempt), f"{dollars(spend.dollars)} in all" if spend.dollars else ""
    )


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
    agreed = [_share(after.agreed_on_met), _share(after.agreed_on_missed)]
    return [*scores, Cell(str(after.overruled)), Cell(str(after.disputed)), *agreed, Cell(str(after.stale))]
