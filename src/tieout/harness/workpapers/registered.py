"""The Inspect tasks. Every `inspect` command imports this, so the engines load only when called."""

from inspect_ai import Task, task

Names = str | list[str] | None


@task
def workpapers(
    tasks: Names = None,
    engagements: Names = None,
    sandbox: str = "auto",
    content: str | None = None,
    requests: bool = False,
    name: str | None = None,
    returns: int = 1,
) -> Task:
    """A staff auditor's fieldwork: complete a workpaper from the binder.

    Args:
        tasks: Names from `tieout list`. By default, the standard eight.
        engagements: Names, INDUSTRY:SEED, YAML files or folders. By default, the standard six.
        sandbox: auto, docker, bubblewrap, k8s or local.
        content: The folder of your own tasks, rubrics and engagements. By default, the current one.
        requests: Hold some evidence back, for the agent to ask the client for.
        name: What the pages call the run. Logs that share a name are read as one run.
        returns: How often a workbook that cannot be read is handed back to be mended.
    """
    from tieout.harness.workpapers import exam

    with exam.plain_errors():
        return exam.build(
            "workpapers", exam.fieldwork, tasks, engagements, sandbox, content, requests, name, returns
        )


@task
def review(
    tasks: Names = None,
    engagements: Names = None,
    sandbox: str = "auto",
    content: str | None = None,
    requests: bool = False,
    name: str | None = None,
    returns: int = 1,
) -> Task:
    """A senior's review of a workpaper with up to three errors. It takes the arguments of `workpapers`."""
    from tieout.harness.workpapers import exam

    with exam.plain_errors():
        return exam.build(
            "review", exam.second_look, tasks, engagements, sandbox, content, requests, name, returns
        )
