"""Attempts by solvers that Inspect does not call: `tieout sit`, `desk` and `submit`."""
