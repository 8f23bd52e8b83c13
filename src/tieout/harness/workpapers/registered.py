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
def field(
    tasks: Names = None,
    engagements: Names = None,
    sandbox: str = "auto",
    content: str | None = None,
    hours: float = 1,
    schemes: Names = None,
    name: str | None = None,
    returns: int = 1,
) -> Task:
    """The field exam: find what is misstated, with complete data and a budget of hours for evidence.

    Args:
        tasks: By default field-audit and the five cycles.
        engagements: Names, INDUSTRY:SEED or YAML files, of edition 2. By default, the six field companies.
        sandbox: auto, docker, bubblewrap, k8s or local.
        content: The folder of your own tasks, rubrics and engagements. By default, the current one.
        hours: Multiplies each task's budget. Below 1, the exam is harder.
        schemes: Your own, from schemes/, to plant in every company beside ours.
        name: What the pages call the run. Logs that share a name are read as one run.
        returns: How often a workbook that cannot be read is handed back to be mended.
    """
    from tieout.harness.workpapers import exam

    with exam.plain_errors():
        return exam.build(
            "field",
            exam.fieldwork,
            tasks,
            engagements,
            sandbox,
            content,
            False,
            name,
            returns,
            hours,
            schemes,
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
