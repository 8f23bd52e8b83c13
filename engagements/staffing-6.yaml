edition: 2
industry: staffing
seed: 206
year_end: 2025-12-31
