"""One company, from a seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from typing import Any

import pyarrow as pa
from pydantic import ConfigDict, TypeAdapter, ValidationError

from tieout.company import facts, graph
from tieout.company.documents import Document
from tieout.company.money import Cents, dollars
from tieout.errors import InputError, TieoutError
from tieout.priors.model import Edition, Industry, Priors

_REVENUE = (5_000_000, 250_000_000)


@dataclass(frozen=True)
class Company:
    industry: Industry
    values: Mapping[str, Any]
    """Every node's value by name, with `industry`, `seed`, `scale` and `priors`."""
    edition: Edition = 1

    @property
    def documents(self) -> list[Document]:
        return sorted(self.values["documents"], key=lambda document: document.path)

    def tables(self) -> dict[str, pa.Table]:
        published = (node for node in graph.nodes(self.industry, self.edition).values() if node.is_fact)
        return {node.name: facts.table(self.values[node.name], node.returns) for node in published}


def _override(industry: Industry, edition: Edition, name: str, value: Any) -> Any:
    """Money is given in dollars."""
    scalars = {node.name: node.returns for node in graph.nodes(industry, edition).values() if node.scalar}
    if name not in scalars:
        near = " or ".join(get_close_matches(name, scalars, 3)) or "one that `tieout graph` lists"
        raise InputError(f"overrides: {name} is not a scalar node of a {industry} company. Try {near}.")
    money = scalars[name] == Cents
    try:
        adapter = TypeAdapter[Any](float if money else scalars[name], config=ConfigDict(allow_inf_nan=False))
        checked = adapter.validate_python(value)
    except ValidationError as error:
        raise InputError(f"overrides: {name} cannot be {value!r}. {error.errors()[0]['msg']}.") from None
    return dollars(checked) if money else checked


def simulate(
    industry: Industry,
    seed: int,
    priors: Priors,
    *,
    year_end: date | None = None,
    scale: int = 1,
    overrides: Mapping[str, Any] | None = None,
    edition: Edition = 1,
    own_schemes: Sequence[object] = (),
) -> Company:
    """Run the graph and check its invariants."""
    given = {name: _override(industry, edition, name, value) for name, value in (overrides or {}).items()}
    fixed: dict[str, Any] = ({"year_end": year_end} if year_end else {}) | given
    fixed |= {"own_schemes": tuple(own_schemes)} if own_schemes else {}
    prior = priors.industries[industry].annual_revenue
    revenues = [fixed["annual_revenue"] / 100] if "annual_revenue" in fixed else [prior.low, prior.high]
    if not all(_REVENUE[0] <= revenue <= _REVENUE[1] for revenue in revenues):
        raise InputError(f"annual_revenue must lie between ${_REVENUE[0]:,} and ${_REVENUE[1]:,}.")
    blame = f"These overrides give no believable company ({', '.join(given)}): "
    try:
        values = graph.run(
            industry, {"seed": seed, "scale": scale, "priors": priors.industries[industry]}, fixed, edition
        )
    except (ArithmeticError, AssertionError, LookupError, ValueError, StopIteration) as error:
        if given:
            raise InputError(f"{blame}{error}. Use values nearer the priors.") from error
        raise
    if broken := values["broken_invariants"]:
        causes = "; ".join(found.message for found in broken[:3])
        if own_schemes:
            raise InputError(
                f"With your scheme's entries, {industry}:{seed} does not tie: {causes}. Use no account "
                "that has a ledger of its own, and amounts that the company could bear."
            )
        if given:
            raise InputError(f"{blame}{causes}. Use values nearer the priors.")
        raise TieoutError(
            f"{industry}:{seed} breaks an invariant: {causes}. Check the priors, or report the seed."
        )
    return Company(industry, values, edition)
