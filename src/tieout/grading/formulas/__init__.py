"""Recalculate the formulas that answers depend on. A stored result is never used."""

from tieout.grading.formulas.calculator import Calculator, Place
from tieout.grading.formulas.office import find_office

__all__ = ["Calculator", "Place", "find_office"]
