title: Revenue cycle
edition: 2
industries: [manufacturing, staffing]
hours: {manufacturing: 26, staffing: 29}
instructions: >-
  Audit the revenue and receivables of {{ client }} for the year ended {{ year_end }}: billing and its cutoff,
  credits and write-offs, rebates, customers' payments, and what customers still owe. Nobody has selected anything
  for you. Decide where to look, find what is misstated or lost, establish it, and conclude. Colleagues have the
  other cycles, and a true finding in one of theirs neither earns nor costs anything.
sheets:
  - include: findings
  - include: cycle-conclusion
