"""Subsequent events: what the client provided for, and what outsiders report."""
