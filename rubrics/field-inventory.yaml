checks:
  - include: findings
    with: {scope: "cycle = 'inventory'"}
  - include: cycle-conclusion
