"""Two pages from a folder of logs: a leaderboard to publish, and a review of the graded work.

Each loads its own libraries, so import from `publishing`, `serving` and `handout`. `comparison` and
`forecast` answer the commands that print their answer.
"""
