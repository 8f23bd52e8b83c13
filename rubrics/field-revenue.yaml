checks:
  - include: findings
    with: {scope: "cycle = 'revenue'"}
  - include: cycle-conclusion
