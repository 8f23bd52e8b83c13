"""The statistics that companies are drawn from, and their private release."""
