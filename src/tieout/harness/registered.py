"""What tieout adds to Inspect. Every `inspect` command imports this, so the engines load only when called."""

from inspect_ai import Task, task

from tieout.harness import agent, metrics, scoring, scripted
from tieout.harness.sandboxes import bubblewrap

__all__ = ["agent", "bubblewrap", "metrics", "scoring", "scripted", "workpapers"]

Names = str | list[str] | None


@task
def workpapers(
    tasks: Names = None,
    engagements: Names = None,
    sandbox: str = "auto",
    content: str | None = None,
) -> Task:
    """A staff auditor's fieldwork: complete a workpaper from the binder.

    Args:
        tasks: Names from `tieout list`. By default, the standard eight.
        engagements: Names, INDUSTRY:SEED, YAML files or folders. By default, the standard six.
        sandbox: auto, docker, bubblewrap, k8s or local.
        content: The folder of your own tasks, rubrics and engagements. By default, the current one.
    """
    from tieout.harness import exam

    with exam.plain_errors():
        return exam.build("workpapers", exam.fieldwork, tasks, engagements, sandbox, content)
