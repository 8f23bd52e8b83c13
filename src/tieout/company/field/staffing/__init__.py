"""The nodes of a staffing firm."""
