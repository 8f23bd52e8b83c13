"""Recalculate the formulas that answers depend on. A stored result is never used."""

from tieout.grading.formulas.calculator import Calculator
from tieout.grading.formulas.work import Place

__all__ = ["Calculator", "Place"]
