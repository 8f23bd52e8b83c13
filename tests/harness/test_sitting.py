"""`tieout sit`, `desk` and `submit`."""

import base64
import io
import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir

import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log

from tests.harness import shop
from tieout.errors import InputError, TieoutError
from tieout.harness.cost import Prices
from tieout.harness.record import read_summary
from tieout.harness.sitting import attempts, visitor
from tieout.harness.workpapers.scoring import workpaper
from tieout.reports.leaderboard import rank
from tieout.reports.runs import read_logs

TIEOUT = [sys.executable, "-m", "tieout"]


def desk(folder, *words, given=""):
    done = subprocess.run([*TIEOUT, "desk", folder, *words], input=given, capture_output=True, text=True)
    return done.returncode, (done.stdout + done.stderr).strip()


def entry(content, tmp_path, task="vouchers", **changes):
    return attempts.Entry(task, "shop", "Pat", tmp_path / "logs", content=content, **changes)


def prompt(folder):
    deadline = time.monotonic() + 300
    while not (folder / "prompt.md").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    return (folder / "prompt.md").read_text()


def sat(entry, folder, solve):
    """The attempt that `solve(prompt)` makes. Where it fails, the desk is handed in to end the test."""

    def at_the_desk():
        try:
            solve(prompt(folder))
        except BaseException:
            desk(folder, "done"), desk(folder, "done")
            raise

    with ThreadPoolExecutor() as pool:
        solver = pool.submit(at_the_desk)
        _, attempt = attempts.sit(entry, folder, "bubblewrap", idle_minutes=5)
        solver.result()
    return attempt


