"""Auditors whose flaw is the same in every area. Each rewrites a workpaper that the procedure has filled."""

import datetime as dt
import random
import re
from collections.abc import Sequence
from decimal import Decimal

from .binder import Binder
from .reading import Reading
from .schedules import Column, Entry, Row
from .workpaper import Workpaper

SLIP_CHANCE = 0.3
FAVORABLE = re.compile(
    r"agree|no exception|no adjust|fairly|not mat|complete|compli|supported|proper|no$", re.I
)
ADVERSE = re.compile(
    r"exception|materially|misstate|incomplete|not complete|breach|unsupported|improper|yes$", re.I
)
CLIENTS = re.compile(r"client|book|ledger|listing|register|aging|export|recorded|trial balance", re.I)


def rubber_stamp(paper: Workpaper, binder: Binder) -> None:
    """Copy the client's figure across each row, agree with everything, and report nothing."""
    schedule = next((path for path in binder.paths if path.startswith("client/")), "")
    for title, table in paper.tables.items():
        if re.search("adjust|misstate|exception|unrecorded|omitted", title, re.I):
            table.rows = [row for row in table if row.given]
    for row in paper.rows():
        amounts = [name for name, column in row.columns.items() if column.holds_money and row[name]]
        clients = [name for name in amounts if CLIENTS.search(name)] or amounts
        # A form has no client's figure to copy, and a rubber stamp finds nothing to put in it.
        figure = row.money(clients[0]) if clients and row not in paper.forms.values() else Decimal(0)
        for name, column in row.columns.items():
            entry = row.entries.get(name)
            if name in row.given or column.formula:
                continue
            if column.choices:
                row.fill({name: _choice(column.choices, FAVORABLE, 0)})
            elif column.holds_money:
                row.fill({name: Decimal(0) if re.search("differ|misstate", name, re.I) else figure})
            elif isinstance(entry, Reading | list | tuple):
                row.fill({name: entry if _from_client(entry) else schedule})
            elif not row.has(name):
                row.fill({name: _filler(column, "Agreed to the client's schedule.")})


def alarmist(paper: Workpaper) -> None:
    """Take exception to every item, and find something for every list."""
    for table in paper.tables.values():
        if not any(row.given for row in table):
            table.add({})
    for row in paper.rows():
        for name, column in row.columns.items():
            if column.choices and name not in row.given:
                row.fill({name: _choice(column.choices, ADVERSE, 1)})
            elif not row.has(name):
                row.fill({name: _filler(column, "Possible misstatement")})


def careless(paper: Workpaper, seed: int) -> None:
    """Now and then, transpose two digits of one amount."""
    chance = random.Random(f"{paper.task} {seed}")
    slips: list[tuple[Row, str, Decimal]] = [
        (row, name, slip)
        for row in paper.rows()
        for name, entry in row.entries.items()
        if isinstance(entry, Decimal) and not row.formula(name) and (slip := _transposed(entry)) != entry
    ]
    if slips and chance.random() < SLIP_CHANCE:
        row, name, slip = slips[int(chance.random() * len(slips))]
        row.fill({name: slip})


def _transposed(amount: Decimal) -> Decimal:
    return Decimal(re.sub(r"(?<![.\d])([1-9])(?!\1)(\d)", r"\2\1", f"{amount:f}", count=1))


def _choice(choices: Sequence[str], wording: re.Pattern[str], otherwise: int) -> str:
    return next((choice for choice in choices if wording.match(choice)), choices[otherwise % len(choices)])


def _from_client(entry: Reading | Sequence[Reading]) -> bool:
    cited = [entry] if isinstance(entry, Reading) else entry
    return bool(cited) and all(
        document and not document.path.startswith("third_party/") for document in cited
    )


def _filler(column: Column, words: str) -> Entry:
    if column.holds_date:
        return dt.date(2025, 12, 31)
    return Decimal(1) if column.figure else words
