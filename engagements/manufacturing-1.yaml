industry: manufacturing
seed: 101
year_end: 2025-12-31
