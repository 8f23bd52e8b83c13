title: Purchases cycle
edition: 2
industries: [manufacturing, staffing]
hours: {manufacturing: 27, staffing: 27}
instructions: >-
  Audit the purchases and payables of {{ client }} for the year ended {{ year_end }}: what it bought and paid for,
  whether materials, freight, subcontractors, supplies or services; employees' expense claims; payments to vendors;
  and what it owed them. Nobody has selected anything for you. Decide where to look, find what is misstated or lost,
  establish it, and conclude. Colleagues have the other cycles, and a true finding in one of theirs neither earns
  nor costs anything.
sheets:
  - include: findings
  - include: cycle-conclusion
