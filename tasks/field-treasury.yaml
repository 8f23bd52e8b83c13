title: Treasury cycle
edition: 2
industries: [manufacturing, staffing]
hours: {manufacturing: 19, staffing: 14}
instructions: >-
  Audit the treasury of {{ client }} for the year ended {{ year_end }}: cash, debt, fixed assets, prepaids, other
  income, equity and dealings with the owner, and manual entries. Nobody has selected anything for you. Decide where
  to look, find what is misstated or lost, establish it, and conclude. Colleagues have the other cycles, and a true
  finding in one of theirs neither earns nor costs anything.
sheets:
  - include: findings
  - include: cycle-conclusion
