"""Floats added up in the same way on every Python.

Since 3.12 the built-in `sum` makes up for what each addition rounds away, which moves a total's last digit
and, now and then, a cent. Whatever decides an exam adds floats with `float_sum`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_compensating: ContextVar[bool] = ContextVar("compensating", default=False)


def float_sum(values: Iterable[float]) -> float:
    """From left to right, rounded at each step."""
    if _compensating.get():
        return _compensated_sum(values)
    total: float = 0
    for value in values:
        total += value
    return total


@contextmanager
def compensated() -> Iterator[None]:
    """Add as tieout 0.1.0 did on Python 3.12 and 3.13, to make again a company that a log of it names."""
    token = _compensating.set(True)
    try:
        yield
    finally:
        _compensating.reset(token)


def _compensated_sum(values: Iterable[float]) -> float:
    """Neumaier's method, which those Pythons apply only where a float is added to a float."""
    total: float = 0
    lost = 0.0
    for value in values:
        rounded = total + value
        if isinstance(total, float) and isinstance(value, float):
            larger, smaller = (total, value) if abs(total) >= abs(value) else (value, total)
            lost += (larger - rounded) + smaller
        total = rounded
    return total + lost
