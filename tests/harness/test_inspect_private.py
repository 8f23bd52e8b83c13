import ast
from importlib.metadata import version
from pathlib import Path

import pytest

import tieout
from tieout.harness import inspect_private

SOURCE = Path(tieout.__file__).parent


def private_imports(source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if name.startswith(("inspect_ai.", "k8s_sandbox.")) and "._" in name]


@pytest.mark.parametrize(
    "source",
    [
        "import inspect_ai._util.error",
        "from inspect_ai.model import _model",
        "def late():\n    from inspect_ai.log._samples import sample_active",
    ],
)
def test_a_private_import_is_seen_however_it_is_written(source):
    assert private_imports(source)


def test_one_module_holds_every_private_import_of_inspect():
    holders = [path for path in SOURCE.rglob("*.py") if private_imports(path.read_text())]
    assert holders == [Path(inspect_private.__file__)]


def test_the_inspect_that_is_tested_is_the_one_that_is_allowed():
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text()
    assert f'"inspect-ai=={version("inspect-ai")}"' in project
