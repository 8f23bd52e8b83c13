industry: manufacturing
seed: 102
year_end: 2025-09-30
