"""Whether a planted item can be spotted with no audit: by its id, place, rounding, wording, gaps or size.

Planted items are set against the look-alikes of their kind of scheme, which share their footprint. Against
all other rows the footprint itself, which is meant to be found, would count as a tell.
"""

import csv
import random
import re
from collections import defaultdict

import numpy as np
import pytest

from tieout import engagements
from tieout.content import BUILT_IN
from tieout.engagements.evidence import Evidence, path_of

SEEDS, FEWEST_SEEDS, EACH, PRINTED = range(300, 360), 6, 25, 4
DATED = ("Date", "Entered", "Week ending", "Released", "Month", "Start")
DETAILS = ("billing_detail", "subcontractor_detail", "receivables")
"""The exports whose rows are of an item that another column names."""


def shape(text):
    """All that can be seen of a cell without weighing what it says."""
    digits = re.sub(r"\D", "", text)
    return {"empty": not text, "length": len(text), "zeros": len(digits) - len(digits.rstrip("0"))}


def of_a_row(row, place, reference):
    seen = {f"{name} {what}": float(x) for name, cell in row.items() for what, x in shape(cell).items()}
    words = {f"{name} says": row[name] for name in ("Memo", "Description", "Reason") if name in row}
    return seen | words | {"place": place, "last digit": int(reference[-1])}


def of_a_document(evidence, kind, reference):
    """What it states is left out: that is the evidence."""
    statement, document = evidence.statement(kind, reference), evidence.document(path_of(kind, reference))
    if statement is None:
        return {"on file": 0}
    empty = sum(value in (None, "") for value in statement.facts.values())
    return {
        "on file": 1,
        "size": len(document),
        "fields": len(statement.facts),
        "empty": empty,
        "title": statement.title,
    }


def samples(company, draw):
    """Each export or kind of document, what is seen, and whether it is planted."""
    guilty = defaultdict(list)
    for row in company.table("scheme_items").to_pylist():
        if row["role"] == "item":
            guilty[row["scheme"]].append(row["reference"])
    alike = defaultdict(list)
    for row in company.table("look_alikes").to_pylist():
        if not row["explained"] and row["kind"] in guilty:
            alike[row["kind"]] += row["references"]
    papers, evidence, labels = defaultdict(set), Evidence(company), {}
    for row in company.table("scheme_papers").to_pylist():
        papers[row["scheme"]].add(row["kind"])
    year_end, rows, later = str(company.summary["year_end"]), defaultdict(list), set()
    for file in company.binder.glob("client/*.csv"):
        with file.open(newline="") as opened:
            every = list(csv.DictReader(opened))
        for at, row in enumerate(every):
            reference = next(
                (row[name] for name in ("Timesheet", "Invoice") if file.stem in DETAILS and name in row),
                next(iter(row.values())),
            )
            rows[reference].append((file.stem, row, at / len(every)))
            later |= {reference} if any(year_end < row.get(name, "") for name in DATED) else set()
    for scheme, innocent in alike.items():
        # A look-alike lists its items after the year too, and most schemes have none there.
        own = guilty[scheme]
        sides = [sorted(set(innocent) - set(own) - (set() if later & set(own) else later)), own]
        count = min(EACH, *map(len, sides))
        for planted, side in enumerate(sides):
            picked = draw.sample(side, count)
            labels |= dict.fromkeys(picked, planted)
            for kind in sorted(papers[scheme]):
                valid = [each for each in picked if each in evidence._archive.references(kind)]
                yield from ((kind, of_a_document(evidence, kind, each), planted) for each in valid[:PRINTED])
    for reference, planted in labels.items():
        yield from (
            (f"{name}.csv", of_a_row(row, place, reference), planted) for name, row, place in rows[reference]
        )


def gathered():
    found, draw = defaultdict(list), random.Random(0)
    for seed in SEEDS:
        with engagements.temporary(f"{engagements.INDUSTRIES[seed % 2]}:{seed}", BUILT_IN, 2) as company:
            for name, seen, planted in samples(company, draw):
                found[name].append((seen, planted, seed))
    return found


def held_out(rows):
    """The AUC and its interval on each half of the seeds, of a forest that was fitted to the other half.

    Folds that are pooled would share their training seeds, and resampling them gives too narrow an interval.
    """
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.metrics import roc_auc_score

    seen, labels, seeds = zip(*rows, strict=True)
    labels, seeds, draw = np.array(labels), np.array(seeds), random.Random(0)
    matrix, every = DictVectorizer(sparse=False).fit_transform(seen), sorted(set(seeds))
    for half in (every[::2], every[1::2]):
        fitted = ~np.isin(seeds, half)
        model = RandomForestClassifier(200, min_samples_leaf=8, random_state=0)
        guesses = model.fit(matrix[fitted], labels[fitted]).predict_proba(matrix)[:, 1]
        places = [np.flatnonzero(seeds == seed) for seed in half]
        again = (np.concatenate(draw.choices(places, k=len(places))) for _ in range(200))
        low, high = np.nanquantile([roc_auc_score(labels[at], guesses[at]) for at in again], [0.025, 0.975])
        yield roc_auc_score(labels[~fitted], guesses[~fitted]), low, high


@pytest.mark.proof
def test_a_classifier_cannot_spot_planted_items():
    lows = {}
    for name, rows in sorted(gathered().items()):
        if (seeds := len({seed for _, _, seed in rows})) < FEWEST_SEEDS:
            print(f"{name}: in {seeds} seeds, too few for an interval")
            continue
        halves = list(held_out(rows))
        lows[name] = max(low for _, low, _ in halves)
        print(
            f"{name}, {seeds} seeds:", *(f"{auc:.2f} ({low:.2f} to {high:.2f})" for auc, low, high in halves)
        )
    assert len(lows) > 30
    assert {name: low for name, low in lows.items() if not low < 0.55} == {}
