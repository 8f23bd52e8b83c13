"""`tieout doctor` and `tieout sandbox build`."""

from typing import Annotated

import typer

from tieout.cli.options import print_table
from tieout.errors import InputError

app = typer.Typer()
sandbox = typer.Typer(help="Prepare the agent's sandbox.", no_args_is_help=True)
app.add_typer(sandbox, name="sandbox")


@app.command()
def doctor() -> None:
    """Say what is installed, what is missing and how to get it."""
    from tieout.harness.doctor import examine, verdict

    findings = examine()
    print_table(
        ["Part", "State", "Detail"], [(f.part, "ok" if f.ok else "missing", f.detail) for f in findings]
    )
    print(f"\n{verdict(findings)}")


@sandbox.command()
def build(
    provider: Annotated[str, typer.Argument(help="auto, docker or bubblewrap.")] = "auto",
    push: Annotated[
        str | None, typer.Option(metavar="REPOSITORY", help="Push the image, for Kubernetes.")
    ] = None,
) -> None:
    """Build the Docker image, or bubblewrap's Python, now and not at first use."""
    from tieout.harness.sandboxes import choice, containers, tools

    if provider not in ("auto", "docker", "bubblewrap") or (push and provider == "bubblewrap"):
        raise InputError("Build for docker or bubblewrap. Kubernetes runs Docker's image, sent with --push.")
    if choice.choose("docker" if push else provider, scripted=False) == "bubblewrap":
        print(f"bubblewrap's Python is ready in {tools.toolbox()}")
        return
    print(f"{containers.build(print)} is ready.")
    if push:
        print(f"Pushed. For -T sandbox=k8s: export TIEOUT_IMAGE={containers.push(push)}")
