"""From the cycles' postings to the ledger, the bank and the covenants."""
