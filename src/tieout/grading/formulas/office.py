"""LibreOffice computes what the embedded engine may not.

It gets a new workbook of plain values and vetted formulas, so it sees no macro, link or stored result.
"""

import atexit
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from tieout.grading import limits, xlsx
from tieout.grading.formulas.parsing import Parsed, function_name
from tieout.grading.workbook import Area, Fault, Formula, Sheet, Value, Workbook, address

Place = tuple[Sheet, int, int]
"""A cell's sheet, row and column."""

INSTALL = "Install LibreOffice Calc (apt install libreoffice-calc), and grade again"
_ENDLESS = Fault("#ENDLESS", f"its formula takes over {limits.FORMULA_SECONDS} seconds or too much memory")
_USUAL = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")
_PREFIXED = {"CONCAT", "DAYS", "IFNA", "IFS", "MAXIFS", "MINIFS", "NUMBERVALUE", "SWITCH", "TEXTJOIN", "XOR"}
_PIECE = re.compile(r'_ERROR\("([^"]*)"\)|"(?:[^"]|"")*"|\b_R(\d+)\b|([\w.]+)\(')
# By default LibreOffice keeps stored results, and a workbook that XlsxWriter makes stores zeros.
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item>
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>en-US</value></prop></item>
</oor:items>
"""
_idle_profiles: list[Path] = []


def find_office() -> str | None:
    return shutil.which("soffice", path=os.pathsep.join([os.environ.get("PATH", ""), *_USUAL]))


def compute(
    book: Workbook, values: Mapping[Place, Value], formulas: Mapping[Place, Parsed]
) -> dict[Place, Value]:
    """The result of each formula, given the values."""
    office = find_office()
    if office is None:
        return dict.fromkeys(formulas, Fault("#?", f"its formula needs LibreOffice. {INSTALL}", ours=True))
    with tempfile.TemporaryDirectory(prefix="tieout-") as scratch, _profile() as profile:
        source, result = Path(scratch, "in", "book.xlsx"), Path(scratch, "book.xlsx")
        source.parent.mkdir()
        _write(source, book, values, formulas)
        status = _convert(office, profile, source)
        if status == 0 and result.is_file():
            sheets = dict(zip(book.sheets, xlsx.read(result.read_bytes(), results=True).sheets, strict=True))
            found = {place: sheets[place[0]].get(*place[1:]) for place in formulas}
            return {place: "" if v is None or isinstance(v, Formula) else v for place, v in found.items()}
        # A limit stops it with a signal. Were LibreOffice itself at fault, an empty workbook would fail too.
        _write(source, book, {}, {})
        if status and _convert(office, profile, source) == 0 and result.is_file():
            return dict.fromkeys(formulas, _ENDLESS)
    return dict.fromkeys(
        formulas, Fault("#?", f"LibreOffice failed to compute its formula. {INSTALL}", ours=True)
    )


@contextmanager
def _profile() -> Iterator[Path]:
    """Two conversions cannot share a profile, and a new one costs a second, so each is kept for the next."""
    try:
        profile = _idle_profiles.pop()
    except IndexError:
        profile = Path(tempfile.mkdtemp(prefix="tieout-office-"))
        atexit.register(shutil.rmtree, profile, ignore_errors=True)
        (profile / "user").mkdir()
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
    try:
        yield profile
    finally:
        _idle_profiles.append(profile)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle_profiles.clear)


def _convert(office: str, profile: Path, source: Path) -> int | None:
    """The exit status, or None if it hung without working."""
    command = [
        office,
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        "--norestore",
        "--nolockcheck",
    ]
    command += ["--convert-to", "xlsx", "--outdir", str(source.parents[1]), str(source)]
    if sys.platform != "win32":
        caps = f"ulimit -c 0; ulimit -t {limits.FORMULA_SECONDS}; ulimit -d {limits.FORMULA_BYTES >> 10}"
        command = ["/bin/sh", "-c", f'{caps}; exec "$@"', "sh", *command]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            return process.wait(limits.FORMULA_SECONDS * 20)
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
            return None


def _write(
    path: Path, book: Workbook, values: Mapping[Place, Value], formulas: Mapping[Place, Parsed]
) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"date_1904": book.date1904}) as file:
        names = {sheet: _legal(sheet.name, number) for number, sheet in enumerate(book.sheets)}
        pages = {sheet: file.add_worksheet(name) for sheet, name in names.items()}
        for sheet, page in pages.items():
            for row in sheet.hidden_rows:
                page.set_row(row - 1, options={"hidden": True})
        for (sheet, row, column), value in values.items():
            if isinstance(value, Fault):
                pages[sheet].write_formula(row - 1, column - 1, "=NA()" if value.text == "#N/A" else "=1/0")
            elif isinstance(value, str):
                pages[sheet].write_string(row - 1, column - 1, value)
            else:
                pages[sheet].write(row - 1, column - 1, value)
        for (sheet, row, column), parsed in formulas.items():
            written, text = sheet.get(row, column), _spelled(parsed, names)
            if isinstance(written, Formula) and written.element:
                y, x = written.element
                text = f"{{=INDEX({text},{y + 1},{x + 1})}}" if y or x else f"{{={text}}}"
            pages[sheet].write_formula(row - 1, column - 1, text)


def _legal(name: str, number: int) -> str:
    """INDIRECT finds a sheet by its name, so that is kept wherever Excel would allow it."""
    return name if re.fullmatch(r"(?!')[^\[\]:*?/\\]{1,31}(?<!')", name) else f"Renamed {number}"


def _spelled(parsed: Parsed, names: Mapping[Sheet, str]) -> str:
    def piece(match: re.Match[str]) -> str:
        error, index, function = match.groups()
        if index:
            place = parsed.ranges[int(index)]
            quoted = names[place.sheet].replace("'", "''")
            return f"'{quoted}'!{_corners(place.area)}"
        if function and function_name(function) in _PREFIXED:
            return f"_xlfn.{function_name(function)}("
        return error or match[0]

    return _PIECE.sub(piece, parsed.shape)


def _corners(area: Area) -> str:
    return ":".join(dict.fromkeys([address(area.top, area.left), address(area.bottom, area.right)]))
