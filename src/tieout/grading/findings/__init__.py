"""Grade a list of findings, in the preparer's own words and grouping, against the schemes of a key."""
