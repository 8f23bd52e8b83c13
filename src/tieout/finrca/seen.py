"""What an agent retrieved, inferred from what its commands printed."""

import re
from collections.abc import Iterable

from tieout.finrca.ledger import Ledger
from tieout.finrca.records import Record


def seen(ledger: Ledger, outputs: Iterable[str]) -> set[Record]:
    """The records whose key was printed; for an allocation, both of its ids on one line.

    This is an estimate: a key also shows in the rows that refer to it, and a script can test a row unprinted.
    """
    lines = [set(re.findall(r"[\w-]+", line)) for output in outputs for line in output.splitlines()]
    words = set[str]().union(*lines)
    found: set[Record] = {record for table in ledger.tables.values() for record in table.get(*words)}
    for line in lines:
        found.update(a for a in ledger.allocations.where("payment_id", *line) if a.invoice_id in line)
    return found
