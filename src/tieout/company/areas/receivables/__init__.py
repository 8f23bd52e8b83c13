"""Receivables: confirmations, alternative procedures and the allowance."""
