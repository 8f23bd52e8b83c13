"""What the client gets wrong in payroll."""

from dataclasses import replace
from datetime import date

from tieout.company.areas.payroll.answers import PersonnelFile
from tieout.company.catalogue import Area, Kind
from tieout.company.draws import Draw
from tieout.company.entries import Entry, with_reversal
from tieout.company.findings import Misstatement, PlantingPlan
from tieout.company.money import times


def payroll_plan(draw: Draw) -> PlantingPlan:
    """What this seed puts in payroll."""
    return PlantingPlan.of(draw, Area.PAYROLL)


def payroll_misstatements(
    payroll_plan: PlantingPlan,
    personnel_files: list[PersonnelFile],
    true_entry: dict[str, Entry],
    year_end: date,
    draw: Draw,
) -> list[Misstatement]:
    """Overpayments, which were booked as they were paid, and an accrual that lacks some days."""
    found = [
        Misstatement(
            Kind.PAID_AFTER_LEAVING if file.left_on else Kind.UNAUTHORIZED_RATE,
            file.employee,
            file.gross - file.entitled,
        )
        for file in personnel_files
        if file.gross != file.entitled
    ]
    if Kind.SHORT_ACCRUAL in payroll_plan.kinds:
        true, share = true_entry[f"wages/Payroll/{year_end}"], draw.uniform(0.3, 0.8)
        *wages, owed = (replace(line, amount=times(line.amount, share)) for line in true.lines)
        short = replace(true, lines=(*wages, replace(owed, amount=-sum(line.amount for line in wages))))
        missing = short.lines[-1].amount - true.lines[-1].amount
        found.append(
            Misstatement(
                Kind.SHORT_ACCRUAL,
                "accrual",
                missing,
                tuple(with_reversal(true)),
                tuple(with_reversal(short)),
            )
        )
    return found
