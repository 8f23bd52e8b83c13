"""What a system says about a case, and how that is read from a model's reply."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass

from tieout.finrca.policy import Cause

MAX_REPLY = 200_000  # characters, counted from the end


@dataclass(frozen=True)
class Answer:
    cause: Cause | None  # None abstains
    reason: str = ""
    records: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # tables said to hold no row for the transaction

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def read_answer(reply: str) -> Answer | None:
    """The last JSON object in a reply that has a `cause`, or None where there is none."""
    reply = reply[-MAX_REPLY:]
    decoder = json.JSONDecoder(strict=False)
    for start in reversed([match.start() for match in re.finditer(r'\{\s*"', reply)]):
        with suppress(ValueError, RecursionError):
            said, _ = decoder.raw_decode(reply, start)
            if "cause" in said:
                reason = str(said.get("reason") or "")
                return Answer(
                    _cause(said["cause"]), reason, _ids(said.get("records")), _tables(said.get("absent"))
                )
    return None


def _cause(said: object) -> Cause | None:
    """A cause by its name or its code (F07), in any case."""
    name = re.sub(r"[\s-]+", "_", str(said).strip().upper())
    return next((c for c in Cause if name == c or (c is not Cause.NONE and name == c[:3])), None)


def _ids(said: object) -> tuple[str, ...]:
    items = said if isinstance(said, list) else [said]
    return tuple(dict.fromkeys(str(item).strip() for item in items if item))


def _tables(said: object) -> tuple[str, ...]:
    return tuple(name.lower().removesuffix(".csv") for name in _ids(said))
