import csv

import pytest

from tieout.cli.demo import demo
from tieout.errors import InputError


@pytest.mark.standard
def test_the_demo_ranks_the_auditors_and_points_to_both_pages(tmp_path, capsys):
    demo(tmp_path)
    said = capsys.readouterr().out
    for page in ("leaderboard", "review"):
        assert (tmp_path / page / "index.html").is_file() and str(tmp_path / page / "index.html") in said
    rows = list(csv.DictReader((tmp_path / "leaderboard" / "leaderboard.csv").read_text().splitlines()))
    papers, field = ([row for row in rows if row["benchmark"] == exam] for exam in ("workpapers", "field"))
    assert (papers[0]["model"], papers[0]["strict"]) == ("scripted/reference", "1.0")
    assert (papers[-1]["model"], papers[-1]["partial"]) == ("scripted/blank", "0.0")
    assert [(row["model"], row["strict"]) for row in field] == [
        ("scripted/reference", "1.0"),
        ("scripted/shotgun", "0.0"),
    ]


def test_the_demo_leaves_other_logs_alone(tmp_path):
    (tmp_path / "logs").mkdir()
    with pytest.raises(InputError, match="did not write"):
        demo(tmp_path)
