industry: staffing
seed: 203
year_end: 2025-06-30
