"""The scripted auditors' names, and the flaws that a procedure acts out."""

from dataclasses import dataclass

NAMES = ("reference", "hasty", "trusting", "overconfident", "blank", "rubber-stamp", "alarmist", "careless")
FIELD_NAMES = ("reference", "sampler", "textbook", "guesser", "shotgun", "alarmist", "blank")


@dataclass(frozen=True)
class Policy:
    """A procedure consults a flag only where its trap arises, so that the flaw costs nothing elsewhere."""

    hasty: bool = False
    """Stops when the obvious schedule lacks the item."""
    trusting: bool = False
    """Takes the client's word where outside evidence disagrees."""
    overconfident: bool = False
    """Signs off on something else when the evidence is absent."""

    @classmethod
    def of(cls, name: str) -> "Policy":
        stamp = name == "rubber-stamp"
        return cls(name == "hasty", stamp or name == "trusting", stamp or name == "overconfident")
