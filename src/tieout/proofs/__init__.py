"""The two proofs of a task on an engagement: it is solvable, and it is discriminating."""

from tieout.proofs.auditing import has_reference, solved_by
from tieout.proofs.report import Report, prove, summary, sweep

__all__ = ["Report", "has_reference", "prove", "solved_by", "summary", "sweep"]
