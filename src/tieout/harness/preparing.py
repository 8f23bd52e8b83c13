"""What every exam does for Inspect as it is built."""

from pathlib import Path

from inspect_ai.model import ModelName

from tieout.harness import salvage, scripted
from tieout.harness.inspect_private import active_model
from tieout.harness.record import OUTSIDE


def prepare_run(content: Path | None = None) -> None:
    """Mend the logs that are about to be resumed, and price the model so that `--cost-limit` works."""
    salvage.before_resuming()
    model = active_model()
    if model and ModelName(model).api not in (scripted.PROVIDER, OUTSIDE):
        from tieout.harness.cost import Prices

        Prices.load(content).meter(model)
