"""Revenue: vouching, cutoff, later credits, and what is owed back to customers."""
