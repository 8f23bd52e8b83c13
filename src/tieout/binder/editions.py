"""Which binder each edition has."""

from collections.abc import Callable, Mapping
from pathlib import Path

import pyarrow as pa

from tieout.company import Company
from tieout.priors.model import Edition

Tables = Mapping[str, pa.Table]


def _first(company: Company, _tables: Tables, folder: Path) -> str:
    from tieout.binder.rendering import render

    return render(company.values, company.documents, folder)


def _second(company: Company, tables: Tables, folder: Path) -> str:
    from tieout.binder.field.free import write_free_binder

    return write_free_binder(company, tables, folder)


_WRITERS: dict[Edition, Callable[[Company, Tables, Path], str]] = {1: _first, 2: _second}


def write(company: Company, tables: Tables, folder: Path) -> str:
    """Write the binder, and return a hash of what it says."""
    return _WRITERS[company.edition](company, tables, folder)
