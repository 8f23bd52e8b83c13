"""The documents behind a check, found again only where they are the ones that the agent saw."""

import tempfile
from pathlib import Path

import yaml

from tieout.engagements import Engagement
from tieout.engagements.references import as_logged
from tieout.errors import TieoutError
from tieout.harness.record import EngagementRecord


def find_binder(record: EngagementRecord, contents: list[Path | None]) -> Engagement | None:
    """By its reference or name in each content folder, and then from the spec that the log carries."""
    with tempfile.TemporaryDirectory(prefix="tieout-") as folder:
        references: list[str | Path] = [record.reference, record.name]
        if record.spec:
            references.append(spec := Path(folder) / "engagement.yaml")
            spec.write_text(yaml.safe_dump(record.spec), encoding="utf-8")
        for reference in dict.fromkeys(references):
            for content in dict.fromkeys(contents):
                try:
                    if engagement := as_logged(reference, record.fingerprint, content, record.edition):
                        return engagement
                except (TieoutError, OSError):
                    continue
    return None
