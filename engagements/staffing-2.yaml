industry: staffing
seed: 202
year_end: 2025-12-31
