edition: 2
industry: staffing
seed: 205
year_end: 2025-06-30
