"""Tell a list's items from its totals, notes and spare rows. What may be an item is one."""

import re
from math import fsum

from tieout.grading.columns import as_text, opening
from tieout.grading.figures import is_dash, read_date, read_money
from tieout.grading.formats import is_date_format
from tieout.grading.guide import Cell, FoundRow, Guide, is_empty, is_idle
from tieout.grading.key import Wordings
from tieout.grading.layout import Site
from tieout.grading.words import SIGN_OFF, labels_a_note, labels_a_total, phrase, words
from tieout.grading.workbook import Fault, position

_BARE_TOTAL = re.compile(r"(?:grand |sub ?)totals?\b.*|totals?")
_SUM = re.compile(r"\W*(?:round\()?(?:sum|subtotal)\([^!]*:[^!]*", re.IGNORECASE)
AMOUNT = re.compile(r"\d,\d{3}|\d\.\d\d\b")
_ENTRY = re.compile(r"\b(?:dr|debit)\b.*\b(?:cr|credit)\b", re.IGNORECASE | re.DOTALL)
_NOTHING = re.compile(r"(?:there (?:are|were|is|was) )?(?:no(?= )|none|nil|nothing)\b(.*)")
_LISTED = (
    "item adjustment entry entries misstatement exception difference correction audit adjusting such "
    "noted identified found proposed required needed necessary to report list is are was were"
)
"""What may follow No or None, beside the words of the table's own title and headers."""
_REASON = re.compile(r"\s(?=(?:as|because|since|above|over|exceed|exceeds|exceeding|meet|met)\b)", re.I)
_DOLLARS = re.compile(r"\$ ?[\d,.]+|\d{1,3}(?:,\d{3})+(?:\.\d\d)?")
_NUMBERED = re.compile(r"(?<![\d/])(?!20\d\d\b)\d{3}")
_MEASURED = re.compile(
    r"\b(?:threshold|trivial|materiality|below|under|above|over|exceeds?|agrees?|ties?)\b", re.I
)
"""An amount may follow No items as the bar that nothing reached, or as a balance that agrees."""
_A_RESULT = re.compile(
    r"\b(?:all|every|each|no|none|nothing|nil|below|under|above|over|within|see|per|refer|agree|ties?|tied"
    r"|(?:agree|exceed|threshold|trivial|material|immaterial|clear|trac|review|test|vouch|found|noted|identif"
    r"|requir|need|correct|proper|record|fair|complete|accura|reconcil|support|match|confirm|valid|reasonab"
    r"|adequa|order|scan|search|examin|inspect|difference|exception|misstate|error|criteri|appl)\w*)\b"
)
"""A reason for No items tells of work or its result. `Out of scope` and `I think` are none."""
_UNDONE = re.compile(r"\b(?:will|says?|said|only$|last year$|found (?:an?|one|two|[1-9]\d*)\b)\b")
"""Work that is to come, partial or another's, or that found something."""
_WITHDRAWN = re.compile(
    r"withdrawn|superseded|retracted|cancell?ed|deleted"
    r"|(?:do not|not to be) post(?:ed)?|(?:passed )?not proposed"
)
_PLACEHOLDERS = ("tbd", "tbc", "unknown", "not known", "unquantified", "pending")
_SERIALS_OF_OUR_DAY = (36_526, 55_000)
_LONGEST_KEY = 6
"""In words. More is a sentence."""


def is_figure(cell: Cell) -> bool:
    """Whether it is a figure other than 0, or an attempt at one: `100 or 200`."""
    value = cell.value
    if isinstance(value, str) and not isinstance(cell.typed, float):
        terse = len(re.findall(r"[^\W\d]{2,}", value[:200])) < 2
        return terse and bool(re.search(r"(?<![\w(\[-])\d", value)) and not read_date(value)
    return bool(cell.typed if isinstance(value, str) else isinstance(value, float) and value)


def is_amount(cell: Cell) -> bool:
    """Whether it holds an amount and nothing else, in whatever column."""
    value = cell.value
    return bool(read_money(value) if isinstance(value, str) else isinstance(value, float) and value)


def is_hedged(text: str, wordings: Wordings) -> bool:
    said = f" {phrase(text)} "
    return any(f" {words(hedge)} " in said for hedge in (*wordings.reservations, *wordings.contrasts))


