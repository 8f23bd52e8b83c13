import json
from datetime import UTC, datetime
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import urlopen

import docx
import openpyxl
import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageTool,
    ChatMessageUser,
    ContentReasoning,
    ContentText,
)
from inspect_ai.tool import ToolCall
from reportlab.pdfgen.canvas import Canvas

from tests.harness import shop
from tests.reports.conftest import serving
from tieout.errors import InputError
from tieout.harness.workpapers.scoring import workpaper
from tieout.reports.attempts import logged_bases
from tieout.reports.decisions import FILE, Decision, Register
from tieout.reports.documents import Documents
from tieout.reports.graded_work import GradedWork
from tieout.reports.handout import write_handout
from tieout.reports.publishing import publish
from tieout.reports.transcript import Call, Words, transcript


def decision(logs, check="agreed", verdict="overrule", **changes):
    """On the one failed attempt at `vouchers`."""
    (attempt,) = [a for _, a in GradedWork(logs).attempts.values() if a.area == "vouchers" and not a.strict]
    stated = {
        "attempt": attempt.id,
        "key": attempt.summary.key,
        "basis": logged_bases(attempt)[check],
        "status": attempt.summary.checks[check].status,
    }
    stated |= {"id": f"{check} {verdict}", "reviewer": "A", "reason": "Why", "at": datetime.now(UTC)}
    return Decision(check=check, verdict=verdict, **stated | changes)


def reviewed(logs):
    return publish(logs, logs.parent / "out").tables[0].rows[0].reviewed


def test_reviewed_scores_stand_apart_from_the_machines(logs):
    Register(logs).add([decision(logs, verdict="agree"), decision(logs), decision(logs, "listed", "agree")])
    row = publish(logs, logs.parent / "out").tables[0].rows[0]
    assert (row.strict, row.reviewed.strict, row.reviewed.partial) == (0.5, 5 / 8, 29 / 32)
    assert (row.reviewed.agreed_on_met.count, row.reviewed.agreed_on_met.of) == (1, 1)
    assert (row.reviewed.agreed_on_missed.count, row.reviewed.agreed_on_missed.of) == (0, 1)


def test_a_decision_survives_a_regrade_and_goes_stale_only_with_its_own_check(logs, tmp_path):
    old = decision(logs, "untested", "agree", version=1, basis=None)
    Register(logs).add([decision(logs), decision(logs, "concluded", "agree"), old])

    def regrade(**how):
        log = score(read_eval_log(logs / "sat.eval"), workpaper(**how), action="overwrite", display="none")
        write_eval_log(log, logs / "sat.eval")
        return reviewed(logs).strict, [
            each["check"] for each in GradedWork(logs).decisions() if each["stale"]
        ]

    assert regrade() == (5 / 8, [])
    corrected = shop.write(tmp_path / "corrected", ("vouchers", "again"))
    (corrected / "rubrics/vouchers.yaml").write_text(shop.RUBRIC.replace("The total is", "The sum is"))
    assert regrade(rekey=str(corrected)) == (5 / 8, ["untested", "concluded"])
    rekeyed = shop.write(tmp_path / "rekeyed", ("vouchers", "again"))
    (rekeyed / "rubrics/vouchers.yaml").write_text(
        shop.RUBRIC.replace("if(listed = receipt, 'Agrees'", "if(true, 'Agrees'")
    )
    assert regrade(rekey=str(rekeyed))[1] == ["untested", "agreed"]
    work = GradedWork(logs)
    passed_before = next(name for name, (_, each) in work.attempts.items() if each.task == "shop/vouchers")
    assert 'expected "Agrees"' in work.detail(passed_before)[0]["checks"][0]["reason"]


def test_a_line_cut_short_by_a_crash_loses_no_other(logs):
    register = Register(logs)
    register.add([decision(logs)])
    with (logs / FILE).open("ab") as file:
        file.write(b'{"version":1,"id":"cut')
    assert register.add([decision(logs), decision(logs, verdict="agree")]) == 1
    assert [each.verdict for each in register.read()] == ["overrule", "agree"]


def test_an_import_for_other_logs_or_of_another_kind_merges_nothing(logs, write):
    work = GradedWork(logs)
    both = [
        decision(logs).model_dump(mode="json"),
        decision(logs, id="2", attempt="x").model_dump(mode="json"),
    ]
    for text, cause in (
        (json.dumps({"version": 1, "decisions": both}), "none was merged"),
        ("[]", "Save decisions"),
    ):
        with pytest.raises(InputError, match=cause):
            work.register.merge(write("saved.json", text), (a for _, a in work.attempts.values()))
    assert not work.register.read()


def test_documents_are_offered_only_from_the_binder_that_the_agent_saw(logs, add):
    (logs / "sat.eval").unlink()
    add("a/model", lambda log: log.eval.metadata["tieout"]["engagements"][0].update(fingerprint="other"))
    work = GradedWork(logs)
    documents = work.detail(next(iter(work.attempts)))[0]["checks"][0]["documents"]
    assert len(documents) == 4 and not any(document["link"] for document in documents)


