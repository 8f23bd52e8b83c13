"""CPU time to generate a FinRCA set of the published size, and of each method on it.

Run: python benchmarks/finrca.py
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tieout.finrca import systems
from tieout.finrca.cases import DataSet
from tieout.finrca.generator import generate


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        quarter = seconds(partial(generate, 0, folder / "quarter", 0.25))
        for seed in (1, 2, 3):
            spent = seconds(partial(generate, seed, folder / str(seed)))
            data = DataSet.at(folder / str(seed))
            rows = sum(len(table.written) for table in data.ledger.tables.values())
            size = f"{rows:,} rows, {len(data.cases('all')):,} cases"
            print(f"generate seed {seed}: {spent:.1f} s for {size}; {spent / quarter:.1f} x a quarter of it")
        data = DataSet.at(folder / "1")
        reading = seconds(lambda: data.ledger)
        print(f"read the ledger: {reading:.1f} s")
        steps = dict.fromkeys(("provenance", "tpgr", "relational", "direct", "bm25"), systems.retrieve)
        for name, step in (steps | dict.fromkeys(("rules", "ml"), systems.run)).items():
            spent = seconds(partial(step, name, data, "test"))
            print(f"{name} on test: {spent:.1f} s; {spent / reading:.1f} x reading")


if __name__ == "__main__":
    main()
