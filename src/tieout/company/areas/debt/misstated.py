"""What the client gets wrong in its interest and its current portion."""

from dataclasses import replace
from datetime import date

from tieout.company.catalogue import Area, Kind
from tieout.company.cycles.borrowing import Loan
from tieout.company.draws import Draw
from tieout.company.entries import Entry, with_reversal
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import times


def debt_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in debt."""
    return PlantingPlan.of(draw, Area.DEBT)


def _scaled(posted: Entry, factor: float) -> Entry:
    return replace(
        posted, lines=tuple(replace(line, amount=times(line.amount, factor)) for line in posted.lines)
    )


def interest_misstatements(
    debt_plan: PlantingPlan,
    loans: list[Loan],
    revolver_number: str,
    true_entries: list[Entry],
    year_start: date,
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """The term loan accrues on a 365-day year, or another loan's last month is not accrued."""

    def accruals(loan: str) -> tuple[Entry, ...]:
        return tuple(
            e
            for e in true_entries
            if e.ref.startswith(f"interest/{loan}/") and year_start <= e.dated <= year_end
        )

    found = []
    for loan in debt_plan.pick(Kind.WRONG_DAY_COUNT, draw, [loans[0].number]):
        short = tuple(_scaled(posted, 360 / 365) for posted in accruals(loan))
        amount = sum(e.lines[0].amount for e in accruals(loan)) - sum(e.lines[0].amount for e in short)
        found.append(Misstatement(Kind.WRONG_DAY_COUNT, loan, amount, accruals(loan), short))
    last = {
        loan: e for loan in (loans[1].number, revolver_number) for e in accruals(loan) if e.dated == year_end
    }
    for loan in debt_plan.pick(Kind.MISSED_ACCRUAL, draw, last):
        found.append(Misstatement(Kind.MISSED_ACCRUAL, loan, last[loan].lines[0].amount, (last[loan],)))
    return found


def current_portion_misstatements(
    debt_plan: PlantingPlan, loans: list[Loan], true_entry: dict[str, Entry], year_end: date, draw: Draw
) -> list[Misstatement]:
    """Fewer than twelve installments are shown as current."""
    found = []
    for loan in debt_plan.pick(Kind.SHORT_CURRENT_PORTION, draw, loans):
        true = true_entry[f"current/{loan.number}/{year_end}"]
        short = _scaled(true, draw.integer(7, 11) / 12)
        amount = true.lines[0].amount - short.lines[0].amount
        found.append(
            Misstatement(
                Kind.SHORT_CURRENT_PORTION,
                loan.number,
                amount,
                tuple(with_reversal(true)),
                tuple(with_reversal(short)),
            )
        )
    return found
