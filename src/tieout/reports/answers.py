"""A table's answer in words: who is best, and whether the lead is real."""

from collections.abc import Sequence

from tieout.reports.gaps import Score, gap
from tieout.reports.runs import LoggedRun
from tieout.reports.standing import Standing
from tieout.reports.wording import listed, percent

Entry = tuple[LoggedRun, Standing]


def answer(ranked: Sequence[Entry]) -> list[str]:
    """Sentences, the first of which stands alone. Scripted baselines compete only where no agent has sat."""
    agents = [entry for entry in ranked if not entry[1].scripted]
    (best, first), *rest = agents or ranked
    among = " among the agents" if 0 < len(agents) < len(ranked) else ""
    if not rest:
        interval = f"95% interval {first.strict_low:.0%} to {first.strict_high:.0%}"
        alone = "No other agent" if among else "No other run"
        return [
            f"{first.short_name} passes {percent(first.strict)} of its attempts ({interval}).",
            f"{alone} has sat this exam, so there is no lead to judge.",
        ]
    (runner_up, second), *others = rest
    if first.rank == second.rank:
        level = [row.short_name for _, row in (agents or ranked) if row.rank == first.rank]
        return [
            f"{listed(level)} share first place{among}.",
            f"Each passes {percent(first.strict)} of its attempts, "
            f"with {percent(first.partial)} partial credit.",
            *_clear_of(
                best, [entry for entry in rest if entry[1].rank > first.rank], "strict", first.short_name
            ),
        ]
    score: Score = "strict" if round(first.strict - second.strict, 12) else "partial"
    lead = gap(best, runner_up, score)
    if score == "strict":
        figures = f"It passes {percent(first.strict)} of its attempts, against {percent(second.strict)}"
    else:
        figures = (
            f"Both leaders pass {percent(first.strict)} of their attempts, "
            f"but it earns {percent(first.partial)} partial credit, against {percent(second.partial)}"
        )
    standing = "scores highest" if lead.verdict == "unsettled" else "is best"
    return [
        f"{first.short_name} {standing}{among}.",
        f"{figures} for {second.short_name}.",
        lead.in_words(),
        *(_clear_of(best, others, score, "It") if lead.verdict == "unsettled" else []),
    ]


def _clear_of(best: LoggedRun, others: Sequence[Entry], score: Score, subject: str) -> list[str]:
    leads = [(row.short_name, gap(best, run, score)) for run, row in others]
    return [
        f"{subject} is really ahead of {listed(names)}{where}."
        for verdict, where in (("real", ""), ("real_in_these_areas", " in these areas"))
        if (names := [name for name, lead in leads if lead.verdict == verdict and lead.difference > 0])
    ]
