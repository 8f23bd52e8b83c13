"""The two ways a command stops short. Each message names the cause and the cure in a line or two."""

__all__ = ["InputError", "TieoutError"]


class TieoutError(Exception):
    """A proof, the grader or the machine failed. Commands exit with status 1."""


class InputError(TieoutError):
    """What the user gave cannot be used. Commands exit with status 2."""
