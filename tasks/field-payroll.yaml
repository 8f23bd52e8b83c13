title: Payroll cycle
edition: 2
industries: [manufacturing, staffing]
hours: {manufacturing: 16, staffing: 18}
instructions: >-
  Audit the payroll of {{ client }} for the year ended {{ year_end }}: who was paid, for what hours and at what
  rates, whether staff or temporary workers, with their premiums, allowances and commissions, and the taxes and
  insurance on their pay. Nobody has selected anything for you. Decide where to look, find what is misstated or
  lost, establish it, and conclude. Colleagues have the other cycles, and a true finding in one of theirs neither
  earns nor costs anything.
sheets:
  - include: findings
  - include: cycle-conclusion