@pytest.fixture
def other_desk(content, tmp_path, isolated):
    """A desk that the command has opened, and its process."""
    command = ["sit", "again", "shop", "--name", "Pat", "--desk", "other", "--log-dir", "logs"]
    command += ["--content", content, "--sandbox", "bubblewrap", "-T", "requests=false"]
    with subprocess.Popen(
        [*TIEOUT, *command], cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as process:
        try:
            prompt(tmp_path / "other")
            yield tmp_path / "other", process
        finally:
            process.kill()


def test_a_desk_and_a_workbook_are_one_run_beside_a_models(other_desk, content, right, tmp_path, write):
    folder, (other, process) = tmp_path / ("long " * 30), other_desk
    with pytest.raises(InputError, match="in use"):
        attempts.sit(entry(content, tmp_path), other, "bubblewrap", 1)

    def solve(told):
        assert "200 replies" in told and "Agree each voucher to its receipt." in told
        process.kill(), process.wait()
        assert desk(other, "run", "ls")[0] == 2
        read = "cat binder/third_party/receipt-12.txt\nexit 3\n"
        assert desk(folder, "run", given=read) == (0, "Paid $450.00\n[exit status 3]")
        status, returned = desk(folder, "done")
        assert status == 1 and "workpaper.xlsx is returned" in returned and "Nothing is entered" in returned
        desk(folder, "run", f"echo {base64.b64encode(right).decode()} | base64 -d > workpaper.xlsx")
        held = b"".join(path.read_bytes() for path in folder.iterdir() if path.is_file())
        assert not any(secret in held for secret in (b"V-12", b"450.0", b"logs"))
        assert desk(folder, "done") == (0, "Handed in.")
        assert "has closed" in desk(folder, "done")[1]

    assert sat(entry(content, tmp_path), folder, solve).grade.strict
    (run,) = read_logs(tmp_path / "logs").runs
    assert "1 of 2 attempts are open or were abandoned" in run.shortfall
    summary = run.attempts[0].summary
    assert (summary.calls, summary.returned, summary.stop) == (4, 1, "finished") and summary.minutes > 0

    wrong = write("done.xlsx", shop.workbook(content, misstatements=[]))
    log, _ = attempts.submit(entry(content, tmp_path, "again"), wrong, 45)
    again = score(read_eval_log(log.location), workpaper(), action="overwrite", display="none")
    summary = read_summary(again.samples[0].scores["workpaper"])
    assert (summary.minutes, summary.stop, summary.calls) == (45, "finished", 0)

    shop.run(content, tmp_path / "logs", arguments={"tasks": "vouchers,again", "name": ["Blank", "June"]})
    (table,) = rank(read_logs(tmp_path / "logs"), Prices({}), []).tables
    assert [(row.name, row.strict) for row in table.rows] == [("Pat", 0.5), ("Blank, June", 0)]
    assert table.rows[0].spend.dollars is None


def test_a_desk_asks_the_client_and_ends_at_the_call_limit(content, tmp_path, isolated):
    folder = tmp_path / "desk"

    def solve(told):
        assert f"tieout desk {folder} ask REQUEST" in told
        replies = [desk(folder, "ask", f"the receipt for voucher {number}")[1] for number in range(11, 16)]
        assert sum("now in the binder" in reply for reply in replies) == 3
        assert "too many words" in desk(folder, "run", "ls", "-l")[1]
        with socket.socket(socket.AF_UNIX) as stray, chdir(folder):
            stray.connect("socket"), stray.sendall(b"{}\n")
            assert json.loads(stray.recv(1000))["status"] == 2
        status, last = desk(folder, "run", "ls binder/third_party | wc -l")
        assert status == 0 and last.startswith("4\n[exit status 0]\nThat was your last call")

    attempt = sat(entry(content, tmp_path, options={"requests": True}, turn_limit=6), folder, solve)
    assert (attempt.calls, attempt.stop) == (6, "call_limit")


def test_an_abandoned_desk_is_an_error_and_no_score(content, tmp_path, isolated):
    with pytest.raises(TieoutError, match="abandoned"):
        attempts.sit(entry(content, tmp_path), tmp_path / "desk", "bubblewrap", idle_minutes=0.001)
    (run,) = read_logs(tmp_path / "logs").runs
    assert not run.attempts and run.shortfall


@pytest.mark.parametrize(
    ("folder", "sandbox", "changes", "message"),
    [
        (".", "bubblewrap", {}, "cannot be inside the desk"),
        ("notes", "bubblewrap", {}, "would overwrite"),
        ("desk", "local", {}, "scripted/ auditors only"),
        ("desk", "bubblewrap", {"options": {"retruns": 0}}, "Choose from requests, returns"),
        ("desk", "bubblewrap", {"options": {"returns": -1}}, "whole number"),
        ("desk", "bubblewrap", {"task": "vouchrs"}, "no task 'vouchrs'"),
    ],
)
def test_a_desk_that_cannot_open_says_why(
    content, tmp_path, write, isolated, folder, sandbox, changes, message
):
    notes = write("notes/prompt.md", "mine")
    with pytest.raises(InputError, match=message):
        attempts.sit(entry(content, tmp_path, **changes), tmp_path / folder, sandbox, 1)
    assert notes.read_text() == "mine" and not list(tmp_path.rglob("*.eval"))


def schema(required, **properties):
    return {"properties": properties, "required": required}


TOOLS = {
    "bash": schema(["command"], command={"type": "string"}),
    "request_evidence": schema(
        ["kind", "references"],
        kind={"type": "string"},
        references={"type": "array", "items": {"type": "string"}},
    ),
    "wait_days": schema([], days={"anyOf": [{"type": "integer"}, {"type": "null"}]}),
    "wait_hours": schema([]),
}


@pytest.mark.parametrize(
    ("words", "given", "tool", "arguments"),
    [
        ("run", b"ls\n", "bash", {"command": "ls\n"}),
        ("bash ls", b"", "bash", {"command": "ls"}),
        ("request invoice 007 8", b"", "request_evidence", {"kind": "invoice", "references": ["007", "8"]}),
        ("wait_days 3", b"", "wait_days", {"days": 3}),
        ("wait_days", b"unread", "wait_days", {}),
    ],
)
def test_any_tool_is_a_verb(words, given, tool, arguments):
    verb, *values = words.split()
    assert visitor._call(TOOLS, verb, values, io.BytesIO(given).read) == {
        "tool": tool,
        "arguments": arguments,
    }


@pytest.mark.parametrize(
    ("words", "given", "message"),
    [
        ("wait", b"", "Choose from run, request, wait_days, wait_hours, done"),
        ("run", b"\n", "COMMAND is missing"),
        ("request", b"", "Usage: tieout desk DIR request KIND REFERENCES..."),
        ("wait_days three", b"", "cannot be read"),
        ("run", b"\xff", "not UTF-8"),
        ("run", b"x" * (2**20 + 1), "over 1 MB"),
    ],
    ids=range(6),
)
def test_a_call_that_is_miswritten_is_not_made(words, given, message):
    verb, *values = words.split()
    with pytest.raises(InputError, match=message):
        visitor._call(TOOLS, verb, values, io.BytesIO(given).read)


def test_a_call_at_a_desk_loads_no_engine(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "tieout", "desk", tmp_path, "done"]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert "is not an open desk" in said and "tieout.harness.sitting.visitor" in said
    assert not any(f" {name}\n" in said for name in ("inspect_ai", "pandas", "pydantic", "yaml"))
