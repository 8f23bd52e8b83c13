import json

import pytest
from inspect_ai import eval, score
from inspect_ai._util.error import PrerequisiteError
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from tieout.finrca.generator import generated
from tieout.harness.finrca.marking import read_result
from tieout.harness.finrca.scoring import diagnosis
from tieout.harness.record import read_run, read_summary
from tieout.harness.sandboxes import choice


@pytest.fixture
def run(tmp_path):
    def run(model, options=None, **arguments):
        arguments = {"data": str(generated(5, 0.01).folder), **arguments}
        how = {"log_dir": str(tmp_path), "display": "none", **(options or {})}
        return eval("tieout/finrca", model=model, task_args=arguments, **how)[0]

    return run


def figures(log):
    return {name: metric.value for each in log.results.scores for name, metric in each.metrics.items()}


def replying(*replies):
    outputs = iter(replies)

    def reply(*_):
        output = next(outputs)
        output = ModelOutput.from_content("mock", output) if isinstance(output, str) else output
        output.usage = ModelUsage()
        return output

    return get_model("mockllm/model", custom_outputs=reply, memoize=False)


def test_the_reference_passes_through_bash_and_sees_no_case_number(run):
    log = run("scripted/reference", {"limit": 4}, sandbox="local")
    assert figures(log)["strict"] == figures(log)["macro_recall"] == 1
    assert read_run(log).benchmark == "finrca" and len({sample.target for sample in log.samples}) > 1
    for sample in log.samples:
        assert not any("RCA_" in message.text for message in sample.messages)
        summary = read_summary(sample.scores["diagnosis"])
        assert (summary.answer, summary.calls, summary.stop) == (sample.target, 2, "finished")


def test_a_model_finds_the_14_tables_and_nothing_after_the_cutoff(run):
    if cause := choice.problem("bubblewrap"):
        pytest.skip(cause)
    command = (
        "find -L . -type f | wc -l; grep -c ,2026-07-..,2026-07- binder/invoices.csv; env | grep -c RCA_"
    )
    model = replying(ModelOutput.for_tool_call("mock", "bash", {"command": command}), "No idea.")
    (sample,) = run(model, {"limit": 1}, sandbox="bubblewrap").samples
    assert sample.messages[-2].text.split()[:3] == ["14", "0", "0"]
    assert sample.scores["diagnosis"].value == {"strict": 0, "partial": 0}


@pytest.mark.parametrize("name, strict, accuracy", [("reference", 1, 1), ("alarmist", 0, 1), ("blank", 0, 0)])
def test_a_retrievers_records_come_in_one_prompt(run, name, strict, accuracy):
    log = run(f"scripted/{name}", retriever="provenance")
    assert (figures(log)["strict"], figures(log)["accuracy"]) == (strict, accuracy)
    assert log.eval.sandbox is None and all(len(sample.messages) == 2 for sample in log.samples)
    assert not any("RCA_" in sample.input for sample in log.samples)
    measures = read_result(log.location).measures()
    assert (measures["cases"], measures["strict"], measures["macro_recall"]) == (19, strict, 1)


def test_the_judge_gives_support_and_leaves_the_strict_pass_alone(run):
    roles = {"grader": replying("VERDICT: supported", "VERDICT: unsupported")}
    log = run("scripted/reference", {"limit": 2, "model_roles": roles}, retriever="provenance")
    assert (figures(log)["strict"], figures(log)["support"]) == (1, 0.5)


def test_an_error_is_a_technical_failure_and_no_rescoring_hides_it(run):
    log = run(replying(json.dumps({"cause": None})), {"limit": 2, "max_samples": 1}, retriever="tpgr")
    assert log.status == "error" and figures(log)["unscored"] == 1
    measures = read_result(log.location).measures()
    assert (measures["cases"], measures["abstentions"], measures["attribution"]["technical_failure"]) == (
        2,
        1,
        1,
    )
    again = score(log, diagnosis(), action="overwrite", display="none")
    assert sorted(bool(sample.scores) for sample in again.samples) == [False, True]


@pytest.mark.parametrize(
    "model, arguments, says",
    [
        ("scripted/hasty", {}, "does not reconcile"),
        ("scripted/blank", {"retriever": "grep"}, "no retriever"),
        ("scripted/blank", {"retriever": "tpgr", "split": "dev"}, "no split"),
        ("mockllm/model", {"sandbox": "local"}, "scripted/ auditors only"),
    ],
)
def test_bad_arguments_are_refused_plainly(run, model, arguments, says):
    with pytest.raises(PrerequisiteError, match=says):
        run(model, **arguments)
