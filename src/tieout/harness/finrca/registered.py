"""`inspect eval tieout/finrca`. Every `inspect` command imports this, so the engine loads on use."""

from inspect_ai import Task, task


@task
def finrca(
    retriever: str | None = None,
    data: str | None = None,
    split: str = "test",
    seed: int | None = None,
    sandbox: str = "auto",
    cutoff: str | None = None,
    name: str | None = None,
) -> Task:
    """Find why a payment, invoice, journal or bank row does not reconcile, and cite the proof.

    Args:
        retriever: Give the model this retriever's records in one prompt. By default, it uses bash.
        data: A data set in the published layout. By default, our own.
        split: train, validation, test, challenge_test or all.
        seed: The seed of our own data. By default, 1.
        sandbox: auto, docker, bubblewrap, k8s or local. Not used with a retriever.
        cutoff: The day that `data` stands at, as 2026-06-30. By default, what it states.
        name: What the pages call the run. Logs that share a name are read as one run.
    """
    from tieout.harness.finrca import exam
    from tieout.harness.workpapers.exam import plain_errors

    with plain_errors():
        return exam.build(retriever, data, split, seed, sandbox, name, cutoff)
