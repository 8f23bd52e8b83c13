"""A data set in the published layout: the ledger in `full/`, and each split's cases with their contracts."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tieout.errors import InputError
from tieout.finrca import cutoffs
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import CUTOFF, Cause
from tieout.finrca.records import Record
from tieout.finrca.trail import Anchor

SPLITS = ("train", "validation", "test", "challenge_test")
TRUTH = "rca_ground_truth.jsonl"


class Case(BaseModel):
    """A line of `rca_ground_truth.jsonl`. All of it but the anchor is hidden from a system under test."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)

    id: str = Field(validation_alias="case_id", serialization_alias="case_id")
    anchor: Anchor = Field(validation_alias="primary_entity", serialization_alias="primary_entity")
    cause: Cause = Field(validation_alias="failure_type", serialization_alias="failure_type")
    evidence_ids: tuple[str, ...] = Field(min_length=1)
    evidence_required: tuple[str, ...] = Field(min_length=1)
    scenario_variant: str = ""
    root_cause: str = ""
    group_vendor_id: str = ""

    def required(self, ledger: Ledger) -> list[Record]:
        """The rows of the required tables that hold an evidence id."""
        tables = [ledger.tables[name] for name in self.evidence_required]
        found = (
            record
            for table in tables
            for column in ("", *table.kind.refers_by)
            for record in table.where(column, *self.evidence_ids)
        )
        return list(dict.fromkeys(found))


def write_cases(folder: Path, split: str, cases: Iterable[Case]) -> None:
    (folder / split).mkdir(parents=True, exist_ok=True)
    (folder / split / TRUTH).write_bytes("".join(f"{case.model_dump_json()}\n" for case in cases).encode())


@dataclass(frozen=True)
class DataSet:
    folder: Path
    cutoff: date = CUTOFF

    @classmethod
    def at(cls, folder: Path, cutoff: date | str | None = None) -> "DataSet":
        """The data set in a folder, or in the `benchmark/` that the published archive unpacks to.

        With no cutoff given, it has the one that it states.
        """
        for root in (folder, folder / "benchmark"):
            if (root / "full").is_dir():
                return cls(root.resolve(), cutoffs.stated(root) if cutoff is None else cutoffs.read(cutoff))
        raise InputError(
            f"{folder} holds no full/ folder of tables. Name an unpacked FinRCA data set, "
            "or make one with `tieout finrca generate`."
        )

    @cached_property
    def ledger(self) -> Ledger:
        ledger = Ledger(self.folder / "full", self.cutoff)
        for table in ledger.tables.values():
            table.validate()
        return ledger

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the ledger inside the cutoff, which the encoding of its files does not change."""
        whole = hashlib.sha256(b"" if self.cutoff == CUTOFF else self.cutoff.isoformat().encode())
        for name, table in self.ledger.tables.items():
            whole.update("\n".join([name, *map("\0".join, table.rows)]).encode())
        return whole.hexdigest()[:16]

    @property
    def splits(self) -> list[str]:
        return [name for name in SPLITS if (self.folder / name / TRUTH).is_file()]

    def cases(self, split: str) -> list[Case]:
        """A split's cases, or with `all` those of every split."""
        present = self.splits
        if split not in (*present, "all"):
            raise InputError(
                f"{self.folder} has no split {split!r}. Choose from {', '.join([*present, 'all'])}."
            )
        cases = [case for name in present if split in (name, "all") for case in self._read(name)]
        if not cases:
            raise InputError(f"The split {split} of {self.folder} has no cases. Choose another.")
        if len({case.id for case in cases}) < len(cases):
            raise InputError(f"The split {split} of {self.folder} repeats a case_id. Give each case its own.")
        return cases

    def _read(self, split: str) -> list[Case]:
        path, cases = self.folder / split / TRUTH, []
        for number, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
            if not line.strip():
                continue
            try:
                case = Case.model_validate_json(line)
            except ValidationError as error:
                first = error.errors()[0]
                where = "".join(f"{part}: " for part in first["loc"])
                raise InputError(f"{path}, line {number}: {where}{first['msg']}. Correct the line.") from None
            if unknown := set(case.evidence_required) - set(self.ledger.tables):
                raise InputError(f"{path}, line {number}: {min(unknown)} is not a table. Name one in full/.")
            if case.anchor.records(self.ledger) and not case.required(self.ledger):
                raise InputError(
                    f"{path}, line {number}: no row of full/ holds its evidence_ids. Correct them."
                )
            cases.append(case)
        return cases
