"""Work out what a column or a labelled cell holds, or why it cannot be graded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.grading import figures
from tieout.grading.citations import Binder
from tieout.grading.columns import as_text
from tieout.grading.formats import is_date_format
from tieout.grading.key import BLANK, ColumnType, Scalar, Wordings
from tieout.grading.words import SIGN_OFF, unmarked, words
from tieout.grading.workbook import Fault, serial_date
from tieout.importing.pages import Entry

SIGNED, TICKMARK, NARRATIVE = "a sign-off", "a tickmark or cross-reference", "narrative"
_NOT_APPLICABLE = "N/A"
_TICKS = re.compile(r"\b(?:t m|tm|ticks?|tick ?marks?|w p|wp|x ?ref|cross ref\w*|workpaper ref\w*|index)\b")
_PEOPLE = re.compile(
    r"\b(?:initials?|(?:done|tested|prepared|reviewed|performed) by|preparer|reviewer|sign ?off)\b"
)
HEADING = re.compile(
    r"(?:client|entity|company|period|year|fiscal year|fye|engagement|subject|date)(?: \w+)?"
)
_PROSE = re.compile(
    r"\b(?:descriptions?|comments?|notes?|explanations?|remarks?|conclusions?|nature|reasons?|purpose|basis"
    r"|disposition|observations?|rationale|narrative|details?|procedures?|memo|summary"
    r"|follow up|evidence|source|support)\b"
)
_CODE = re.compile(
    r"(?:#|\b(?:no|num|number|id|ref|account|acct|check|cheque|invoice|voucher|code|tag|po|je))\W*$", re.I
)
_COUNT = re.compile(
    r"\b(?:days?|months?|mos|years?|yrs|life|count|qty|quantity|hours|units|ratio|number of|times|size|items)"
    r"\b|# of"
)
_SETS = (
    ("Yes", "No"),
    ("Pass", "Fail"),
    ("Agrees", "Exception"),
    ("Exception", "No exception"),
    ("Met", "Not met"),
)


@dataclass(frozen=True)
class Kind:
    type: ColumnType
    choices: list[str] = field(default_factory=list)
    tolerance: float | None = None


@dataclass(frozen=True)
class Reader:
    """What an import knows beside the cells themselves."""

    binder: Binder
    wordings: Wordings
    date1904: bool

    def is_blank(self, entry: Entry) -> bool:
        return isinstance(entry.value, str) and words(entry.value) in map(words, self.wordings.blank)

    def kind(self, label: str, entries: Sequence[Entry], offered: Sequence[str], listed: bool) -> Kind | str:
        """Or the reason for leaving it out. `offered` is its drop-down, and `listed` says it is a column."""
        name = words(label)
        if _PEOPLE.search(name) or (not listed and SIGN_OFF.fullmatch(name)):
            return SIGNED
        if not listed and HEADING.fullmatch(name) and not any(_is_amount(each) for each in entries):
            return "part of the heading"
        if _TICKS.search(name) and all(
            len(as_text(each.value)) <= 12 and not _is_amount(each) for each in entries
        ):
            return TICKMARK
        if len(set(offered)) > 1 and not all(isinstance(each.value, float) for each in entries):
            return Kind("choice", list(dict.fromkeys(offered)))
        said = [each for each in entries if not self.is_blank(each) and not isinstance(each.value, Fault)]
        if not said:
            return "an error value" if any(isinstance(e.value, Fault) for e in entries) else "only N/A"
        numbers = [each for each in said if isinstance(each.value, float)]
        typed = [
            e for e in said if isinstance(e.value, str) and figures.read_money(unmarked(e.value)) is not None
        ]
        if 2 * sum(map(self._is_date, said)) > len(said):
            return Kind("date")
        if 2 * len(numbers + typed) > len(said) or all(as_text(each.value).endswith("%") for each in said):
            return _figure(label, numbers + typed or said)
        kind = self._words(label, [as_text(each.value).strip() for each in said], listed)
        if isinstance(kind, Kind) and kind.choices and any(map(self.is_blank, entries)):
            return Kind("choice", [*kind.choices, _NOT_APPLICABLE])
        return kind

    def _is_date(self, entry: Entry) -> bool:
        if isinstance(entry.value, str):
            return figures.read_date(entry.value) is not None
        return isinstance(entry.value, float) and is_date_format(entry.number_format)

    def _words(self, label: str, texts: list[str], listed: bool) -> Kind | str:
        for choices in _SETS:
            known = {
                words(w) for choice in choices for w in (choice, *self.wordings.choices.get(choice, ()))
            } - {""}
            if all(words(unmarked(text)) in known for text in texts):
                return Kind("choice", list(choices))
        if all(len(text) <= 3 and not re.search(r"\d\d|[A-Z]\d|[A-Z]{3}", text) for text in texts):
            return TICKMARK
        if all((cited := self.binder.cited(text)) and cited.files and not cited.unknown for text in texts):
            return Kind("document")
        if all(re.fullmatch(r"\S*\d\S*|[A-Za-z]{1,4} \d\S*", text) for text in texts):
            return Kind("id")
        distinct = sorted({text.casefold(): text for text in texts}.values())
        short = all(
            len(text.split()) <= 6 and not re.search(r"[;!?]|[a-z]{5}\.(?: |$)", text) for text in texts
        )
        verdict = re.search(
            r"\?|\b(?:result|status|type|class\w*|category|treatment|rating|conclusion)\b", label, re.I
        )
        if short and listed and verdict and 1 < len(distinct) <= 5:
            return Kind("choice", distinct)
        if short and verdict:
            return "one answer, with no drop-down to give the others. Add it with its `choice`"
        return Kind("name") if short and not _PROSE.search(words(label)) else NARRATIVE

    def answer(self, entry: Entry, kind: Kind) -> Scalar | None:
        """As a rubric states it. None where the cell is not of that kind."""
        value, text = entry.value, as_text(entry.value).strip()
        if isinstance(value, Fault):
            return None
        if kind.type == "choice":
            meanings = {words(w) or w: c for c in kind.choices for w in self.wordings.choices.get(c, ())}
            meanings |= {words(choice) or choice: choice for choice in kind.choices}
            if choice := meanings.get(words(unmarked(text)) or text):
                return choice
        if self.is_blank(entry):
            return _NOT_APPLICABLE if _NOT_APPLICABLE in kind.choices else BLANK
        if kind.type == "date":
            day = serial_date(value, self.date1904) if isinstance(value, float) else figures.read_date(text)
            return day.isoformat() if day else None
        if kind.type in ("money", "number", "percent"):
            if isinstance(value, float) and self._is_date(entry):
                return None
            read = {"money": figures.read_money, "number": figures.read_number}.get(
                kind.type, figures.read_percent
            )
            figure = value if isinstance(value, float) else read(unmarked(text))
            figure = None if figure is None else round(figure, 2 if kind.type == "money" else 8)
            return int(figure) if figure is not None and float(figure).is_integer() else figure
        if kind.type == "document":
            cited = self.binder.cited(text)
            return min(cited.files) if cited and cited.files else None
        return None if kind.type == "choice" else unmarked(text)


def _is_amount(entry: Entry) -> bool:
    return isinstance(entry.value, float) and "#" in entry.number_format


def _figure(label: str, entries: Sequence[Entry]) -> Kind:
    """A figure may be out by half of the last digit that its format shows."""
    form, texts = entries[0].number_format.split(";")[0], [as_text(each.value) for each in entries]
    decimals = re.search(r"0\.(0+)", form)
    half = None if form in ("General", "@") else 0.5 / 10 ** len(decimals[1] if decimals else "")
    if "%" in form or all(text.endswith("%") for text in texts):
        return Kind("percent", tolerance=half / 100 if half and half > 0.005 else None)
    if _CODE.search(label) and all(text.isdigit() for text in texts) and not re.search("[#$.]", form):
        return Kind("id")
    whole = all(text.lstrip("-").isdigit() for text in texts)
    large = "#,#" in form and any(isinstance(e.value, float) and abs(e.value) >= 1_000 for e in entries)
    if "$" not in form and not large and (_COUNT.search(label.lower()) or "x" in form.lower()):
        return Kind("number", tolerance=half if half and half > 0.005 and not whole else None)
    if (
        any(
            isinstance(e.value, float) and abs(e.value) < 100 and round(e.value, 2) != e.value
            for e in entries
        )
        and half != 0.005
    ):
        return Kind("number", tolerance=half)  # a rate or a price, which cents would blur
    return Kind("money", tolerance=half if half == 0.5 else None)
