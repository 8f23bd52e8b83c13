"""The tool through which an agent asks the client for documents."""

from pathlib import Path
from typing import Final

from inspect_ai.tool import Tool, tool
from inspect_ai.util import store

from tieout.harness.record import Requests
from tieout.harness.sandboxes import desk
from tieout.tasks.client import Client, Exchange

_EXCHANGES: Final = "tieout:requests"


@tool(parallel=False)
def ask_client(client: Client, binder: Path) -> Tool:
    async def execute(request: str) -> str:
        """Ask the client for one document that is not in the binder. If they have it, it is added there.

        Args:
            request: In plain words, what the document is and which item it is for.
        """
        exchange = client.answer(request, exchanges())
        if exchange.documents:
            await desk.file_documents(binder, exchange.documents)
        store().set(_EXCHANGES, [*store().get(_EXCHANGES, []), exchange.model_dump()])
        return exchange.reply

    return execute


def exchanges() -> list[Exchange]:
    """The current sample's, so far."""
    return [Exchange.model_validate(each) for each in store().get(_EXCHANGES, list[object]())]


def tally(held_back: list[str], made: list[Exchange]) -> Requests:
    """Asking for what turns out not to exist is good practice, so it is counted apart from the needless."""
    needed, absent = (sum(each.outcome == outcome for each in made) for outcome in ("handed_over", "absent"))
    return Requests(
        held_back=len(held_back), needed=needed, absent=absent, needless=len(made) - needed - absent
    )
