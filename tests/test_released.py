"""A program written against a release keeps working. `tests/surface.py` printed what each one offered."""

import inspect
import json
from pathlib import Path

import pytest

from tests.surface import surface
from tieout import grading


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).with_name("stored").glob("surface-*.json")), ids=lambda p: p.stem
)
def test_every_name_argument_and_flag_is_still_there(release):
    now, broken = surface(), []
    for name, then in json.loads(release.read_bytes()).items():
        own = now.get(name, {"members": None, "parameters": None})
        if own["members"] is None or not set(then["members"]) <= set(own["members"]):
            broken.append(f"{name} is gone, or has lost a member")
            continue
        old, new = dict(then["parameters"]), dict(own["parameters"])
        kept = all(each in new and new[each] >= optional for each, optional in old.items())
        by_keyword = name.startswith("grading.") and inspect.isclass(getattr(grading, name.partition(".")[2]))
        in_order = by_keyword or list(new)[: len(old)] == list(old)
        if not (kept and in_order and all(new[each] for each in new.keys() - old.keys())):
            broken.append(f"{name} took {list(old)}, and takes {list(new)}")
    assert broken == []
