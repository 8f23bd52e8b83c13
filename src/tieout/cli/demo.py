"""`tieout demo`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from tieout.cli.options import print_table
from tieout.errors import InputError, TieoutError

app = typer.Typer()
_ENGAGEMENT = "manufacturing-1"
_FIELD = {"tasks": "field-purchases", "engagements": "staffing-4"}
_RUNS = (
    *(
        ("workpapers", name, {"engagements": _ENGAGEMENT})
        for name in ("reference", "hasty", "trusting", "blank")
    ),
    *(("field", name, _FIELD) for name in ("reference", "shotgun")),
)
_MARK = ".tieout-demo"


@app.command()
def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the logs and the two pages.")] = Path(
        "tieout-demo"
    ),
) -> None:
    """Run scripted auditors through both exams, grade them and build both pages. No API key or Docker."""
    _clear(out)
    print(f"1/4 Simulating {_ENGAGEMENT}: its ledger, its binder and its keys", flush=True)
    from inspect_ai import eval as inspect_eval

    from tieout import engagements
    from tieout.content import BUILT_IN
    from tieout.reports import wording
    from tieout.reports.graded_work import GradedWork
    from tieout.reports.handout import write_handout
    from tieout.reports.publishing import publish

    engagement = engagements.resolve(_ENGAGEMENT, BUILT_IN)
    print(f"    {engagement.summary['client']}, {len(engagement.files)} documents")
    print("2/4 Running scripted auditors through the agent loop", flush=True)
    for exam, auditor, arguments in _RUNS:
        where = f" in the field, on {arguments['engagements']}" if exam == "field" else ""
        print(f"    scripted/{auditor}{where}", flush=True)
        (log,) = inspect_eval(
            f"tieout/{exam}",
            model=f"scripted/{auditor}",
            task_args=arguments | {"sandbox": "local", "content": str(BUILT_IN)},
            epochs=1,
            log_dir=str(out / "logs" / "scripted"),
            display="none",
            ctl_server=False,
        )
        if log.status != "success":
            error = next((sample.error for sample in log.samples or [] if sample.error), log.error)
            raise TieoutError(f"scripted/{auditor} did not finish: {error.message if error else log.status}")
    print("3/4 Ranking them", flush=True)
    board = publish(out / "logs", out / "leaderboard", BUILT_IN)
    print("4/4 Laying out their graded work for review\n", flush=True)
    page = write_handout(GradedWork(out / "logs", BUILT_IN), out / "review")
    print_table(
        ["Exam", "Auditor", "Tasks", "Strict pass", "Partial credit"],
        [
            (t.title, r.name, r.tasks, wording.percent(r.strict), wording.percent(r.partial))
            for t in board.tables
            for r in t.rows
        ],
    )
    for run in board.unranked:
        print(f"{run.name}: {run.reason}")
    print(f"\nLeaderboard: {(out / 'leaderboard' / 'index.html').resolve()}\nReview page: {page.resolve()}")
    print(f"To keep decisions beside the logs: tieout review {out / 'logs'}")


def _clear(out: Path) -> None:
    """Drop an earlier demo's logs, so that each auditor is ranked once. Nothing else is ever deleted."""
    mark = out / _MARK
    if not mark.is_file() and any((out / name).exists() for name in ("logs", "leaderboard", "review")):
        raise InputError(f"{out} holds logs or pages that the demo did not write. Name another with --out.")
    out.mkdir(parents=True, exist_ok=True)
    mark.touch()
    shutil.rmtree(out / "logs" / "scripted", ignore_errors=True)
