"""Run agents on Inspect AI. Every `inspect` command loads this package, so import from its modules."""
