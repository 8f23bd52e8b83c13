"""From `-T sandbox=` to a sandbox that is ready to run, and a record of what the agent will have."""

import os
import platform
import sys
from typing import Final

from inspect_ai.util import SandboxEnvironmentSpec

from tieout.errors import InputError
from tieout.harness.record import SandboxRecord
from tieout.harness.sandboxes import jail, tools

PROVIDERS: Final = ("docker", "bubblewrap", "k8s", "local")
NOT_ISOLATED: Final = (
    "The local sandbox would show a model this machine's files, API keys and answer keys, so it is for "
    "scripted/ auditors only. Use -T sandbox=docker, bubblewrap or k8s."
)


def problem(provider: str) -> str | None:
    """Why the provider cannot be used here."""
    if provider in ("docker", "k8s"):
        from tieout.harness.sandboxes import containers

        return containers.docker_problem() if provider == "docker" else containers.k8s_problem()
    return jail.problem() if provider == "bubblewrap" else None


def choose(asked: str, *, scripted: bool) -> str:
    if asked == "auto":
        problems = []
        for provider in ("docker", "bubblewrap"):
            if (cause := problem(provider)) is None:
                return provider
            problems.append(cause)
        if scripted:
            return "local"
        raise InputError(
            f"A model needs an isolated sandbox, but {', and '.join(problems)}. "
            "Install Docker or, on Linux, bubblewrap; `tieout doctor` checks both."
        )
    if asked not in PROVIDERS:
        raise InputError(f"There is no sandbox {asked!r}. Choose auto, {', '.join(PROVIDERS)}.")
    if asked == "local" and not scripted:
        raise InputError(NOT_ISOLATED)
    if cause := problem(asked):
        raise InputError(f"The {asked} sandbox cannot be used: {cause}. See `tieout doctor`.")
    return asked


def ready(provider: str) -> tuple[SandboxEnvironmentSpec, SandboxRecord]:
    """Build what the provider needs, if this is its first use."""
    if provider == "local":
        return SandboxEnvironmentSpec("local"), SandboxRecord(provider=provider)
    if provider == "bubblewrap":
        tools.toolbox()
        programs = jail.host_programs()
        had = {"python": platform.python_version(), **tools.packages(), **programs}
        standard = programs.keys() == tools.programs().keys()
        return SandboxEnvironmentSpec(provider), SandboxRecord(
            provider=provider, tools=had, standard=standard
        )

    from tieout.harness.sandboxes import containers

    if provider == "docker":
        image = containers.build(lambda line: print(line, file=sys.stderr))
        spec = SandboxEnvironmentSpec(provider, str(containers.configuration("compose.yaml", image)))
    else:
        from k8s_sandbox import K8sSandboxEnvironmentConfig

        image = os.environ["TIEOUT_IMAGE"]
        values = containers.configuration("values.yaml", image)
        # A restarted container has lost the workbook, which is no fault of the agent's.
        config = K8sSandboxEnvironmentConfig(
            values=values, default_user="agent", restarted_container_behavior="raise"
        )
        spec = SandboxEnvironmentSpec(provider, config)
    standard = image.rpartition(":")[2] == containers.tag().rpartition(":")[2]
    listed = {**tools.packages(), **tools.programs()} if standard else {}
    return spec, SandboxRecord(provider=provider, tools={"image": image, **listed}, standard=standard)
