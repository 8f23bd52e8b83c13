"""Payables: the search for unrecorded liabilities, and vendors' statements."""
