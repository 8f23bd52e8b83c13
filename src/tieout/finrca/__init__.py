"""Reconciliation cases after FinRCA-Bench (Ghawate, arXiv 2608.18534): data, methods and scoring.

Nothing is imported here, because the scripted reference carries part of this package into the sandbox. Start
from `systems` (`data_set`, `retrieve`, `run`), `ladder.mark`, `results.compare` and `generator.generate`.
"""
