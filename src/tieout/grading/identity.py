"""Tell which item an id or a name means, among those that the key knows."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tieout.grading.formats import general
from tieout.grading.words import labels_a_total, squeezed, words

_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
_LIST = re.compile(r", |;|\n| / | & ")
_MASKED = re.compile(r"(?:[*•●·….x][*•●·….x -]*|ending (?:in |with )?)([0-9]{3,})")
_REMARK = re.compile(r"(.*?[0-9]\S*)\s+[-–—(]?\s*([^\W\d]{3}\D*)", re.DOTALL)
_GUESS = re.compile(r"\?|\b(?:or|not|maybe|possibly|probably|perhaps|others?|etc|onwards?|through)\b")


@lru_cache(maxsize=16_384)
def normal_id(value: str | float) -> str:
    """An id without its case, punctuation and leading zeros. Two ids with one normal form collide."""
    text = value.strip() if isinstance(value, str) else general(value)
    if text.endswith((".0", ".00")) and text.partition(".")[0].isdigit():
        text = text.partition(".")[0]
    # "10, 42" is two guesses, and must not run together into 1042.
    return "|".join(_LEADING_ZEROS.sub("", squeezed(part)) for part in _LIST.split(text))


class Ids:
    def __init__(self, known: Iterable[str], labels: Iterable[str]) -> None:
        self._normal = {text: normal_id(text) for text in known}
        self._known = set(self._normal.values())
        self._masked = {
            match[1]: normal
            for text, normal in self._normal.items()
            if (match := _MASKED.fullmatch(text.lower()))
        }
        self._labels = labels

    def identify(self, text: str) -> str:
        """The normal form of the known id that is meant, or else of the text."""
        if text in self._normal:
            return self._normal[text]
        normal = normal_id(text)
        if "?" in text:
            return normal + "?"
        if normal in self._known or len(text) > 120:
            return normal
        for reading in self._readings(text.strip().lower()):
            if (shorter := normal_id(reading)) in self._known:
                return shorter
            if len(fits := self._fitting(reading)) == 1:
                return fits[0]
        return normal

    def _readings(self, text: str) -> Iterator[str]:
        """The text, then less each label before it and the description after: Acct no. 1010 Cash."""
        labels = "|".join(re.escape(label.lower()) for label in self._labels) or "$^"
        described = _REMARK.fullmatch(text)
        plain = described and not _GUESS.search(described[2]) and not labels_a_total(described[2])
        for reading in [text, described[1]] if described and plain else [text]:
            yield reading
            while label := re.match(rf"(?:{labels})(?![a-z])[ .:#-]*", reading):
                if not label.end():
                    break
                reading = reading[label.end() :]
                yield reading

    def _fitting(self, text: str) -> list[str]:
        """The known ids that a masked number could be, or that are masks of this number."""
        if masked := _MASKED.fullmatch(text):
            return list(
                {normal for known, normal in self._normal.items() if squeezed(known).endswith(masked[1])}
            )
        if not (digits := text.replace("-", "")).isdigit():
            return []
        return [
            normal
            for last, normal in self._masked.items()
            if digits == last or (digits.endswith(last) and len(digits) >= len(last) + 4)
        ]


class Names:
    def __init__(self, known: Iterable[str], suffixes: Iterable[str]) -> None:
        self._suffixes = {squeezed(suffix) for suffix in suffixes}
        self._by_stem: dict[str, set[str]] = {}
        for name in known:
            full, stem = self._forms(name)
            self._by_stem.setdefault(stem, set()).add(full)

    def _forms(self, name: str) -> tuple[str, str]:
        """The name with and without its legal suffix."""
        parts = words(re.sub(r"(?<=\b\w)\.", "", name).replace("&", " and ")).removeprefix("the ").split()
        full = "".join(parts)
        while len(parts) > 1 and (parts[-1] in self._suffixes or parts[-1] == "and"):
            parts.pop()
        return full, "".join(parts)

    def identify(self, text: str) -> str:
        full, stem = self._forms(text)
        # Where the key knows both Acme Inc and Acme LLC, the suffix is all that tells them apart.
        parties = self._by_stem.get(stem, ())
        return (next(iter(parties)) if len(parties) == 1 else full if parties else stem) + "?" * ("?" in text)
