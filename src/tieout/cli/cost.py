"""`tieout cost`."""

from typing import Annotated

import typer

from tieout.cli.logs import Logs, loading, name_skipped
from tieout.cli.options import Content, print_table

app = typer.Typer()


@app.command()
def cost(
    logs: Logs,
    content: Content = None,
    epochs: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Attempts at each task of the forecast. By default, the exam's."
        ),
    ] = None,
) -> None:
    """Show each run's tokens and dollars, the judge's aside, and forecast the full exam from it."""
    with loading():
        from tieout.harness.cost import Prices
        from tieout.reports.forecast import forecast
        from tieout.reports.runs import read_logs
        from tieout.reports.standing import spend
        from tieout.reports.wording import counted, dollars, listed

        found, prices = read_logs(logs), Prices.load(content)
    name_skipped(found.skipped)
    rows, forecasts = [], []
    for run in found.runs:
        spent = spend(run, prices)
        figures = [f"{spent.tokens:,}", dollars(spent.dollars), dollars(spent.dollars_per_attempt)]
        rows.append([run.label, run.record.benchmark, f"{len(run.attempts)} of {run.planned}", *figures])
        if not (full := forecast(run, prices, epochs)) or not full.tokens.likely:
            continue
        price = "an unknown price; give one in leaderboard/prices.yaml"
        if full.dollars:
            likely, low, high = map(dollars, full.dollars)
            price = f"about {likely}" + f" ({low} to {high}, at the cheapest and dearest seen)" * (
                low != high
            )
        forecasts.append(
            f"{run.label}, {run.record.benchmark}: the full exam of {full.tasks} × {full.epochs} attempts "
            f"would take about {full.tokens.likely:,.0f} tokens, at {price}.\n"
            f"  That is from {counted(len(run.attempts), 'attempt')}."
            + (f" Not tried, and priced like the rest: {listed(full.untried)}." if full.untried else "")
        )
    print_table(["Model", "Benchmark", "Attempts scored", "Tokens", "Cost", "For one attempt"], rows)
    for each in forecasts:
        print(f"\n{each}")
