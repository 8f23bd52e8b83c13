"""The records as their documents tell them. Evidence is made from these tables, and the exports are not."""

from tieout.company.facts import fact
from tieout.company.field.cases import Edit, amended
from tieout.company.field.records.placing import Assignment, Placement, Timesheet


@fact
def assignments(booked_assignments: list[Assignment], truth: tuple[Edit, ...]) -> list[Assignment]:
    """Who works for which customer, at what rates."""
    return amended(booked_assignments, truth)


@fact
def timesheets(booked_timesheets: list[Timesheet], truth: tuple[Edit, ...]) -> list[Timesheet]:
    """Each week of each assignment."""
    return amended(booked_timesheets, truth)


@fact
def placements(booked_placements: list[Placement], truth: tuple[Edit, ...]) -> list[Placement]:
    """Candidates whom customers hired."""
    return amended(booked_placements, truth)
