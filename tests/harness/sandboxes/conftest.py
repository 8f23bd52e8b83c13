import os
from pathlib import Path

import pytest

from tieout.harness.sandboxes import choice


@pytest.fixture(scope="module", params=["bubblewrap", "docker", "k8s"])
def provider(request):
    """Each isolated sandbox that this machine can run."""
    name = request.param
    if name == "docker" and not (os.environ.get("DOCKER_HOST") or Path("/var/run/docker.sock").exists()):
        pytest.skip("there is no Docker engine")
    if problem := choice.problem(name):
        pytest.skip(problem)
    return name
