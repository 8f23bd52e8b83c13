"""The records as their documents tell them. Evidence is made from these tables, and the exports are not."""

from tieout.company.facts import fact
from tieout.company.field.cases import Edit, amended
from tieout.company.field.records.making import Delivery, Haul, Job, Material, Part, Shipment, Standard, Tag


@fact
def parts(part_list: list[Part], truth: tuple[Edit, ...]) -> list[Part]:
    """What the company makes."""
    return amended(part_list, truth)


@fact
def metals(materials: list[Material], truth: tuple[Edit, ...]) -> list[Material]:
    """What it makes them of."""
    return amended(materials, truth)


@fact
def standards(booked_standards: list[Standard], truth: tuple[Edit, ...]) -> list[Standard]:
    """Each part's cost in the closing stock."""
    return amended(booked_standards, truth)


@fact
def shipments(booked_shipments: list[Shipment], truth: tuple[Edit, ...]) -> list[Shipment]:
    """Each order, with its load and its invoice."""
    return amended(booked_shipments, truth)


@fact
def jobs(booked_jobs: list[Job], truth: tuple[Edit, ...]) -> list[Job]:
    """Production orders."""
    return amended(booked_jobs, truth)


@fact
def deliveries(booked_deliveries: list[Delivery], truth: tuple[Edit, ...]) -> list[Delivery]:
    """Metal received."""
    return amended(booked_deliveries, truth)


@fact
def hauls(booked_hauls: list[Haul], truth: tuple[Edit, ...]) -> list[Haul]:
    """Scrap sold."""
    return amended(booked_hauls, truth)


@fact
def count_tags(booked_tags: list[Tag], truth: tuple[Edit, ...]) -> list[Tag]:
    """The year-end count."""
    return amended(booked_tags, truth)
