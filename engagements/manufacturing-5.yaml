edition: 2
industry: manufacturing
seed: 105
year_end: 2025-09-30
