edition: 2
industry: manufacturing
seed: 104
year_end: 2025-12-31
