"""A five-voucher engagement and a task on it, small enough to run many times."""

from inspect_ai import eval as inspect_eval
from inspect_ai.solver import solver
from inspect_ai.util import sandbox

from tieout import engagements, tasks

VOUCHERS = """\
voucher,listed,receipt,file
V-11,120.00,120.00,third_party/receipt-11.txt
V-12,540.00,450.00,third_party/receipt-12.txt
V-13,75.50,75.50,third_party/receipt-13.txt
V-14,310.00,,
V-15,1280.00,1280.00,third_party/receipt-15.txt
"""
TASK = """\
title: Vouchers
version: 1
engagements: [shop]
instructions: Agree each voucher to its receipt.
sheets:
  - name: Vouchers
    tables:
      - id: vouchers
        title: Vouchers tested
        key: [Voucher]
        columns:
          Voucher: id
          Per listing: money
          Per receipt: {type: money, total: true}
          Difference: {type: money, formula: "[Per listing] - [Per receipt]", total: true}
          Source: document
          Result: {choice: [Agrees, Exception, Unable to test]}
          Notes: text
        prefill: select voucher as "Voucher", listed as "Per listing" from vouchers order by 1
      - id: misstatements
        title: Misstatements
        key: [Voucher]
        columns: {Voucher: id, Overstated by: money}
      - id: conclusion
        title: Conclusion
        columns: {Above threshold: {choice: ["Yes", "No"]}, Basis: text}
"""
RUBRIC = """\
checks:
  - id: agreed
    says: Each amount is taken from the receipt.
    procedure: vouching
    trap: weighing
    table: vouchers
    evidence: select file from vouchers
    expect: |
      select voucher as "Voucher", receipt as "Per receipt", listed - receipt as "Difference",
             file as "Source", if(listed = receipt, 'Agrees', 'Exception') as "Result"
      from vouchers where receipt is not null
  - id: untested
    says: A voucher with no receipt is reported as untested.
    procedure: vouching
    trap: insufficient
    table: vouchers
    expect: [{Voucher: V-14, Per receipt: <blank>, Result: Unable to test}]
  - id: listed
    says: Every misstatement is listed, and nothing else.
    procedure: recalculation
    table: misstatements
    rows: exactly
    expect: [{Voucher: V-12, Overstated by: 90}]
  - id: concluded
    says: The total is compared with the threshold.
    procedure: judgment
    table: conclusion
    expect: [{Above threshold: "No"}]
  - id: explained
    says: The basis names the exception.
    table: conclusion
    judge: The basis names V-12.
"""


def write(folder, names=("vouchers",)):
    files = {
        "engagements/shop/facts/vouchers.csv": VOUCHERS,
        "engagements/shop/binder/client/listing.txt": "V-11",
    }
    for name in names:
        files |= {f"tasks/{name}.yaml": TASK, f"rubrics/{name}.yaml": RUBRIC}
    for number, amount in ((11, "120.00"), (12, "450.00"), (13, "75.50"), (15, "1,280.00")):
        files[f"engagements/shop/binder/third_party/receipt-{number}.txt"] = f"Paid ${amount}\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def assignment(content, name="vouchers"):
    return tasks.prepare(tasks.load(name, content), engagements.resolve("shop", content))


def workbook(content, **changes):
    """A right workpaper, but for the rows given by table."""
    prepared = assignment(content)
    answers = tasks.answers(prepared.key) | {
        "conclusion": [{"Above threshold": "No", "Basis": "V-12 is over."}]
    }
    return tasks.filled(prepared, answers | changes)


@solver
def hands_in(choose):
    """In place of an agent: saves the bytes that `choose(state)` gives."""

    async def solve(state, generate):
        await sandbox().write_file("workpaper.xlsx", choose(state))
        return state

    return solve


def run(content, logs, model="scripted/blank", benchmark="workpapers", arguments=None, **options):
    task_args = {"content": str(content), "tasks": "vouchers", "sandbox": "local", **(arguments or {})}
    options = {"epochs": 1, "display": "none", "log_realtime": False, "ctl_server": False, **options}
    return inspect_eval(
        f"tieout/{benchmark}", model=model, task_args=task_args, log_dir=str(logs), **options
    )[0]


def metrics(log):
    return {name: metric.value for score in log.results.scores for name, metric in score.metrics.items()}
