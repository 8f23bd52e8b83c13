"""All that tieout takes from Inspect's private modules, which any release of it may change.

To allow a newer Inspect, check these against it, run the tests, and raise the cap in `pyproject.toml`.
Every `inspect` command imports this, so name only modules that Inspect has loaded by then.
"""

from inspect_ai._util.error import PrerequisiteError
from inspect_ai.log._samples import sample_active
from inspect_ai.model._model import active_model
from inspect_ai.util._sandbox.context import sandbox_environments_context_var
from inspect_ai.util._sandbox.local import LocalSandboxEnvironment

__all__ = [
    "LocalSandboxEnvironment",
    "PrerequisiteError",
    "active_model",
    "sample_active",
    "sandbox_environments_context_var",
]
