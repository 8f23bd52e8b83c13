"""The shipped fingerprints of the standard engagements, which make a change to the exam deliberate."""

import logging
from collections.abc import Iterable
from functools import cache
from typing import Literal

from pydantic import BaseModel

from tieout import yamlfile
from tieout.content import BUILT_IN
from tieout.engagements.engagement import Engagement
from tieout.engagements.spec import Spec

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


def standard_with_seed(spec: Spec) -> str | None:
    """The shipped engagement that is drawn from the same seed."""
    return _standard_seeds().get((spec.industry, spec.seed, spec.edition))


def warn_if_public(engagement: Engagement) -> None:
    standard = engagement.spec and standard_with_seed(engagement.spec)
    if standard and not engagement.name.startswith(standard):
        _log.warning(
            "%s has the seed of %s, which is public, so it is no private exam. Choose a large random seed.",
            engagement.name,
            standard,
        )


@cache
def _standard_seeds() -> dict[tuple[str, int, int], str]:
    specs = {file.stem: yamlfile.load(file, Spec) for file in PINS.parent.glob("*.yaml")}
    return {(spec.industry, spec.seed, spec.edition): name for name, spec in specs.items()}


def pin(engagements: Iterable[Engagement]) -> None:
    pins = Pins(fingerprints={engagement.name: engagement.fingerprint for engagement in engagements})
    PINS.write_bytes(pins.model_dump_json(indent=2).encode() + b"\n")
