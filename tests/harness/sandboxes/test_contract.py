"""Inspect's own contract for a sandbox provider, on bubblewrap."""

import pytest
from inspect_ai.util._sandbox import self_check

from tieout.harness.sandboxes.bubblewrap import Bubblewrap
from tieout.harness.sandboxes.jail import Caps

NEED_ROOT = {"test_read_file_as_user", "test_write_file_as_user", "test_exec_as_user"}
"""They add a user, as root. The sandbox has one user and no root, by design."""


@pytest.mark.anyio
@pytest.mark.parametrize("name", self_check.__all__)
async def test_contract(name, isolated):
    sandbox = Bubblewrap(Caps())
    try:
        if name in NEED_ROOT:
            with pytest.raises(RuntimeError, match="It has no root"):
                await getattr(self_check, name)(sandbox)
        else:
            await getattr(self_check, name)(sandbox)
    finally:
        await sandbox.stop()
