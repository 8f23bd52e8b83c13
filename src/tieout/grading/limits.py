"""What a workbook may cost to grade. Each limit is far above any real workpaper."""

MAX_FILE_BYTES = 25 * 2**20
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_CELLS = 1_000_000
MAX_TAGS = 8_000_000
"""Empty formatted cells cost time too."""
MAX_TABLE_ROWS = 50_000
MAX_TABLE_COPIES = 200

EMBEDDED_STEPS = 2_000_000
"""A count and not a time, so that a busy machine gives the same grade. LibreOffice takes what is left."""
FORMULA_SECONDS = 6
"""Of LibreOffice's processor time, for the same reason."""
FORMULA_BYTES = 2 * 2**30

JUDGE_CELL_CHARACTERS = 4_000
JUDGE_CHARACTERS = 24_000


class Unreadable(Exception):
    """The file is no workbook, or is past a limit. That is the preparer's fault, and scores 0."""
