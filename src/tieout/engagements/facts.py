"""The fact tables of an engagement: Parquet, CSV or Excel files, one to a table."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tieout.content import is_litter
from tieout.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

_WORKBOOKS = (".xlsx", ".xlsm")
_log = logging.getLogger(__name__)


def fact_files(folder: Path) -> dict[str, Path]:
    """`Petty cash.csv` is the table `petty_cash`. A workbook gives way to the CSV that was saved from it."""
    tables: dict[str, Path] = {}
    for path in sorted(folder.glob("*"), key=lambda path: (path.suffix.lower() in _WORKBOOKS, path)):
        if path.suffix.lower() in (".csv", ".parquet", *_WORKBOOKS) and not is_litter(path):
            name = re.sub(r"\W+", "_", path.stem).lower()
            first = tables.setdefault(name, path)
            if first == path:
                continue
            if path.suffix.lower() not in _WORKBOOKS or first.suffix.lower() in _WORKBOOKS:
                raise InputError(f"{first} and {path.name} are both the table {name}. Keep one.")
            _log.warning("%s is not read, as %s is the table %s.", path, first.name, name)
    return dict(sorted(tables.items(), key=lambda table: table[1]))


def read_table(path: Path) -> "pa.Table":
    import pyarrow as pa
    import pyarrow.parquet as pq

    from tieout.engagements.csvfile import read_csv

    if path.suffix.lower() == ".csv":
        return read_csv(path)
    if path.suffix.lower() in _WORKBOOKS:
        from tieout.engagements.xlsxfile import read_xlsx

        return read_xlsx(path)
    try:
        with pq.ParquetFile(path) as file:
            return file.read(use_threads=False)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a Parquet file: {error} Write it again.") from None


def write_tables(tables: Mapping[str, "pa.Table"], folder: Path) -> str:
    """Write the tables, and return a hash of their values that no encoding changes."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    folder.mkdir()
    whole = hashlib.sha256()
    for name, table in sorted(tables.items()):
        pq.write_table(table.replace_schema_metadata(), folder / f"{name}.parquet")
        for header, column in zip(table.column_names, table.columns, strict=True):
            values = column if pa.types.is_nested(column.type) else column.cast(pa.string())
            whole.update(json.dumps([name, header, values.to_pylist()], default=str).encode())
    return whole.hexdigest()
