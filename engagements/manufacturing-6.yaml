edition: 2
industry: manufacturing
seed: 106
year_end: 2025-06-30
