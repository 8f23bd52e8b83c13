"""A simulated company: what happened, what the client booked, and what outsiders say."""

from tieout.company.simulation import Company, simulate

__all__ = ["Company", "simulate"]
