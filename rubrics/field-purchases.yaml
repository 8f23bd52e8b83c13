checks:
  - include: findings
    with: {scope: "cycle = 'purchases'"}
  - include: cycle-conclusion
