"""An engagement is a folder. A generated one and a user's own are the same thing downstream."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ValidationError

from tieout.engagements.facts import fact_files, read_table
from tieout.engagements.folders import digest, files_under
from tieout.engagements.spec import Spec
from tieout.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

MANIFEST = "manifest.json"


class Manifest(BaseModel):
    """What marks a folder as generated."""

    format: Literal[1, 2] = 1
    """2 where the spec names an edition."""
    name: str
    spec: Spec
    fingerprint: str
    """Of the facts and the documents' content, however they were encoded."""
    digest: str
    """Of the files as written, to tell whether someone has edited them since."""

    @classmethod
    def of(cls, folder: Path) -> "Manifest | None":
        """The folder's manifest, if tieout wrote it and no file has been added, removed or changed."""
        try:
            manifest = cls.model_validate_json((folder / MANIFEST).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
        return manifest if manifest.digest == digest(folder, but=MANIFEST) else None


@dataclass(frozen=True)
class Engagement:
    name: str
    folder: Path
    industry: str | None
    spec: Spec | None
    """None for a user's own engagement."""
    fingerprint: str
    _read: dict[str, "pa.Table"] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def edition(self) -> int | None:
        """Of the generator that made it. None for a user's own."""
        return self.spec.edition if self.spec else None

    @property
    def binder(self) -> Path:
        """What the agent sees."""
        return self.folder / "binder"

    @property
    def facts(self) -> Path:
        """The tables that keys are computed from. Never in the sandbox."""
        return self.folder / "facts"

    @cached_property
    def files(self) -> list[str]:
        """Every document, as `third_party/receipt.pdf`."""
        return files_under(self.binder)

    @cached_property
    def tables(self) -> dict[str, Path]:
        """The file of each fact table, by the table's name."""
        return fact_files(self.facts)

    def table(self, name: str) -> "pa.Table":
        if name not in self._read:
            self._read[name] = read_table(self.tables[name])
        return self._read[name]

    @property
    def summary(self) -> dict[str, Any]:
        """The one row of the `engagement` table, where there is one: client, year end and so on."""
        rows = self.table("engagement").to_pylist() if "engagement" in self.tables else []
        return rows[0] if len(rows) == 1 else {}


def from_folder(folder: Path) -> Engagement:
    folder = folder.resolve()
    if not (folder / "binder").is_dir():
        raise InputError(f"{folder} is not an engagement: it has no binder/ folder. Put the documents there.")
    if manifest := Manifest.of(folder):
        return Engagement(manifest.name, folder, manifest.spec.industry, manifest.spec, manifest.fingerprint)
    fingerprint = digest(folder / "binder")[:32] + digest(folder / "facts")[:32]
    industry = Engagement(folder.name, folder, None, None, fingerprint).summary.get("industry")
    return Engagement(folder.name, folder, industry, None, fingerprint)
