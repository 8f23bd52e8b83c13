"""Edition 2, the field company.

Its books are made first, with every oddity that a scheme would leave in them. Only then does `schemes` make a
few of those oddities guilty, by changing what the documents behind them say. So the free binder is the same
whatever is planted.
"""
