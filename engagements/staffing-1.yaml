industry: staffing
seed: 201
year_end: 2025-12-31
