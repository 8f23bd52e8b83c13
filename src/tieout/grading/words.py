"""Text without its typing, and the few things that may stand beside an answer without changing it."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
# Not (x), (y) or (n), which may be answers.
_MARK = r"[(\[{](?:[a-mo-wz1-9]|tb|gl|py|(?:note|tm|fn) ?\w\w?)[)\]}]|[*^†‡✓✔√☑✅ⓐ-ⓩ①-⑳¹²³⁴-⁹ᵃᵇᶜᵈ]\ufe0f?"
MARK = re.compile(_MARK, re.IGNORECASE)
"""A tickmark or a footnote's mark."""
_LAST_MARK = re.compile(rf"(?<=\S)[ ,]*(?:{_MARK})$", re.IGNORECASE)
_TOTAL = re.compile(r"^(?:grand |sub |net )?(?:sub)?totals?\b|\b(?:sub)?totals?$|^(?:sum|net|net effect)$")
_SIGN_OFF = r"(?:prepared|reviewed|approved|checked|performed|completed|signed)(?: off)?(?: by| on)?|dated?"
SIGN_OFF = re.compile(rf"(?:{_SIGN_OFF}|preparer|reviewer|sign ?off|initials)\b")
_NOTE = re.compile(
    r"(?:auditor )?(?:notes?|nb|n b|comments?|sources?|legend|tick ?marks?|memo|see|conclusion)"
    r"(?: \d\d?)?(?: \D|$)"
)

EVIDENCE = (
    "the an its bank vendor customer lender carrier statement confirmation reply invoice receipt "
    "contract agreement letter notice advice order purchase shipping receiving freight bill of lading report "
    "deposit detail check cheque wire remittance ledger gl tb trial balance listing aging register schedule "
    "reconciliation timesheet minutes memo support supporting source document evidence binder file copy "
    "signed final page pp row line section paragraph item sheet tab and on in at dated ref wp workpaper "
    "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july august "
    "september october november december"
)
"""Words that only name a paper or a place in it. A citation is made of these."""
PLACES = "note comment tickmark legend basis adjustment conclusion working above below column cell"
"""What `see` may point to within the workpaper."""


@lru_cache(maxsize=16_384)
def _words(text: str) -> str:
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(_WORD.findall(text.casefold()))


def words(text: str) -> str:
    """Lower-case words and figures, one space apart."""
    return _words(text) if len(text) < 200 else _words.__wrapped__(text)


def phrase(text: str) -> str:
    """Its words, with each "not" written out."""
    return words(re.sub(r"(?i)n['’]t", " not", re.sub(r"(?i)\bcan['’]t", "cannot", text)))


def squeezed(text: str) -> str:
    return words(text).replace(" ", "")


def unmarked(text: str) -> str:
    """Without the tickmarks and footnote marks that follow it."""
    text = text.strip()
    while len(text) < 200 and (mark := _LAST_MARK.search(text)):
        text = text[: mark.start()]
    return text


@lru_cache(maxsize=4096)
def labels_a_total(text: str) -> bool:
    if re.fullmatch(r"\S*\d\S*", text[:200]):  # an id, such as TOTAL-1042
        return False
    return bool(_TOTAL.search(words(re.sub(r"\([^()]*\)", "", text[:200]))))


def labels_a_note(text: str) -> bool:
    """A remark, a sign-off or a legend's entry, standing where a row's key would."""
    plain = words(text[:200])
    marked = not plain or (MARK.match(text) and not re.match(r"\*+ ?\d{3}", text))
    return bool(marked or text.rstrip().endswith(":") or _NOTE.match(plain) or SIGN_OFF.match(plain))
