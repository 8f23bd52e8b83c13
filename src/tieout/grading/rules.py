"""Read `graders/`: the user's files over the built-in ones."""

from pathlib import Path

from tieout.content import roots
from tieout.grading.key import Rules, Tolerances, Wordings


def load_rules(content: Path | None = None) -> Rules:
    """A user's tolerances and judge prompt replace the built-in ones; their wordings add to them."""
    from tieout import yamlfile  # grading from a stored key needs no YAML

    tolerances: dict[str, float] = {}
    choices: dict[str, list[str]] = {}
    lists: dict[str, list[str]] = {}
    prompt = ""
    for folder in [root / "graders" for root in reversed(roots(content))]:
        if (path := folder / "tolerances.yaml").is_file():
            tolerances |= yamlfile.load(path, Tolerances).model_dump(exclude_unset=True)
        if (path := folder / "wordings.yaml").is_file():
            stated = yamlfile.load(path, Wordings).model_dump(exclude_unset=True)
            for merged, more in ((choices, stated.pop("choices", {})), (lists, stated)):
                for name, words in more.items():
                    merged[name] = list(dict.fromkeys(merged.get(name, []) + words))
        if (path := folder / "judge.md").is_file():
            prompt = path.read_text(encoding="utf-8-sig")
    return Rules(
        tolerances=Tolerances(**tolerances), wordings=Wordings(choices=choices, **lists), judge_prompt=prompt
    )
