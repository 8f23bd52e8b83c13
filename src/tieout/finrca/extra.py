"""The libraries that only some FinRCA methods need."""

from importlib import import_module
from types import ModuleType

from tieout.errors import TieoutError


def optional(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise TieoutError(f"This method needs {error.name}. Run: pip install 'tieout[finrca]'") from None
