title: Inventory cycle
edition: 2
industries: [manufacturing]
hours: 16
instructions: >-
  Audit the inventory of {{ client }} for the year ended {{ year_end }}: metal from the stores onward, work in
  process, scrap, and the count, cost and worth of the closing stock. Nobody has selected anything for you. Decide
  where to look, find what is misstated or lost, establish it, and conclude. Colleagues have the other cycles, and a
  true finding in one of theirs neither earns nor costs anything.
sheets:
  - include: findings
  - include: cycle-conclusion
