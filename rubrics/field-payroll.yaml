checks:
  - include: findings
    with: {scope: "cycle = 'payroll'"}
  - include: cycle-conclusion
