"""Where things are: areas, industries, the catalogue, and the line between facts and their rendering."""

import ast
import re
from pathlib import Path

import pytest

from tests.company.digests import TASKS
from tests.company.test_simulation import PRIORS
from tieout import auditors, company
from tieout.binder import kinds
from tieout.binder.rendering import renderers
from tieout.company import areas, graph, profile
from tieout.company.catalogue import Area, Kind
from tieout.company.cycles import customers, payroll, plant
from tieout.company.draws import Draw
from tieout.company.industries import traits
from tieout.company.names import Names
from tieout.content import BUILT_IN
from tieout.errors import TieoutError
from tieout.priors.model import INDUSTRIES

AREAS, KINDS, COMPANY = (Path(package.__file__).parent for package in (areas, kinds, company))


def syntax(*folders):
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        yield from ((path.name, node) for node in ast.walk(ast.parse(path.read_bytes())))


def test_an_area_has_its_tasks_name_in_every_layer():
    assert set(Area) == set(TASKS) >= auditors.TASKS
    for area in Area:
        name = area.replace("-", "_")
        assert {"misstated", "answers", "papers"} <= {path.stem for path in (AREAS / name).iterdir()}
        assert (KINDS / f"{name}.py").is_file()
        assert graph.nodes("manufacturing")[f"{name}_plan"].module == f"areas.{name}.misstated"


def test_a_document_is_filed_in_its_areas_papers_and_rendered_under_that_areas_name():
    nodes, values = graph.nodes("manufacturing"), company.simulate("manufacturing", 1, PRIORS).values
    for name in nodes["documents"].inputs:
        _, area, module = nodes[name].module.split(".")
        assert module.endswith("papers"), name
        for document in values[name]:
            assert renderers()[document.kind].__module__.startswith(f"{kinds.__name__}.{area}"), document.kind


def test_a_renderer_has_none_of_the_means_to_make_up_a_fact():
    means = {"Draw", "seed", "rounded", "business_day", "last_business_day", "ord", "hash"}
    used = {
        (file, ast.unparse(node))
        for file, node in syntax(KINDS)
        if (isinstance(node, ast.Name) and node.id in means)
        or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod))
    }
    assert not used


def test_shared_code_never_compares_an_industrys_name():
    compared = [
        (file, ast.unparse(node))
        for file, node in syntax(AREAS, KINDS, COMPANY / "cycles")
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(part, ast.Constant) and part.value in INDUSTRIES for part in ast.walk(node))
    ]
    assert not compared


@pytest.mark.parametrize(
    "ask",
    [
        lambda industry: profile.client(industry, Names(1), Draw(1, "")),
        lambda industry: customers.customers(industry, Names(1), 45, Draw(1, "")),
        lambda industry: payroll.office_payroll_budget(100, industry),
        lambda industry: plant.plant_budget(100, industry),
        lambda industry: plant.asset_classes(industry, Names(1), Draw(1, "")),
        lambda industry: list(renderers()["audit_program"](industry)),
    ],
)
def test_an_industry_without_traits_is_refused(ask):
    assert ask("manufacturing") != ask("staffing")
    with pytest.raises(TieoutError, match=r"'retail' has no traits.*industries\.py"):
        ask("retail")


@pytest.mark.parametrize("industry", INDUSTRIES)
def test_an_industrys_traits_fit_its_chart(industry):
    declared = traits(industry)
    assert sum(declared.plant_shares.values()) == pytest.approx(1)
    assert {a.industry for a in (declared.revenue_account, *declared.plant_shares)} <= {None, industry}
    assert declared.sales_post in declared.office_posts


def test_the_rubrics_name_only_kinds_of_their_own_area():
    named = {
        (area, kind)
        for area in Area
        for listed in re.findall(
            r"kind (?:=|<>|in|not in) \(?((?:'[^']+',? ?)+)",
            (BUILT_IN / "rubrics" / f"{area}.yaml").read_text(encoding="utf-8"),
        )
        for kind in re.findall(r"'([^']+)'", listed)
        if " " in kind  # a kind of document has no space
    }
    assert len(named) > 5
    assert named <= {(kind.area, kind) for kind in Kind}
