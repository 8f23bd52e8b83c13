"""Tell the copies of a table from the preparer's own workings, which may share its headers or labels.

The key's answers play no part, so a second guess in a working earns nothing.
"""

from tieout.grading.key import Table
from tieout.grading.layout import Site


def copies(table: Table, sites: list[Site]) -> list[Site]:
    """A list with every column but the notes, or any part of a form, on a sheet that has it whole."""
    if not table.key:  # labels are found only under their title, if the workbook has it
        homes = {site.sheet for site in sites if len(site.labels) == len(table.columns)}
        return [site for site in sites if site.sheet in homes]
    needed = {column.header for column in table.columns if column.type != "text"}
    whole = [site for site in sites if needed <= site.columns.keys()]
    homes = {site.sheet for site in whole if site.titled}
    return [site for site in whole if site.sheet in homes]
