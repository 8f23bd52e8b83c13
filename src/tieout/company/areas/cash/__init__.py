"""Cash: confirmations, reconciliations, and what crosses year end."""
