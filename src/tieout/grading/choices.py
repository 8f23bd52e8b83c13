"""Read which one choice a cell makes. Only a tickmark, a citation or a wording of it may follow a choice."""

import re
from functools import cached_property

from tieout.grading.citations import Binder
from tieout.grading.key import Wordings
from tieout.grading.words import EVIDENCE, MARK, PLACES, phrase, unmarked, words

_LONGEST = 400
# An amount, a doubt or a cross is lost among a cell's words, and may be all that takes the choice back.
_WEIGHTY = re.compile(r"\d[,.]\d|[^\w\s.,;:!()\[\]/\\|#&§¶'’\"–—-]")
_PAPER = rf"(?:{EVIDENCE.replace(' ', '|')})s?|[a-z]*\d\w*|[a-mo-wz]|no(?= \d)"
_CITATION = (
    rf"(?:see|refer to)(?>(?: (?:{_PAPER}|(?:{PLACES.replace(' ', '|')})s?)\b)+)"
    rf"|(?:(?:traced |vouched )?to|with|per|note|ref|page|pp?|w ?p|tickmark)(?>(?: (?:{_PAPER})\b)+)"
)


def _letters(text: str) -> str:
    return "".join(text.casefold().split())


class Choices:
    def __init__(self, offered: list[str], wordings: Wordings, binder: Binder) -> None:
        self._offered, self._wordings, self._binder = offered, wordings, binder

    @cached_property
    def _meanings(self) -> dict[str, str]:
        """A wording that fits two of this column's choices means neither."""
        listed = {words(choice): others for choice, others in self._wordings.choices.items()}
        meant: dict[str, set[str]] = {}
        own: dict[str, set[str]] = {}
        for choice in self._offered:
            own.setdefault(phrase(choice) or choice, set()).add(choice)
            for wording in listed.get(words(choice), []):
                meant.setdefault(phrase(wording) or wording, set()).add(choice)
        return {wording: min(choices) for wording, choices in (meant | own).items() if len(choices) == 1}

    @cached_property
    def _grammars(self) -> dict[str, re.Pattern[str]]:
        grammars = {}
        for choice in set(self._meanings.values()):
            said = "|".join(re.escape(w) for w, meant in self._meanings.items() if meant == choice)
            grammars[choice] = re.compile(rf"(?:{said})(?: (?:{said}|{_CITATION})){{0,4}}")
        return grammars

    @cached_property
    def findings(self) -> set[str]:
        """The choices that report something wrong or untested."""
        listed = {words(finding) for finding in self._wordings.findings} if self._offered else ()
        return {choice for choice in self._offered if words(choice) in listed}

    def read(self, text: str) -> str | None:
        if text in self._offered:
            return text
        lettered = any(len(choice) == 1 for choice in self._offered)  # then (b) may be an answer
        bare = text if lettered else unmarked(text)
        for choice in self._offered:  # by the letter first: "> 90" and "< 90" have the same words
            if _letters(choice) in (_letters(text), _letters(bare)):
                return choice
        if symbol := self._meanings.get(bare.strip().rstrip("\ufe0f")):
            return symbol
        if len(text) > _LONGEST:
            return None
        _, unknown, rest = self._binder.split(text if lettered else MARK.sub(" ", text), " see file ")
        if unknown or set(_WEIGHTY.findall(rest)) - set(_WEIGHTY.findall(" ".join(self._offered).lower())):
            return None
        rest = re.sub(r"\b([a-z]{1,4})-(?=\d{3})", r"\1", rest)  # INV-101 is one word
        said = re.sub(r"\b(see|per|to|with|ref|and) see file\b", r"\1 file", phrase(rest))
        if said in self._meanings:
            return self._meanings[said]
        made = [choice for choice, grammar in self._grammars.items() if grammar.fullmatch(said)]
        return made[0] if len(made) == 1 else None

    def is_named_in(self, text: str) -> bool:
        padded = f" {phrase(text)} "
        return any(f" {said} " in padded for said in self._meanings)
