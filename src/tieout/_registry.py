"""What Inspect imports to find tieout's tasks, scorers, model and sandboxes. Keep it light."""

import tieout.harness.finrca
import tieout.harness.registered  # noqa: F401
