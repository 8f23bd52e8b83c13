"""A log's sample summaries, read faster than Inspect reads them."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from inspect_ai.log import EvalSampleSummary, read_eval_log_sample_summaries
from pydantic import TypeAdapter, model_validator

_MEMBER = "summaries.json"


class _AsWritten(EvalSampleSummary):
    @model_validator(mode="after")
    def thin_data(self) -> Self:  # type: ignore[override, unused-ignore]  # only a warm mypy sees a clash
        """Long values were cut when the log was written. Seeking them again is most of Inspect's time."""
        return self


_SUMMARIES = TypeAdapter(list[_AsWritten])


def read_summaries(file: Path) -> Sequence[EvalSampleSummary]:
    """A sample that was run again may come twice, and the later one counts."""
    if file.suffix == ".eval":
        with zipfile.ZipFile(file) as archive:
            if _MEMBER in archive.namelist():
                return _SUMMARIES.validate_json(archive.read(_MEMBER))
    return read_eval_log_sample_summaries(file)  # a JSON log, or one that is still being written
