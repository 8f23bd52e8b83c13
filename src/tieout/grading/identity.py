"""Read an id or a name, and tell which it means among those that are known."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from tieout.grading.formats import general
from tieout.grading.words import labels_a_total, squeezed, unmarked, words

_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
_LIST = re.compile(r", |;|\n| / | & ")
_MASKED = re.compile(r"(?:[*•●·….x][*•●·….x -]*|ending (?:in |with )?)([0-9]{3,})")
_DESCRIPTION = r"(?P<description>[^\W\d]{2}\D{1,70}|dr|cr)"
_DESCRIBED = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"(?P<id>\D{{0,9}}[0-9]+)[-/_](?=[a-z]{{4}}|[a-z]+ ){_DESCRIPTION}",  # 6300-Legal fees
        rf"(?P<id>.*?[0-9][^\s,:]*)(?:[,:]?\s+[-–—(/|·•]?\s*|[–—:(]){_DESCRIPTION}",  # 6300 - Legal fees
        rf"{_DESCRIPTION}(?: \(|: | [-–—] )(?P<id>\S*[0-9][^\s)]*)\)?",  # Legal fees (6300)
        r"(?!.*\b(?:as|of|to|from|for|than|like|see|after|before|replac\w+) \d)"
        r"(?P<description>[^\W\d]{5}\D{0,70}) (?P<id>[0-9]{4,})",  # Legal fees 6300
    )
]
_PLAIN = re.compile(r"[A-Za-z0-9-]*[0-9]")
_SHAPE = re.compile(r"(?!.*\d{3}[/&+]\d{3})(?:[a-z]{1,4} )?[^\s,;?()]+")
# An account may be called Other income, Gain or loss, or Goods received not invoiced.
_GUESS = re.compile(
    r"\?|^(?:or|and|not|plus|through|to|vs)\b|\b(?:or|and|&) (?:an)?others?\W*$|[(,-] ?(?:or|not)\b"
    r"|\b(?:maybe|possibly|probably|perhaps|likely|etc|et al|onwards?|tbd|tbc|unknown|unsure|not sure|guess"
    r"|tentative|assumed|unconfirmed|to be confirmed|excluded|removed|deleted|ignore|wrong|or similar)\b"
)
NUMBERED = re.compile(r"\d\D*\d\D*\d")
"""It has the three digits of an account or a document, which AJE 2 and TBD lack."""
_SIDES = ["dr", "cr", "debit", "credit"]


@lru_cache(maxsize=16_384)
def normal_id(value: str | float) -> str:
    """An id without its case, punctuation and leading zeros. Two ids with one normal form collide."""
    text = value.strip() if isinstance(value, str) else general(value)
    if text.endswith((".0", ".00")) and text.partition(".")[0].isdigit():
        text = text.partition(".")[0]
    # "10, 42" is two guesses, and must not run together into 1042.
    return "|".join(_LEADING_ZEROS.sub("", squeezed(part)) for part in _LIST.split(text))


@lru_cache(maxsize=16)
def _label(labels: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted((re.escape(label.lower()) for label in (*labels, *_SIDES)), key=len, reverse=True)
    return re.compile(rf"(?:{'|'.join(longest_first)})(?![a-z])[ .:#-]*(?=.)")


def _groups(text: str) -> tuple[str, ...]:
    """JE25-00028 and JE 25-28 have the same."""
    return tuple(group.lstrip("0") for group in re.findall(r"[0-9]+|[^\W\d]+|[,;?]", text.casefold()))


class Ids:
    def __init__(self, known: Iterable[str], labels: Iterable[str]) -> None:
        self._normal = {text: normal_id(text) for text in known}
        self._known = set(self._normal.values())
        self._labels = tuple(labels)

    @cached_property
    def _masked(self) -> dict[str, str]:
        return {
            m[1]: normal for text, normal in self._normal.items() if (m := _MASKED.fullmatch(text.lower()))
        }

    @cached_property
    def _shortened(self) -> dict[tuple[str, ...], set[str]]:
        """The known ids without their zeros, and those like INV-61035 by their number alone."""
        found: dict[tuple[str, ...], set[str]] = {}
        for text, normal in self._normal.items():
            found.setdefault(groups := _groups(text), set()).add(normal)
            if len(groups) == 2 and groups[0].isalpha() and len(groups[1]) > 3:
                found.setdefault(groups[1:], set()).add(normal)
        return found

    def identify(self, text: str) -> str:
        """The normal form of the known id that is meant, or else of the id that is written."""
        if text in self._normal:
            return self._normal[text]
        if "?" in text or len(text) > 120:
            return normal_id(text) + "?" * ("?" in text)
        if _PLAIN.fullmatch(text) and (not self._known or normal_id(text) in self._known):
            return normal_id(text)
        if text.isalpha() and text.isascii():
            return normal_id(text)
        readings = self._readings(text)
        for reading in readings:
            if (normal := normal_id(reading)) in self._known:
                return normal
        for reading in readings if self._known else ():
            fits = self._fitting(reading)
            # Invoice 61035 is INV-61035, and PO-61035 is not.
            if not fits and (reading is readings[0] or self._bare(text) == reading):
                fits = list(self._shortened.get(_groups(reading), ()))
            if len(fits) == 1:
                return fits[0]
        return normal_id(self._bare(text))

    def listed(self, text: str) -> frozenset[str]:
        """Each id of a cell that may hold several."""
        return frozenset(map(self.identify, self.parts(text)))

    @staticmethod
    def parts(text: str) -> list[str]:
        return [part.strip() for part in re.split(r"[,;\n]| / | & | and ", text) if words(part)]

    def is_one(self, text: str) -> bool:
        """Whether it is plainly one id, with or without a label and a description."""
        if text in self._normal:
            return True
        bare = self._bare(text[:200])
        guessed = _GUESS.search(bare) and not re.fullmatch(r"\S*\d", bare)  # TO-1042 is an id
        return bool(_SHAPE.fullmatch(bare) or _MASKED.fullmatch(bare)) and not guessed

    def _readings(self, text: str) -> list[str]:
        """The text, then less its marks, its description and each label: Acct no. 1010 Cash (a)."""
        forms = list(dict.fromkeys([text.strip().lower(), unmarked(text).lower()]))
        forms = forms[-1:] if re.search("[¹²³⁴-⁹①-⑳]", text) else forms  # or 1042² would be 10422
        described = next(filter(None, (pattern.fullmatch(forms[-1]) for pattern in _DESCRIBED)), None)
        if described and not (_GUESS.search(said := described["description"]) or labels_a_total(said)):
            forms.append(described["id"])
        readings = []
        for form in forms:
            readings.append(form)
            while label := _label(self._labels).match(form):
                readings.append(form := form[label.end() :])
        return readings

    def _bare(self, text: str) -> str:
        """The shortest reading that has lost no part of the id itself, such as the INV of INV-101."""
        whole = text.lower()
        return [r for r in self._readings(text) if not re.search(r"[\w-]$", whole[: whole.find(r)])][-1]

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

    def has_suffix(self, text: str) -> bool:
        full, stem = self._forms(unmarked(text))
        return full != stem

    def is_one(self, text: str) -> bool:
        """Whether it is plainly one name, with no remark."""
        return self._forms(text)[1] in self._by_stem or not re.search(
            r"[?;(]| (?:or|[-–—/]) ", unmarked(text)
        )

    def identify(self, text: str) -> str:
        full, stem = self._forms(text)
        if stem not in self._by_stem and (bare := unmarked(text)) != text:
            full, stem = self._forms(bare)
        # Where the key knows both Acme Inc and Acme LLC, the suffix is all that tells them apart.
        parties = self._by_stem.get(stem, ())
        return (next(iter(parties)) if len(parties) == 1 else full if parties else stem) + "?" * ("?" in text)