def test_another_site_can_neither_read_nor_post(logs):
    body, as_json = decision(logs).model_dump_json(), {"Content-Type": "application/json"}
    with serving(logs) as server:

        def status(path, headers, body=None):
            connection = HTTPConnection(*server.server_address)
            connection.request("POST" if body else "GET", path, body, headers)
            with connection.getresponse() as reply:
                assert not reply.getheader("Access-Control-Allow-Origin")
                return reply.status

        assert server.server_address[0] == "127.0.0.1"
        assert status("/index.json", {}) == 200
        for foreign in (
            {"Host": "site.invalid"},
            {"Origin": "http://site.invalid"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert status("/index.json", foreign) == status("/decisions.json", as_json | foreign, body) == 403
        assert status("/decisions.json", {"Content-Type": "text/plain"}, body) == 400
        assert status("/decisions.json", as_json, body.replace('"Why"', '" "')) == 400
        assert status("/decisions.json", as_json, body.replace('"missed"', '"met"')) == 409
        assert status("/documents/../sat.eval", {}) == 404
        assert not Register(logs).read()
        assert status("/decisions.json", as_json, body) == 200


def test_a_copy_is_not_written_over_other_files(logs):
    with pytest.raises(InputError, match="new or empty folder"):
        write_handout(GradedWork(logs), logs)


def test_a_document_and_a_workbook_are_served_with_no_earlier_request(logs):
    detail, _ = (work := GradedWork(logs)).detail(next(iter(work.attempts)))
    link = detail["checks"][0]["documents"][0]["link"]
    with serving(logs) as server:
        assert urlopen(server.address + link).read().startswith(b"Paid $")
        assert urlopen(server.address + detail["annotated_link"]).read().startswith(b"PK")
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{server.address}{link.rpartition('/')[0]}/%2e%2e/%2e%2e/facts/vouchers.csv")


def test_every_kind_of_document_is_searched_and_none_can_run(tmp_path):
    book, letter, paper = openpyxl.Workbook(), docx.Document(), Canvas(str(tmp_path / "a.pdf"))
    book.active.append(["Birch", 1250.5, 7])
    book.save(tmp_path / "a.xlsx")
    letter.add_table(1, 2).rows[0].cells[1].text = "Cedar"
    letter.save(tmp_path / "a.docx")
    paper.drawString(50, 50, "Alder")
    paper.save()
    for name, contents in {
        "a #1.html": b"<b>Elm",
        "cut.pdf": b"%PDF",
        "a.png": b"\0",
        "a.csv": "É".encode("utf-16"),
    }.items():
        (tmp_path / name).write_bytes(contents)
    binder = Documents("x", tmp_path, [file.name for file in tmp_path.iterdir()])
    assert {path: each["text"].strip() for path, each in binder.texts.items()} == {
        "a.pdf": "Alder",
        "a.xlsx": "[Sheet]\nBirch\t1250.5\t7",
        "a.docx": "Cedar",
        "a #1.html": "<b>Elm",
        "a.csv": "É",
        "cut.pdf": "",
        "a.png": "",
    }
    assert binder.link("a #1.html") == "documents/x/a%20%231.html.txt"


def test_a_trace_keeps_what_was_said_and_pairs_each_call_with_its_own_output():
    def turn(command, *content):
        return ChatMessageAssistant(
            content=list(content), tool_calls=[ToolCall("0", "bash", {"command": command})]
        )

    calls, closing = transcript(
        [
            ChatMessageUser(content="The instructions"),
            turn("cut short", ContentReasoning(reasoning="x9f", summary="A plan", redacted=True)),
            ChatMessageUser(content="Go on."),
            turn("ls", ContentText(text="First the files.")),
            ChatMessageTool(content="binder", tool_call_id="0"),
            ChatMessageAssistant(content="Done."),
        ]
    )
    assert calls == [
        Call([Words("reasoning", "A plan")], "bash", "cut short", "[not run]"),
        Call([Words("harness", "Go on."), Words("agent", "First the files.")], "bash", "ls", "binder"),
    ]
    assert closing == [Words("agent", "Done.")]


def test_a_second_reviewer_disputes_an_overruling_and_does_not_cancel_it(logs):
    Register(logs).add([decision(logs), decision(logs, verdict="agree", reviewer="B")])
    after = reviewed(logs)
    assert (after.strict, after.overruled, after.disputed) == (0.5, 0, 1)
    assert (after.agreed_on_missed.count, after.agreed_on_missed.of) == (0, 1)
    assert "reviewers dispute 1 check" in (logs.parent / "out" / "index.html").read_text()
    Register(logs).add([decision(logs, id="changed my mind", reviewer=" b ")])
    after = reviewed(logs)
    assert (after.strict, after.overruled, after.disputed) == (5 / 8, 1, 0)
    assert "reviewers overruled 1 check" in (logs.parent / "out" / "index.html").read_text()
    assert (logs.parent / "out" / "checks.csv").read_text().count(",overruled") == 1


def test_decisions_show_whichever_folder_is_served(logs):
    made = decision(logs)
    Register(logs).add([made])
    (june := logs / "2026" / "june").mkdir(parents=True)
    (logs / "sat.eval").rename(june / "sat.eval")
    Register(june).add([made, decision(june, "listed", "agree")])
    assert [len(GradedWork(path).decisions()) for path in (logs, june, june / "sat.eval")] == [2, 2, 2]


def test_a_copy_holds_earlier_decisions_only_if_asked(logs, tmp_path):
    Register(logs).add([decision(logs, reviewer="Partner Q", reason="Between ourselves")])

    def secrets(**asked):
        write_handout(GradedWork(logs), tmp_path / "copy", **asked)
        held = b"".join(file.read_bytes() for file in (tmp_path / "copy").rglob("*") if file.is_file())
        return [secret in held for secret in (b"Partner Q", b"Between ourselves")]

    assert secrets(with_decisions=True) == [True, True]
    assert secrets() == [False, False]


def test_a_leaderboard_is_not_written_where_a_copy_is(logs, tmp_path):
    page = write_handout(GradedWork(logs), copy := tmp_path / "site" / "copy")
    before = page.read_bytes()
    for out in (copy, copy.parent):
        with pytest.raises(InputError, match="review copy, with answer keys"):
            publish(logs, out)
        (copy / "READ-ME-FIRST.txt").unlink(missing_ok=True)
    assert page.read_bytes() == before
