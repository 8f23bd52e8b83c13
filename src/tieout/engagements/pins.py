"""The shipped fingerprints of the standard engagements, which make a change to the exam deliberate."""

import logging
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from tieout.content import BUILT_IN
from tieout.engagements.engagement import Engagement

PINS = BUILT_IN / "engagements" / "fingerprints.json"
_log = logging.getLogger(__name__)


class Pins(BaseModel):
    format: Literal[1] = 1
    fingerprints: dict[str, str]


def shipped() -> dict[str, str]:
    return Pins.model_validate_json(PINS.read_bytes()).fingerprints


def warn_if_changed(engagement: Engagement) -> None:
    if shipped().get(engagement.name, engagement.fingerprint) != engagement.fingerprint:
        _log.warning(
            "%s differs from the standard engagement of that name, so its scores are not comparable with "
            "others'. Install the versions in constraints.txt, and use the built-in spec and priors.",
            engagement.name,
        )


def pin(engagements: Iterable[Engagement]) -> None:
    pins = Pins(fingerprints={engagement.name: engagement.fingerprint for engagement in engagements})
    PINS.write_bytes(pins.model_dump_json(indent=2).encode() + b"\n")
