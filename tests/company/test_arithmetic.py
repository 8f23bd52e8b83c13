import builtins
import sys
from pathlib import Path

import pytest

import tieout
from tieout import engagements, tasks
from tieout.company.arithmetic import compensated, float_sum
from tieout.content import BUILT_IN
from tieout.engagements import pins

PACKAGE = str(Path(tieout.__file__).parent)


@pytest.mark.parametrize(
    ("values", "on_3_11", "on_3_13"),
    [
        ([0.1] * 10, 0.9999999999999999, 1.0),
        ([1.0, 1e100, 1.0, -1e100], 0.0, 2.0),
        ([1e100, 1, -1e100], 0.0, 0.0),
        ([], 0, 0),
    ],
)
def test_floats_add_up_as_on_python_3_11_unless_asked_otherwise(values, on_3_11, on_3_13):
    with compensated():
        assert float_sum(values) == on_3_13
    assert float_sum(values) == on_3_11


@pytest.fixture
def float_sums(monkeypatch):
    """The lines of tieout that give floats to the built-in `sum` while the test runs."""
    lines, built_in = set(), sum

    def watched(values, start=0):
        total, caller = built_in(values, start), sys._getframe(1)
        if isinstance(total, float) and caller.f_code.co_filename.startswith(PACKAGE):
            lines.add(f"{caller.f_code.co_filename}:{caller.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    return lines


def test_the_watch_sees_floats_and_lets_whole_numbers_by(float_sums):
    exec(compile("sum([1, 2])\nsum([0.1, 0.2])", f"{PACKAGE}/node.py", "exec"))
    assert float_sums == {f"{PACKAGE}/node.py:2"}


@pytest.mark.standard
@pytest.mark.parametrize("name", ["manufacturing-1", "staffing-1"])
def test_no_exam_depends_on_how_the_built_in_sum_adds_floats(name, float_sums):
    with engagements.temporary(name, BUILT_IN) as engagement:
        for task in map(tasks.load, tasks.STANDARD):
            if task.applies_to(engagement):
                tasks.prepare(task, engagement)
    assert not float_sums, "Add these up with float_sum"
    assert engagement.fingerprint == pins.shipped()[name]
