"""What this machine can run. Nothing here calls a provider or prints a key."""

import os
from dataclasses import dataclass

from dotenv import dotenv_values, find_dotenv

from tieout.harness.sandboxes import choice, jail, tools

_KEYS = {"ANTHROPIC_API_KEY": "anthropic/", "OPENAI_API_KEY": "openai/"}
_SANDBOXES = {
    "docker": "the standard sandbox",
    "bubblewrap": "a sandbox with no engine",
    "k8s": "for large runs",
}


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    detail: str


def examine() -> list[Finding]:
    findings = []
    for provider, use in _SANDBOXES.items():
        problem = choice.problem(provider)
        findings.append(Finding(provider, problem is None, problem or use))
    if jail.problem() is None:
        lacking = [package for name, package in tools.programs().items() if name not in jail.host_programs()]
        detail = f"apt install {' '.join(lacking)}" if lacking else ", ".join(tools.programs())
        findings.append(Finding("bubblewrap's programs", not lacking, detail))
    # Inspect reads a .env file too.
    settings = {**dotenv_values(find_dotenv(usecwd=True)), **os.environ}
    for name, models in _KEYS.items():
        is_set = bool(settings.get(name))
        findings.append(
            Finding(name, is_set, "set, not tried" if is_set else f"export it to run {models} models")
        )
    return findings


def verdict(findings: list[Finding]) -> str:
    have = {finding.part for finding in findings if finding.ok}
    needs = {
        "Docker or bubblewrap": have & _SANDBOXES.keys(),
        "its provider's key": have & _KEYS.keys(),
    }
    lacking = [need for need, met in needs.items() if not met]
    model = f"A model needs {' and '.join(lacking)}." if lacking else "So can a model."
    return f"Scripted auditors can run. {model}"
