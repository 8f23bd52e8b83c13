"""Whether a planted row can be spotted without the audit: by its id, its place, its roundness or its
wording.
"""

import re
from collections import defaultdict

import numpy as np
import pytest

from tests.company.test_simulation import PRIORS
from tieout.company import simulate
from tieout.priors.model import INDUSTRIES

SEEDS = range(300, 380)
# These procedures test an item's date, and its place and number only say how old it is.
BY_DATE, AGE = ("transfers", "aging", "cutoff", "search"), ("place", "rank of id", "gap")


def listings(values):
    """Each listing that an auditor works down, as (id, amount, wording) in the order shown."""
    assets = {asset.number: asset.description for asset in values["registered_assets"]}
    repairs = {bill.number: bill.description for bill in values["expensed_bills"]}
    billed, end = {invoice.basis: invoice for invoice in values["booked_invoices"]}, values["year_end"]
    return {
        "transfers": [
            (t.number, t.amount, "")
            for t in values["tested_transfers"]
            if t.booked_out > end and t.target != "1020"
        ],
        "invoices questioned": [
            (d.reference, d.amount, d.nature in ("fictitious", "billing in transit"))
            for d in values["reply_differences"]
            if d.reference.startswith("INV")
        ],
        "aging": [(a.item, a.balance, "") for a in values["aged_receivables"]],
        "sales vouched": [(s.invoice, s.recorded, s.key_item) for s in values["vouched_sales"]],
        "cutoff": [(billed[c.basis].number, billed[c.basis].amount, "") for c in values["cutoff_items"]],
        "search": [
            (s.invoice, s.amount, bool(s.purchase_orders)) for s in values.get("searched_invoices", [])
        ],
        "additions": [(a.asset, a.recorded_cost, assets[a.asset]) for a in values["additions"]],
        "repairs": [(r.invoice, r.amount, repairs[r.invoice]) for r in values["scanned_repairs"]],
        # Roundness is one of the journal criteria, so it is left out here.
        "vouchers": [(s.voucher, 1, s.matter) for s in values["voucher_support"]],
        "paychecks": [(f.employee, f.gross, "") for f in values["personnel_files"]],
        "matters": [(e.number, e.amount, e.matter) for e in values["later_events"]],
    }


def features(rows):
    numbers = [int(re.search(r"\d+", row[0])[0]) for row in rows]
    for place, ((_, amount, wording), number) in enumerate(zip(rows, numbers, strict=True)):
        yield {
            "place": place / len(rows),
            "rank of id": sum(other < number for other in numbers) / len(rows),
            "last digit": number % 10,
            "gap": min([9, *(abs(number - other) for other in numbers if other != number)]),
            "zeros": len(str(amount)) - len(str(amount).rstrip("0")),
            "wording": str(wording),
        }


@pytest.mark.proof
def test_a_classifier_cannot_spot_planted_rows():
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    samples = defaultdict(list)
    for seed in SEEDS:
        values = simulate(INDUSTRIES[seed % 2], seed, PRIORS).values
        planted = {misstatement.item for misstatement in values["misstatements"]}
        for name, rows in listings(values).items():
            samples[name] += [
                (seen, row[0] in planted, seed) for row, seen in zip(rows, features(rows), strict=True)
            ]
    scores, weights = {}, []
    for name, rows in samples.items():
        seen, labels, seeds = zip(*rows, strict=True)
        seen = [
            {key: value for key, value in row.items() if name not in BY_DATE or key not in AGE}
            for row in seen
        ]
        model = RandomForestClassifier(200, min_samples_leaf=8, random_state=0)
        matrix = DictVectorizer(sparse=False).fit_transform(seen)
        guesses = cross_val_predict(
            model, matrix, labels, groups=seeds, cv=GroupKFold(5), method="predict_proba"
        )
        scores[name] = roc_auc_score(labels, guesses[:, 1])
        weights.append(sum(labels))
        print(f"{name}: AUC {scores[name]:.2f}, {sum(labels)} planted of {len(labels)}")
    overall = np.average(list(scores.values()), weights=weights)
    print(f"All, weighted by planted rows: AUC {overall:.2f}")
    assert overall <= 0.6
