checks:
  - include: findings
    with: {scope: "cycle = 'treasury'"}
  - include: cycle-conclusion
