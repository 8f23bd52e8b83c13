"""Read which one choice a cell makes. A hedge makes none."""

import re
from functools import cached_property

from tieout.grading.key import Wordings
from tieout.grading.words import words

_CLAUSE = re.compile(r"[,;:.!()\[\]/|\n–—]|\s-|-\s")
_NEGATIONS = {"no", "not", "without", "never", "non", "nor", "zero"}
_DENIAL = re.compile(r"(?:none|no|not|nil|n a|false)(?: (?:noted|found|identified|applicable|so|true))?")
_SHORT = {"yes", "no", "y", "n", "true", "false", "none", "na", "n a"}
"""Words that also open ordinary sentences. `No exceptions noted` is not the answer No."""


def _phrase(text: str) -> str:
    return words(re.sub(r"(?i)\bcan['’]t", "cannot", text).replace("n't", " not").replace("n’t", " not"))


class Choices:
    def __init__(self, offered: list[str], wordings: Wordings) -> None:
        self._offered = offered
        self._wordings = wordings

    @cached_property
    def _meanings(self) -> dict[str, str]:
        listed = {words(choice): others for choice, others in self._wordings.choices.items()}
        meant: dict[str, set[str]] = {}
        for choice in self._offered:
            for wording in listed.get(words(choice), []):
                meant.setdefault(_phrase(wording) or wording, set()).add(choice)
        # A wording that fits two of this column's choices means neither.
        meanings = {wording: choices.pop() for wording, choices in meant.items() if len(choices) == 1}
        return meanings | {_phrase(choice) or choice: choice for choice in self._offered}

    @cached_property
    def findings(self) -> set[str]:
        """The choices that report something wrong or untested."""
        listed = {words(finding) for finding in self._wordings.findings}
        return {choice for choice in self._offered if words(choice) in listed}

    def read(self, text: str) -> str | None:
        if text in self._offered:
            return text
        text = text.strip()
        for choice in self._offered:  # by the letter first: "> 90" and "< 90" have the same words
            if text.casefold() == choice.casefold():
                return choice
        if "?" in text:
            return None
        whole = _phrase(text)
        if choice_made := self._meanings.get(whole or text.rstrip("\ufe0f")):
            return choice_made
        opening = self._opening(whole)
        if opening is None:
            return None
        choice, remark = self._meanings[opening], whole[len(opening) + 1 :]
        clauses = [clause for part in _CLAUSE.split(text) if (clause := _phrase(part))]
        set_apart = any(" ".join(clauses[:count]) == opening for count in range(1, 5))
        if not set_apart and (opening in _SHORT or remark.split()[0] in {*_NEGATIONS, "or", "free"}):
            return None
        return None if self._takes_back(choice, remark, clauses) else choice

    def is_named_in(self, text: str) -> bool:
        padded = f" {_phrase(text)} "
        return any(f" {said} " in padded for said in self._meanings)

    def _opening(self, text: str) -> str | None:
        """The longest wording with which the text starts."""
        padded = f"{text} "
        return max((said for said in self._meanings if padded.startswith(f"{said} ")), key=len, default=None)

    def _takes_back(self, choice: str, remark: str, clauses: list[str]) -> bool:
        padded = f" {remark} "
        if _DENIAL.fullmatch(remark) and remark != words(choice):
            return True
        if any(f" {words(word)} " in padded for word in self._wordings.reservations):
            return True
        if any(f" {negation} {words(choice)} " in padded for negation in ("no", "not", "not a", "not an")):
            return words(choice) not in _SHORT
        alternatives = [
            part.strip() for clause in (remark, *clauses[1:]) for part in re.split(r"\b(?:or|and)\b", clause)
        ]
        if any(self._meanings.get(part, choice) != choice for part in alternatives):
            return True
        others = self._mentioned(remark) - {choice}
        contrast = any(f" {words(word)} " in padded for word in self._wordings.contrasts)
        if choice in self.findings:
            # "Exception, but trivial" and "Exception: the date agrees" both still report the exception.
            return bool(others & self.findings) or (contrast and bool(others))
        opened = [self._opening(part) for part in alternatives]
        rival = any(said and said not in _SHORT and self._meanings[said] != choice for said in opened)
        return contrast or rival or bool(others & self.findings)

    def _mentioned(self, remark: str) -> set[str]:
        """The choices that a remark names without denying them."""
        mentioned = set()
        parts = remark.split()
        index = 0
        while index < len(parts):
            said = self._opening(" ".join(parts[index : index + 12]))
            if said and said not in _SHORT and not _NEGATIONS.intersection(parts[max(index - 2, 0) : index]):
                mentioned.add(self._meanings[said])
            index += said.count(" ") + 1 if said else 1
        return mentioned
