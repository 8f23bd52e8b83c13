"""Compute the cells that are asked for, each after those that it reads, and within the limits."""

import time
from collections.abc import Iterable

from tieout.grading import limits
from tieout.grading.formulas.arrays import Grid, Needs, Range, cell, first
from tieout.grading.formulas.evaluation import Evaluation
from tieout.grading.formulas.parsing import Tree, parse
from tieout.grading.formulas.work import WORK, Place, Refused, Work, spend
from tieout.grading.workbook import Formula, Value, Workbook


class Calculator:
    def __init__(self, book: Workbook) -> None:
        self._work = Work(book)
        self._seconds = 0.0
        self._waiting: dict[Place, tuple[Tree, list[Range]]] = {}

    def compute(self, places: Iterable[Place]) -> None:
        """These cells get the first call on the work that a workbook is allowed."""
        for place in places:
            self.value(place)

    def value(self, place: Place) -> Value:
        """A formula that gives no answer is a `Fault` whose reason holds the cause and the cure."""
        written, work = place[0].get(place[1], place[2]), self._work
        if not isinstance(written, Formula):
            return written
        if place not in work.results:
            outer, start = WORK.set(work), time.monotonic()
            work.deadline = start + limits.FORMULA_SECONDS - self._seconds
            try:
                self._walk(place)
            finally:
                WORK.reset(outer)
                self._seconds += time.monotonic() - start
        return work.results[place]

    def _walk(self, start: Place) -> None:
        """It keeps its own stack, as a running balance can be thousands of cells deep."""
        stack, begun, results = [start], set(), self._work.results
        while stack:
            if (place := stack[-1]) in results:
                self._waiting.pop(stack.pop(), None)
                continue
            try:
                try:
                    result = self._evaluate(place)
                    results[place] = 0.0 if result is None else result
                except Needs as needs:
                    begun.add(place)
                    if not begun.isdisjoint(needs.places):
                        raise Refused("#CIRCULAR", "is circular. Take its own cell out of it") from None
                    stack += reversed(needs.places)
            except Refused as refused:
                results[place] = refused.fault

    def _evaluate(self, place: Place) -> Value:
        work, formula = self._work, place[0].get(place[1], place[2])
        assert isinstance(formula, Formula)
        left = limits.WORKBOOK_STEPS - work.steps
        small = min(limits.SMALL_FORMULA_STEPS, left + limits.RESERVE_STEPS)
        work.last_step = work.steps + min(limits.FORMULA_STEPS, max(left, small))
        down, right = formula.element or (0, 0)
        anchor = place[0], place[1] - down, place[2] - right
        if anchor == place:
            spend(len(formula.text))
            tree, ranges = self._waiting[place] = self._waiting.get(place) or parse(formula, work.book, place)
            evaluation, arrays = Evaluation(place, ranges), formula.element is not None
            result = evaluation.loaded(evaluation.value(tree, {}, arrays), arrays)
            if arrays:
                work.spills[place] = result if isinstance(result, Grid) else Grid(1, 1, [result])
            return first(result)
        corner = cell(anchor)
        return work.spills[anchor].stretched(down, right) if anchor in work.spills else corner
