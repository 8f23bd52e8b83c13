"""Read a CSV file as Excel saves it."""

import csv
import re
from pathlib import Path

import pyarrow as pa

from tieout.engagements.grid import table_of
from tieout.errors import InputError


def read_csv(path: Path) -> pa.Table:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, strict=True, skipinitialspace=True)
            read = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. In Excel, save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(
            f"{path}, line {reader.line_num}: {error}. Save it as CSV UTF-8 (comma delimited)."
        ) from None
    # The first line, and the one below a title, if they are one cell that holds other separators.
    starts = [row for _, row in read if any(row)][:6]
    for at, row in enumerate(starts):
        if len(row) > 1:
            break
        if len(re.findall(r"[;\t|\0]", row[0])) >= (2 if at else 1):
            raise InputError(f"{path} is not separated by commas. Save it as CSV UTF-8 (comma delimited).")
    return table_of(read, path, "line")
