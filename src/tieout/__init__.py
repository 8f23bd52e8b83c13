"""Measure AI agents on audit fieldwork."""
