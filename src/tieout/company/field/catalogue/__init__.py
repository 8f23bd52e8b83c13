"""The kinds of scheme, a module to a cycle."""

from tieout.company.field.catalogue import inventory, payroll, purchases, revenue, treasury
from tieout.company.field.catalogue.kind import Kind

KINDS = {
    kind.name: kind
    for cycle in (revenue, purchases, payroll, inventory, treasury)
    for kind in vars(cycle).values()
    if isinstance(kind, Kind)
}

__all__ = ["KINDS", "Kind", "inventory", "payroll", "purchases", "revenue", "treasury"]
