"""A run's headline figures, for any number of epochs."""

from collections import defaultdict
from collections.abc import Mapping
from typing import cast

from inspect_ai.scorer import Metric, SampleScore, metric

from tieout.harness.planned import PLANNED


@metric(scores="unreduced")
def reliability() -> Metric:
    """Each of an exam's scores over tasks, with pass@k and pass^k at k = 1, 2, 4, ... and the epochs.

    Inspect leaves out a sample that errored, which could only flatter pass^k. So while a planned attempt
    is unscored or a check ungraded, those are counted instead, and pass@k and pass^k are withheld.
    """

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        from tieout.harness.statistics import Tally, mean, pass_at_k, pass_hat_k

        by_task: dict[object, list[Mapping[str, float]]] = defaultdict(list)
        for each in scores:
            by_task[each.sample_id].append(cast(Mapping[str, float], each.score.value))
        if not by_task:
            return {}
        every = [value for values in by_task.values() for value in values]
        figures = {
            name: mean([mean([value[name] for value in values]) for values in by_task.values()])
            for name in every[0]
            if all(name in value for value in every)
        }
        tallies = [Tally(len(values), sum(v["strict"] == 1 for v in values)) for values in by_task.values()]
        epochs = max(tally.attempts for tally in tallies)
        planned = max((each.sample_metadata or {}).get(PLANNED) or 0 for each in scores)
        gaps = {
            "unscored": max(planned, epochs * len(tallies)) - len(scores),
            "ungraded": sum(_ungraded(each) for each in scores),
        }
        if any(gaps.values()):
            return figures | {name: count for name, count in gaps.items() if count}
        for name, chance in (("pass@", pass_at_k), ("pass^", pass_hat_k)):
            for k in sorted({epochs, *(2**power for power in range(epochs.bit_length()))}):
                figures[f"{name}{k}"] = cast(float, chance(tallies, k))
        return figures

    return compute


def _ungraded(sample: SampleScore) -> int:
    entries = (sample.score.metadata or {}).values()
    return sum(isinstance(entry, dict) and entry.get("status") == "ungraded" for entry in entries)
