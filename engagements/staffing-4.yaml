edition: 2
industry: staffing
seed: 204
year_end: 2025-12-31
