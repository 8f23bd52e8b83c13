industry: manufacturing
seed: 103
year_end: 2025-12-31