def withdraws(text: str) -> bool:
    """Whether a remark opens by taking back what it stands beside."""
    return bool(_WITHDRAWN.fullmatch(opening(text[:80])[0]))


class Sorter:
    """Takes a list's rows from the top down."""

    def __init__(self, site: Site, guide: Guide) -> None:
        self._site, self._sheet, self._guide, self._key = site, site.sheet, guide, guide.table.key
        self._reader = guide.readers[self._key[0]]
        self.items: list[FoundRow] = []
        self.totals: list[FoundRow] = []
        self.notes: list[FoundRow] = []
        self.says_no_items = self._ended = False
        totalled = any(column.total for column in guide.table.columns)
        self._total_row = next(
            (n for n in site.rows if totalled and "Total" in site.sheet.visible[n].values()), 0
        )

    def add(self, row: FoundRow) -> None:
        if self._ended:
            return None
        if self._guide.prefilled and self._guide.identity(row) in self._guide.prefilled:
            return self.items.append(row)
        keys = [row.cells[header] for header in self._key if not is_idle(row.cells[header])]
        if any(isinstance(cell.value, Fault) for cell in keys):
            return self.items.append(row)
        key = " ".join([as_text(cell.value).strip() for cell in keys])
        key = "" if len(key) < 5 and is_dash(key) else key
        rest = {h: cell for h, cell in row.cells.items() if h not in self._key and not is_empty(cell.value)}
        first = next((cell for cell in self._site.within(row.number).values() if isinstance(cell, str)), "")
        label = key or first
        if _BARE_TOTAL.fullmatch(words(first[:200])) or self._is_total(label, key, rest):
            return self.totals.append(row)
        # A firm's own template may have more under a list: another table, or figures with no label.
        if not self._guide.table.drawn and not self._site.exact and row.number > self._total_row:
            self._ended = self._is_a_header(rest, row.number)
            if self._ended or (self.totals and self._total_row and not key):
                return None
        if any(self._holds_figure(header, cell, label) for header, cell in rest.items()):
            return self.items.append(row)
        is_an_id = self._reader.type == "id" and any(map(str.isdigit, key)) and not labels_a_note(label)
        if is_an_id and any(isinstance(cell.value, Fault) for cell in rest.values()):
            return self.items.append(row)
        if self._says_no_items(label, rest):
            self.says_no_items = True
        elif key or any(cell.formula is None for cell in rest.values()):  # not formulas filled down
            (self.items if self._is_item(label, key, rest, row.number) else self.notes).append(row)
        return None

    def _is_a_header(self, rest: dict[str, Cell], number: int) -> bool:
        """It is bold, and has words where the list has figures."""
        readers = self._guide.readers
        worded = [
            cell.typed is None and not readers[h].is_blank(cell.value) and as_text(cell.value)[:1].isalpha()
            for h, cell in rest.items()
            if readers[h].type in ("money", "date")
        ]
        return bool(worded) and all(worded) and self._is_bold(number)

    def _is_bold(self, number: int) -> bool:
        return all(self._sheet.style(number, x).bold for x in self._sheet.visible[number])

    def _holds_figure(self, header: str, cell: Cell, label: str) -> bool:
        reader = self._guide.readers[header]
        if not (is_figure(cell) if reader.is_figure else reader.type != "date" and is_amount(cell)):
            return False
        if isinstance(cell.value, float) and _SERIALS_OF_OUR_DAY[0] < cell.value < _SERIALS_OF_OUR_DAY[1]:
            dated = is_date_format(self._sheet.style(*position(cell.address)).number_format)
            return not (SIGN_OFF.match(words(label)) or (dated and not re.search(r"\d", label)))
        return True

    def _is_total(self, label: str, key: str, rest: dict[str, Cell]) -> bool:
        if key and not labels_a_total(label):
            return False
        figures = {h: c for h, c in rest.items() if self._guide.readers[h].is_figure and is_figure(c)}
        if not labels_a_total(label):
            return bool(figures) and self._foots(figures, least=2)
        if not key or self._reader.type not in ("name", "text"):
            return True
        # Total Tool Supply is a vendor, unless it adds up the rows above it.
        return not self._reader.names.has_suffix(key) and self._foots(figures, least=1)

    def _foots(self, figures: dict[str, Cell], least: int) -> bool:
        since = self.totals[-1].number if self.totals else 0
        runs = (
            [self.items, [row for row in self.items if row.number > since]] if len(self.items) < 5_000 else []
        )

        def foots(header: str, cell: Cell, rows: list[FoundRow]) -> bool:
            above = [typed for row in rows if isinstance(typed := row.cells[header].typed, float)]
            return (
                len(above) >= least
                and isinstance(cell.typed, float)
                and abs(fsum(above) - cell.typed) < 0.011
            )

        return all(
            _SUM.fullmatch(cell.formula or "") or any(foots(header, cell, rows) for rows in runs)
            for header, cell in figures.items()
        )

    def _says_no_items(self, label: str, rest: dict[str, Cell]) -> bool:
        """With or without a reason, so long as the reason does not take it back."""
        table, wordings = self._guide.table, self._guide.wordings
        head, reason = opening(_REASON.sub(", ", label[:1000]))
        if head in ("n a", "not applicable"):
            head, reason = opening(reason)
        if head not in map(words, wordings.no_items):
            if not (nothing := _NOTHING.fullmatch(head)):
                return False
            own = words(" ".join([table.title, *table.key])).split()
            listed = {*_LISTED.split(), *(word.removesuffix("s") for word in own if not word.endswith("ed"))}
            if not all(word in listed or word.removesuffix("s") in listed for word in nothing[1].split()):
                return False
        beside = [text for cell in rest.values() if (text := as_text(cell.value)[:1000]) != label]
        said = " ".join([reason, *beside])
        doubted = "?" in label or _ENTRY.search(" ".join([label[:1000], *beside]))
        names_an_amount = _DOLLARS.search(said) and not _MEASURED.search(said)
        is_no_reason = (why := words(reason)) and (_UNDONE.search(why) or not _A_RESULT.search(why))
        return not (doubted or names_an_amount or is_no_reason or is_hedged(said, wordings))

    def _is_item(self, label: str, key: str, rest: dict[str, Cell], number: int) -> bool:
        """Of a row with no figure, which may be a caption, a legend or a sign-off."""
        reader, readers = self._reader, self._guide.readers
        short = len(key.split()) <= _LONGEST_KEY
        if (
            reader.type == "name"
            and short
            and reader.names.has_suffix(key)
            and not SIGN_OFF.match(words(key))
        ):
            return True
        if labels_a_note(label):
            return False
        said = " ".join([key, *(as_text(cell.value) for cell in rest.values())])[:400]
        if self._guide.table.rows_add_up and _ENTRY.search(said) and AMOUNT.search(said):  # an entry in prose
            return True
        in_prose = reader.type == "id" and _NUMBERED.search(_DOLLARS.sub("", key)) and _DOLLARS.search(key)
        if (in_prose and not self.totals) or any(self._is_an_answer(h, cell) for h, cell in rest.items()):
            return True
        if not key or (reader.type != "text" and not short):
            return False
        numbered = reader.type == "id" and reader.ids.is_one(key) and re.search(r"\d{3}", key)
        if self._guide.table.rows_add_up:  # an entry's caption has no amount, and is no account
            return bool(numbered and re.match(r"(?i)(?:dr|cr|acct|account|gl)?\W*\d{3}", key))
        if any(c.typed is not None or readers[h].is_blank(c.value) for h, c in rest.items()):
            return bool(numbered) or not self.totals
        if self._is_bold(number):
            return False
        if reader.type == "name":
            return not self.totals and key.istitle() and bool(rest or " " in key)
        if rest and not self.totals:
            return reader.type != "id" or (reader.ids.is_one(key) and any(map(str.isdigit, key)))
        coded = reader.type == "id" and re.match(r"(?:\S+ )?[A-Za-z]{1,4}\d*-?\d{3}", key)  # Asset FA-18600?
        return bool(coded or (numbered and (rest or re.search(r"\d", key.split()[0]))))

    def _is_an_answer(self, header: str, cell: Cell) -> bool:
        """Whether it was meant as one, though it may not be readable. A legend's words are not."""
        reader, text = self._guide.readers[header], as_text(cell.value)[:200]
        if reader.is_figure:
            return cell.typed is None and bool(
                words(text) in _PLACEHOLDERS or (len(text.split()) < 5 and AMOUNT.search(text))
            )
        if reader.type == "choice" and cell.typed is None and not self.totals and not reader.is_blank(text):
            return len(text.split()) == 1 or reader.choices.read(opening(text)[0]) is not None
        return bool(cell.typed) and reader.type in ("date", "choice", "document")
