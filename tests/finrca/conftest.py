import tarfile

import pytest

from tieout.content import BUILT_IN
from tieout.finrca.cases import DataSet
from tieout.finrca.generator import generated


@pytest.fixture(scope="session")
def own(_own_cache):
    return generated(5, 0.2)


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    archive = BUILT_IN.parent / "shared" / "finrca" / "benchmark.tar.xz"
    if not archive.is_file():
        pytest.skip(f"the published FinRCA data is not at {archive}")
    folder = tmp_path_factory.mktemp("published")
    with tarfile.open(archive) as packed:
        wanted = [m for m in packed if "/full/" in m.name or m.name.endswith("rca_ground_truth.jsonl")]
        packed.extractall(folder, wanted, filter="data")
    return DataSet.at(folder)


@pytest.fixture(scope="session")
def case_of(own):
    """A case of our own data by its story's name."""
    cases = {case.scenario_variant.removeprefix("legitimate_"): case for case in own.cases("all")}
    return cases.__getitem__
