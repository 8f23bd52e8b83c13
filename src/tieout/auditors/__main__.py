"""`python auditor.pyz NAME [SEED [HOURS]]`, in the folder that holds `workpaper.xlsx` and `binder/`."""

import argparse
import sys
from pathlib import Path

from .fieldwork import NoProcedure, solve
from .policy import FIELD_NAMES, NAMES

parser = argparse.ArgumentParser(description="Fill in workpaper.xlsx from binder/.")
parser.add_argument("name", choices=sorted({*NAMES, *FIELD_NAMES}))
parser.add_argument("seed", type=int, nargs="?", default=0)
parser.add_argument("hours", type=float, nargs="?", default=0)
arguments = parser.parse_args()
try:
    solve(arguments.name, Path.cwd(), arguments.seed, print, arguments.hours)
except NoProcedure as error:
    print(error, file=sys.stderr)
    sys.exit(3)
