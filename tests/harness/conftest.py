import pytest

from tests.harness import shop
from tieout.harness.sandboxes import jail


@pytest.fixture(scope="session")
def content(tmp_path_factory):
    return shop.write(tmp_path_factory.mktemp("content"), ("vouchers", "again"))


@pytest.fixture(scope="session")
def right(content):
    return shop.workbook(content)


@pytest.fixture
def isolated():
    """Task arguments under which a model that is not scripted may run."""
    if problem := jail.problem():
        pytest.skip(problem)
    return {"sandbox": "bubblewrap"}


@pytest.fixture
def anyio_backend():
    return "asyncio"
