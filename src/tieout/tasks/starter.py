"""What an author starts from: a working task and rubric, and JSON Schemas for an editor."""

import json
import re
from pathlib import Path

from pydantic import BaseModel

from tieout.engagements import Spec
from tieout.engagements.scheme_file import SchemeFile
from tieout.errors import InputError
from tieout.priors.model import Priors
from tieout.tasks.library import available
from tieout.tasks.model import RubricFile, SharedFile, TaskFile

_SCHEMAS: dict[str, type[BaseModel]] = {
    "task": TaskFile,
    "rubric": RubricFile,
    "shared": SharedFile,
    "engagement": Spec,
    "priors": Priors,
    "scheme": SchemeFile,
}
_TASK = """\
# yaml-language-server: $schema=../schemas/task.json
title: "TITLE"
version: 1
industries: [manufacturing, staffing]
instructions: |
  Agree the bank balances of {{ client }} at {{ year_end }} to the banks' confirmations.
sheets:
  - name: Balances
    procedure: For each ledger account, give the balance that its bank confirms, and cite the confirmation.
    tables:
      - id: balances
        title: Balances confirmed
        key: [Account]
        columns:
          Account: id
          Confirmed: {type: money, total: true}
          Source: document
          Notes: text
        prefill: select account as "Account" from bank_accounts order by 1
"""
_RUBRIC = """\
# yaml-language-server: $schema=../schemas/rubric.json
# `tieout facts manufacturing-1` lists the tables that a check can select from.
checks:
  - id: balances-confirmed
    says: Each balance is the one that the bank confirms, and the confirmation is cited.
    procedure: confirmation
    table: balances
    expect: |
      select account as "Account", confirmed as "Confirmed", path as "Source"
      from reconciliations join documents on kind = 'bank_confirmation' and subject = bank
    evidence: select path from documents where kind = 'bank_confirmation'
"""


def write_starter(name: str, content: Path) -> list[Path]:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,60}", name):
        raise InputError(f"{name!r} cannot name a task. Use lower-case letters, digits and hyphens.")
    content.mkdir(parents=True, exist_ok=True)
    files = {
        content / "tasks" / f"{name}.yaml": _TASK.replace("TITLE", name.replace("-", " ").capitalize()),
        content / "rubrics" / f"{name}.yaml": _RUBRIC,
    }
    if name in available(content) or any(path.exists() for path in files):
        raise InputError(f"There is already a task or rubric {name}. Choose another name.")
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return [*files, *write_schemas(content / "schemas")]


def write_schemas(out: Path) -> list[Path]:
    out.mkdir(parents=True, exist_ok=True)
    for name, model in _SCHEMAS.items():
        (out / f"{name}.json").write_text(json.dumps(model.model_json_schema(), indent=1), encoding="utf-8")
    return [out / f"{name}.json" for name in _SCHEMAS]
