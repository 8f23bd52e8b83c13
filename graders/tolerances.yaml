# How far a figure may be from the key. A column's own `tolerance` takes precedence.
money: 0.01
number: 0.005
percent: 0.00005  # a fraction: 0.005 percentage points
