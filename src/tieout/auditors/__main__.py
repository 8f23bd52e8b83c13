"""`python auditor.pyz NAME [SEED]`, in the folder that holds `workpaper.xlsx` and `binder/`."""

import argparse
import sys
from pathlib import Path

from .fieldwork import NoProcedure, solve
from .policy import NAMES

parser = argparse.ArgumentParser(description="Fill in workpaper.xlsx from binder/.")
parser.add_argument("name", choices=NAMES)
parser.add_argument("seed", type=int, nargs="?", default=0)
arguments = parser.parse_args()
try:
    solve(arguments.name, Path.cwd(), arguments.seed, print)
except NoProcedure as error:
    print(error, file=sys.stderr)
    sys.exit(3)
