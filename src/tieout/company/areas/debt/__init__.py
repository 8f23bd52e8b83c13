"""Debt: interest, the current portion, covenants and classification."""
