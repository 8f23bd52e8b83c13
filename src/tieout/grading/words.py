"""Text without its typing: case, accents, punctuation and spacing."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_TOTAL = re.compile(r"^(?:grand |sub |net )?(?:sub)?totals?\b|\b(?:sub)?totals?$|^(?:sum|net|net effect)$")
_NOTE = re.compile(
    r"(?:reviewer |preparer |auditor )?(?:notes?|nb|n b|comments?|sources?|legend|tick ?marks?|memo|see"
    r"|conclusion|prepared by|reviewed by)(?: \d\d?)?(?: \D|$)"
)


@lru_cache(maxsize=16_384)
def _words(text: str) -> str:
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(_WORD.findall(text.casefold()))


def words(text: str) -> str:
    """Lower-case words and figures, one space apart."""
    return _words(text) if len(text) < 200 else _words.__wrapped__(text)


def squeezed(text: str) -> str:
    return words(text).replace(" ", "")


def labels_a_total(text: str) -> bool:
    return bool(_TOTAL.search(words(re.sub(r"\([^()]*\)", "", text[:200]))))


def labels_a_note(text: str) -> bool:
    """A remark or a legend entry that stands where a row's key would."""
    plain = words(text[:200])
    return not plain or text.rstrip().endswith(":") or bool(_NOTE.match(plain))
