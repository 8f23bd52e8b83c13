"""What Inspect imports to find tieout's tasks, scorers, model and sandboxes. Keep it light."""

import tieout.harness.agent
import tieout.harness.finrca.registered
import tieout.harness.finrca.scoring
import tieout.harness.sandboxes.bubblewrap
import tieout.harness.scripted
import tieout.harness.sitting.provider
import tieout.harness.workpapers.registered
import tieout.harness.workpapers.scoring  # noqa: F401
