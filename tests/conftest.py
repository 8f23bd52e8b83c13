"""What many tests share. Two engagements of each edition are generated once, into the tests' own cache."""

import os
import textwrap

import pytest

from tieout import engagements
from tieout.content import BUILT_IN


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Set TIEOUT_CACHE to keep the engagements from one run of the tests to the next."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIEOUT_CACHE", os.environ.get("TIEOUT_CACHE") or str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def manufacturing(_own_cache):
    return engagements.resolve("manufacturing-1", BUILT_IN)


@pytest.fixture(scope="session")
def staffing(_own_cache):
    return engagements.resolve("staffing-1", BUILT_IN)


@pytest.fixture(scope="session", params=engagements.INDUSTRIES)
def engagement(request):
    """Each of the two in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def field_manufacturing(_own_cache):
    return engagements.resolve("manufacturing-4", BUILT_IN)


@pytest.fixture(scope="session")
def field_staffing(_own_cache):
    return engagements.resolve("staffing-4", BUILT_IN)


@pytest.fixture(scope="session", params=engagements.INDUSTRIES)
def field_company(request):
    """Each of edition 2's two in turn."""
    return request.getfixturevalue(f"field_{request.param}")


@pytest.fixture(scope="session")
def example():
    """A content folder with the task `petty-cash` and the engagement `corner-shop`."""
    folder = BUILT_IN.parent / "shared" / "example"
    if not folder.is_dir():
        pytest.skip(f"the example content is not at {folder}")
    return folder


@pytest.fixture
def write(tmp_path):
    """Write a file under `tmp_path`, and return its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return path

    return write
