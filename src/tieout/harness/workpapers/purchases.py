"""The tool through which an agent spends its audit hours on evidence."""

import tempfile
from pathlib import Path
from typing import Final

import anyio
from inspect_ai.tool import Tool, tool
from inspect_ai.util import store

from tieout.engagements.evidence import Evidence, Request
from tieout.harness import scripted
from tieout.harness.sandboxes import desk

_MADE: Final = "tieout:evidence"


@tool(parallel=False)
def request_evidence(evidence: Evidence, hours: float) -> Tool:
    async def execute(kind: str, references: list[str]) -> str:
        """Obtain documents, at the price in audit hours that binder/planning/guide.md lists.

        Each is filed in binder/evidence/. Asking again for one is free. A request that would pass the
        budget is refused whole.

        Args:
            kind: A kind from that list, such as vendor_invoice.
            references: The id of each item or party that you want it for.
        """
        request = await anyio.to_thread.run_sync(evidence.request, kind, references, made(), hours)
        had = set(obtained())
        if new := [path for path in request.paths if path not in had]:
            with tempfile.TemporaryDirectory(prefix="tieout-") as folder:
                typed = store().get(scripted.READS_STATEMENTS, False)
                files = await anyio.to_thread.run_sync(evidence.write, new, Path(folder), typed)
                await desk.file_documents(Path(folder), files)
        store().set(_MADE, [*store().get(_MADE, []), request.model_dump()])
        return request.reply

    return execute


def made() -> list[Request]:
    """The current sample's requests, so far."""
    return [Request.model_validate(each) for each in store().get(_MADE, list[object]())]


def obtained() -> list[str]:
    return [path for request in made() for path in request.paths]
