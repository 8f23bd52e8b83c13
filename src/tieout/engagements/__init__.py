"""From a name, a seed, a file or a folder to an engagement."""

from tieout.engagements.cache import clear as clear_cache
from tieout.engagements.engagement import Engagement
from tieout.engagements.references import available, generate, resolve, temporary
from tieout.engagements.spec import STANDARD, Spec
from tieout.priors.model import INDUSTRIES

__all__ = [
    "INDUSTRIES",
    "STANDARD",
    "Engagement",
    "Spec",
    "available",
    "clear_cache",
    "generate",
    "resolve",
    "temporary",
]
