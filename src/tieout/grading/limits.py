"""What a workbook may cost to grade. Each limit is far above any real workpaper."""

MAX_FILE_BYTES = 25 * 2**20
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_CELLS = 1_000_000
MAX_TAGS = 8_000_000
"""Empty formatted cells cost time too."""
MAX_TABLE_ROWS = 50_000
MAX_TABLE_COPIES = 200

MAX_FORMULA_CHARACTERS = 8_192
"""Excel's own limit."""
MAX_FORMULA_DEPTH = 100
FORMULA_STEPS = 20_000_000
WORKBOOK_STEPS = 300_000_000
RESERVE_STEPS = 100_000_000
"""Kept for small formulas when the workbook's steps are spent, so that slow ones spoil no ordinary one."""
SMALL_FORMULA_STEPS = 500_000
FORMULA_SECONDS = 600
"""A backstop for all of a workbook's formulas, far past what its steps take. It gives `ungraded`."""

JUDGE_CELL_CHARACTERS = 4_000
JUDGE_CHARACTERS = 24_000


class Unreadable(Exception):
    """The file is no workbook, or is past a limit. That is the preparer's fault, and scores 0."""
