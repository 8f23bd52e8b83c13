"""The free binder: the client's exports, and the figures of the planning file."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import pandas as pd
import pypdfium2

_MONEY = r"([-(]?)\$?([\d,]+\.\d\d)(-?)"
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Books:
    def __init__(self, binder: Path, say: Callable[[str], None]) -> None:
        self._binder, self._say = binder, say
        self._exports: dict[str, pd.DataFrame] = {}

    def has(self, export: str) -> bool:
        return (self._binder / "client" / f"{export}.csv").is_file()

    def __getitem__(self, export: str) -> pd.DataFrame:
        if export not in self._exports:
            self._say(f"OPENED client/{export}.csv")
            rows = pd.read_csv(self._binder / "client" / f"{export}.csv", dtype={"Invoice number": str})
            for column in rows:
                first = rows[column].first_valid_index()
                if first is not None and _DATE.fullmatch(str(rows[column][first])):
                    rows[column] = pd.to_datetime(rows[column], format="%Y-%m-%d")
            self._exports[export] = rows
        return self._exports[export]

    @cached_property
    def end(self) -> pd.Timestamp:
        return pd.Timestamp(str(self["receivables"]["As of"].max()))

    @cached_property
    def start(self) -> pd.Timestamp:
        return pd.Timestamp(str(self["receivables"]["As of"].min())) + pd.Timedelta(days=1)

    def before_end(self, days: int) -> pd.Timestamp:
        return self.end - pd.Timedelta(days=days)

    def in_year(self, days: "pd.Series[pd.Timestamp]") -> "pd.Series[bool]":
        return days.between(self.start, self.end)

    @cached_property
    def trivial(self) -> float:
        return self.figure("planning/planning_memo.pdf", "Clearly trivial")

    def figure(self, document: str, label: str) -> float:
        """The amount that follows a label."""
        pages = pypdfium2.PdfDocument(self._binder / document)
        text = " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)
        pages.close()
        found = re.search(rf"{re.escape(label)}:? {_MONEY}", text)
        if found is None:
            raise LookupError(f"{document} gives no {label}.")
        return float(found[2].replace(",", "")) * (-1 if found[1] or found[3] else 1)

    def closing(self, low: str, high: str) -> float:
        """The credit balance of the accounts from one number up to another."""
        balances = self["trial_balance"]
        return float(-balances.Closing[(balances.Account >= low) & (balances.Account < high)].sum())
