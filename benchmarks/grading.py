"""The grader against LibreOffice, side by side: `python benchmarks/grading.py`."""

import io
import subprocess
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import xlsxwriter

from tieout import engagements, grading, proofs, tasks

BATCH, STUDY = 32, 3_960


def best(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def regrade(stored: tuple[bytes, str]) -> bool:
    """As from a log: the key is parsed anew for every attempt."""
    return grading.grade(stored[0], grading.Key.model_validate_json(stored[1])).strict


def listing(rows: int) -> tuple[bytes, grading.Key]:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, headers := ["Item", "Books", "Bank", "Difference"])
        for n in range(1, rows + 1):
            sheet.write_row(n, 0, [f"INV-{n}", n + 0.5, n, f"=B{n + 1}-C{n + 1}"])
    columns = [grading.Column(header=h, type="money" if h != "Item" else "id") for h in headers]
    expect = [
        grading.ExpectedRow(values={"Item": f"INV-{n}", "Bank": n, "Difference": 0.5})
        for n in range(1, rows + 1)
    ]
    table = grading.Table(id="t", sheet="Sheet1", title="Items", key=["Item"], columns=columns)
    check = grading.Check(id="c", says="", table="t", expect=expect, rows="exactly")
    return output.getvalue(), grading.Key(task="t", engagement="e", tables=[table], checks=[check])


def scaling(rows: int) -> tuple[float, int]:
    workbook, key = listing(rows)
    seconds = best(lambda: grading.grade(workbook, key))
    tracemalloc.start()
    assert grading.grade(workbook, key).strict
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def main() -> None:
    engagement = engagements.resolve("manufacturing-1")
    assignments = [tasks.prepare(tasks.load(name), engagement) for name in tasks.STANDARD]
    papers = [(proofs.solved_by("reference", assignment), assignment.key) for assignment in assignments]
    ours = sum(best(lambda paper=paper: grading.grade(*paper)) for paper in papers) / len(papers)
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{n}.xlsx") for n in range(BATCH)]
        for n, file in enumerate(files):
            file.write_bytes(papers[n % len(papers)][0])
        command = ["soffice", f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}", "--headless"]
        command += ["--convert-to", "xlsx", "--outdir", f"{scratch}/out"]

        def convert(chosen: list[Path]) -> float:
            return best(
                lambda: subprocess.run([*command, *map(str, chosen)], check=True, capture_output=True), 2
            )

        alone = sum(convert([file]) for file in files[: len(papers)]) / len(papers)
        batched = convert(files) / BATCH
    print(f"A workpaper of the eight areas grades in {ours * 1000:.1f} ms on average.")
    print(f"One LibreOffice conversion takes {alone:.2f} s: {alone / ours:.0f} times as long.")
    print(f"In a batch of {BATCH} it takes {batched:.2f} s a file: {batched / ours:.1f} times as long.")
    stored = [(workbook, key.model_dump_json()) for workbook, key in papers] * (STUDY // len(papers))
    start = time.perf_counter()
    with ProcessPoolExecutor(2) as pool:
        passed = sum(pool.map(regrade, stored, chunksize=40))
    print(
        f"{passed:,} of {len(stored):,} pass a regrade, in {time.perf_counter() - start:.0f} s on two cores."
    )
    (small, little), (large, much) = scaling(500), scaling(5_000)
    print(
        f"Ten times the rows take {large / small:.1f} times the time and {much / little:.1f} times the "
        "memory."
    )


if __name__ == "__main__":
    main()
