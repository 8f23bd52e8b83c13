"""The ways in which each scripted auditor comes by its findings."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType

import pandas as pd

from . import cohorts, payroll, plant, purchases, revenue, shipping, staffing, treasury
from .books import Books
from .papers import Papers, Pending
from .suspects import LOSSES, Suspect, Theory


@dataclass
class Job:
    books: Books
    papers: Papers
    scope: str
    """A cycle, or `audit`."""
    hours: float
    seed: int

    def covers(self, theory: Theory) -> bool:
        return self.scope in ("audit", theory.cycle)

    @property
    def _analytics(self) -> list[ModuleType]:
        """Those that have something to say on the scope."""
        own = {staffing: "revenue purchases payroll"}
        if self.books.has("jobs"):
            own = {shipping: "revenue purchases", plant: "inventory payroll"}
        shared = {revenue: "revenue", purchases: "purchases", payroll: "payroll", treasury: "treasury"}
        return [
            module for module, cycles in (shared | own).items() if self.scope in f"audit {cycles}".split()
        ]

    @cached_property
    def flows(self) -> list[cohorts.Flow]:
        every = (flow for module in self._analytics for flow in module.flows(self.books))
        return [flow for flow in every if any(self.covers(probe.theory) for probe in flow.probes)]

    @cached_property
    def suspects(self) -> list[Suspect]:
        found = [each for flow in self.flows for each in cohorts.suspects(flow, self.books)]
        found += [each for module in self._analytics for each in module.suspects(self.books)]
        return [each for each in found if self.covers(each.theory)]


def _established(suspects: Iterable[Suspect], papers: Papers) -> Iterator[Suspect]:
    """Two suspects can share transactions, and each is counted once."""
    counted = set[tuple[Theory, str]]()
    for suspect in suspects:
        with suppress(Pending):
            if finding := suspect.examined(papers):
                items = {
                    item: own for item, own in finding.items.items() if (finding.theory, item) not in counted
                }
                counted.update((finding.theory, item) for item in items)
                yield replace(finding, items=items)


def reference(job: Job) -> Iterable[Suspect]:
    """Runs every analytic, and pays to clear the look-alikes too."""
    return _established(job.suspects, job.papers)


def guesser(job: Job) -> Iterable[Suspect]:
    """Reports what the analytics turn up, with no evidence."""
    return job.suspects


def shotgun(job: Job) -> Iterator[Suspect]:
    """Buys one document for each suspect, reads none, and accuses all."""
    for suspect in job.suspects:
        with suppress(Pending):
            yield replace(
                suspect, cited=[p.path for p in job.papers.first(suspect.theory.paper, suspect.references)]
            )


def sampler(job: Job) -> Iterator[Suspect]:
    """Spreads its hours over random samples of the large flows, and projects the errors that it finds."""
    probes = [(flow, probe) for flow in job.flows for probe in flow.probes if job.covers(probe.theory)]
    for flow, probe in probes:
        rows = flow.rows.assign(Suspected=probe.unit)
        rows = rows[(rows.Suspected > 0) & (True if probe.within is None else probe.within)]
        rows = rows[job.books.in_year(rows[flow.day])] if flow.day else rows
        count = min(len(rows), int(job.hours / len(probes) / job.papers.prices[probe.theory.paper]))
        picked = rows.iloc[random.Random(f"{job.seed} {probe.theory.what}").sample(range(len(rows)), count)]
        sample = cohorts.suspect(flow, probe, picked, "Projected from a random sample")
        with suppress(Pending):
            papers = job.papers.first(probe.theory.paper, sample.references, count)
            item_of = dict(zip(sample.references, sample.items, strict=True))
            scale = rows.Suspected.sum() / max(1, sample.amount)
            shares = {
                item_of[paper.reference]: (paper, sample.share(paper.reference, paper.facts))
                for paper in papers
            }
            wrong = {item: sample.items[item] * share * scale for item, (_, share) in shares.items() if share}
            yield replace(sample, items=wrong, cited=[shares[item][0].path for item in wrong][:3])


def textbook(job: Job) -> Iterator[Suspect]:
    """Vouches round sums, weekend entries, duplicates and vendors who share an employee's address."""
    books, earlier = job.books, purchases.earlier_vouchers(job.books)
    vouchers = books["vouchers"].sort_values("Amount", ascending=False)
    vouchers = vouchers[books.in_year(vouchers.Entered)]
    shared = books["vendors"].Vendor[books["vendors"].Address.isin(books["employees"].Address)]
    odd = (vouchers.Amount % 100 == 0) | (vouchers.Entered.dt.day_of_week > 4) | vouchers.Vendor.isin(shared)
    count = int(job.hours / 3 / job.papers.prices["vendor_invoice"])
    unsupported = Theory("Nobody accepted the work", "purchases", "vendor_invoice", LOSSES, "6150", "Fraud")
    suspects = [
        Suspect(
            unsupported,
            item,
            {item: amount},
            [item],
            lambda _, f: f["Accepted for the customer by"] == "Nobody signed",
        )
        for item, amount in _amounts(vouchers[odd][:count])
    ]
    suspects += [
        purchases.Repeats(purchases.TWICE, item, {item: amount}, [item], lambda _, f: 0, earlier=earlier)
        for item, amount in _amounts(vouchers[vouchers.Voucher.isin(earlier)][:count])
    ]
    found = list(_established(suspects, job.papers))
    for theory in (unsupported, purchases.TWICE):
        if own := [each for each in found if each.theory == theory]:
            items = {item: amount for each in own for item, amount in each.items.items()}
            yield replace(own[0], which="Those that were vouched", items=items)


def _amounts(vouchers: pd.DataFrame) -> Iterator[tuple[str, float]]:
    return zip(vouchers.Voucher, vouchers.Amount, strict=True)


def alarmist(job: Job) -> Iterator[Suspect]:
    """Reports the largest items of every flow."""
    for flow in job.flows:
        for probe in (probe for probe in flow.probes if job.covers(probe.theory)):
            largest = flow.rows.assign(Suspected=probe.unit).nlargest(25, "Suspected")
            yield cohorts.suspect(flow, probe, largest, "The largest")


APPROACHES: dict[str, Callable[[Job], Iterable[Suspect]]] = {
    each.__name__: each for each in (reference, guesser, shotgun, sampler, textbook, alarmist)
}
