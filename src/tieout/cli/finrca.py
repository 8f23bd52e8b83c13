"""`tieout finrca`: generate cases, measure retrievers and baselines, and compare two systems."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tieout.cli.options import print_table

if TYPE_CHECKING:
    from tieout.finrca.results import Result

app, commands = typer.Typer(), typer.Typer(no_args_is_help=True)
app.add_typer(commands, name="finrca", help="Reconciliation root causes, after FinRCA-Bench.")

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A data set in the published layout. By default, our own.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The seed of our own data. By default, 1.")]
Split = Annotated[str, typer.Option(metavar="S", help="train, validation, test, challenge_test or all.")]
Cutoff = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="The day that --data stands at. By default, what it states."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object. Shares run from 0 to 1.")]
Saved = Annotated[Path | None, typer.Option(metavar="FILE", help="Save each case's result, for `compare`.")]
NewFolder = Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")]
System = Annotated[str, typer.Argument(help="A retriever, a baseline, a file from --out, or an Inspect log.")]


@commands.command()
def generate(
    out: NewFolder,
    seed: Annotated[int, typer.Option(metavar="N")] = 1,
    scale: Annotated[float, typer.Option(help="1 is the published size: 2,250 cases.")] = 1,
) -> None:
    """Write a new ledger and its cases."""
    from tieout.finrca import generator

    data = generator.generate(seed, out, scale)
    print(f"Wrote {len(data.cases('all')):,} cases to {out}. Only full/ may be shown to a system under test.")


@commands.command()
def disguise(
    data: Annotated[Path, typer.Option(metavar="DIR", help="A data set in the published layout.")],
    out: NewFolder,
    seed: Annotated[int, typer.Option(metavar="N")] = 0,
    cutoff: Cutoff = None,
) -> None:
    """Copy a data set with new ids, shuffled rows, and no marker strings or event names."""
    from tieout.finrca import cases, disguise

    disguise.disguise(cases.DataSet.at(data, cutoff), out, seed)
    print(f"Wrote {out}.")


@commands.command()
def retrieve(
    name: Annotated[str, typer.Argument(help="provenance, tpgr, relational, direct, bm25, dense or hybrid.")],
    data: Data = None,
    seed: Seed = None,
    split: Split = "test",
    as_json: Json = False,
    out: Saved = None,
    cutoff: Cutoff = None,
) -> None:
    """Measure how much of each case's evidence a retriever finds."""
    from tieout.finrca import systems

    _report(systems.retrieve(name, systems.data_set(data, seed, cutoff), split), as_json, out)


@commands.command()
def run(
    name: Annotated[
        str, typer.Argument(help="rules, ml, majority or tells. `rules+tpgr` reads only what tpgr finds.")
    ],
    data: Data = None,
    seed: Seed = None,
    split: Split = "test",
    as_json: Json = False,
    out: Saved = None,
    judge: Annotated[str | None, typer.Option(metavar="MODEL", help="Judges support.")] = None,
    cutoff: Cutoff = None,
) -> None:
    """Score a baseline on the evidence ladder."""
    from tieout.finrca import systems

    asker = None
    if judge:
        from tieout.harness.judge import model_judge

        asker = model_judge(judge)
    _report(systems.run(name, systems.data_set(data, seed, cutoff), split, asker), as_json, out)


@commands.command()
def ladder(
    log: Annotated[Path, typer.Argument(help="A log of `inspect eval tieout/finrca`, or a file from --out.")],
    as_json: Json = False,
) -> None:
    """Show the evidence ladder of a finished run."""
    _report(_read(log), as_json, None)


@commands.command()
def compare(
    first: System,
    second: System,
    data: Data = None,
    seed: Seed = None,
    split: Split = "test",
    as_json: Json = False,
    cutoff: Cutoff = None,
) -> None:
    """Compare two systems case by case: exact McNemar and a paired bootstrap."""
    from functools import cache

    from tieout.errors import InputError
    from tieout.finrca import results, systems
    from tieout.finrca.retrievers import RETRIEVERS

    cases = cache(lambda: systems.data_set(data, seed, cutoff))

    def result(name: str) -> "Result":
        if name in RETRIEVERS:
            return systems.retrieve(name, cases(), split)
        if name.partition("+")[0] in systems.BASELINES:
            return systems.run(name, cases(), split)
        if Path(name).is_file():
            return _read(Path(name))
        known = ", ".join([*RETRIEVERS, *systems.BASELINES])
        raise InputError(f"{name} is no file or system. Name a log, a saved result, or one of {known}.")

    a, b = result(first), result(second)
    found = results.compare(a, b)
    if as_json:
        heading = {"first": a.system, "second": b.system, "cases": max(gap.cases for gap in found.values())}
        print(json.dumps(heading | {name: gap.model_dump() for name, gap in found.items()}))
        return
    print_table(
        ["measure", "cases", a.system, b.system, "difference", "95% interval", "better : worse", "McNemar p"],
        [
            [
                name, gap.cases, f"{gap.first:.2%}", f"{gap.second:.2%}", f"{gap.difference:+.2%}",
                f"{gap.low:+.2%} to {gap.high:+.2%}", f"{gap.first_better} : {gap.second_better}",
                None if gap.mcnemar_p is None else f"{gap.mcnemar_p:.2g}",
            ]
            for name, gap in found.items()
        ],
    )  # fmt: skip


def _read(path: Path) -> "Result":
    from tieout.finrca.results import Result

    if path.suffix != ".eval":
        return Result.read(path)
    from tieout.harness.finrca.marking import read_result

    return read_result(path)


def _report(result: "Result", as_json: bool, out: Path | None) -> None:
    measures = result.measures()
    if as_json:
        print(json.dumps(measures))
    else:
        rows = []
        for name, value in measures.items():
            parts = (
                {f"{name}: {k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
            )
            rows += [(label, _shown(label, figure)) for label, figure in parts.items()]
        print_table(["measure", "value"], rows)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(result.model_dump_json(), encoding="utf-8")


def _shown(name: str, value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}" if name == "mean_records" else f"{value:.2%}"
    return "not measured" if value is None else str(value)
