import json

import pytest
from typer.testing import CliRunner

from tieout.cli import app
from tieout.errors import InputError


def finrca(*arguments):
    return CliRunner().invoke(app, ["finrca", *map(str, arguments)], catch_exceptions=False).stdout


def test_generate_retrieve_run_and_compare(tmp_path):
    data, saved = ("--data", tmp_path / "data"), tmp_path / "rules.json"
    assert "76 cases" in finrca("generate", "--seed", 9, "--scale", 0.001, "--out", tmp_path / "data")
    found = json.loads(finrca("retrieve", "provenance", *data, "--split", "all", "--json"))
    assert (found["cases"], found["macro_recall"], found["full_coverage"]) == (76, 1, 76)
    assert 1 < found["mean_records"] < 25
    scored = json.loads(finrca("run", "rules", *data, "--json", "--out", saved))
    assert (scored["cases"], scored["accuracy"], scored["macro_f1"]) == (19, 1, 1)
    assert json.loads(finrca("ladder", saved, "--json")) == scored
    gap = json.loads(finrca("compare", saved, "majority", *data, "--json"))["accuracy"]
    assert (gap["first_better"], gap["mcnemar_p"]) == (15, 2 / 2**15)
    assert "full_coverage_share" in finrca("compare", "provenance", "tpgr", *data)
    for arguments in (("run", "rule"), ("retrieve", "rules"), ("compare", "rules", "gone.json")):
        with pytest.raises(InputError, match=r"Choose from|one of"):
            finrca(*arguments, *data)
