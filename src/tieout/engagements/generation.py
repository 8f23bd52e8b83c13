"""Simulate a company, and write its binder, facts and manifest."""

import hashlib
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

from tieout.engagements.engagement import MANIFEST, Manifest
from tieout.engagements.facts import write_tables
from tieout.engagements.folders import digest
from tieout.engagements.spec import Spec
from tieout.priors.model import Edition, Priors

_PACKAGE = Path(__file__).parents[1]
_GENERATOR = (
    "binder/**/*",
    "company/**/*",
    "engagements/facts.py",
    "engagements/generation.py",
    "engagements/planting.py",
    "english.py",
)
_NOT_READ = {1: {"__pycache__", "field"}, 2: {"__pycache__", "areas", "cycles", "kinds"}}
"""By edition, the folders of the generator that decide none of its bytes."""
_LIBRARIES = (
    "apache-hamilton",
    "numpy",
    "pandas",
    "pyarrow",
    "python-docx",
    "reportlab",
    "xlsxwriter",
)


@dataclass(frozen=True)
class Recipe:
    """A spec with its priors read."""

    name: str
    spec: Spec
    priors: Priors

    @property
    def cache_key(self) -> str:
        """Of everything that decides the bytes."""
        industry = self.priors.industries[self.spec.industry]
        parts = [self.spec.model_dump_json(exclude={"priors"}), industry.model_dump_json()]
        parts.append(_generator(self.spec.edition))
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:24]

    def write(self, folder: Path) -> None:
        """Generate into an empty folder."""
        from tieout import company
        from tieout.binder import editions

        spec = self.spec
        simulate = partial(
            company.simulate,
            spec.industry,
            spec.seed,
            self.priors,
            year_end=spec.year_end,
            scale=spec.scale,
            overrides=spec.overrides,
            edition=spec.edition,
        )
        simulated = simulate()
        tables = simulated.tables()
        if spec.schemes:
            from tieout.engagements.planting import plant

            planted = plant(spec, tables)
            simulated = simulate(own_schemes=planted.schemes)
            tables = simulated.tables() | planted.tables
        facts = write_tables(tables, folder / "facts")
        documents = editions.write(simulated, tables, folder / "binder")
        fingerprint = hashlib.sha256(f"{facts}\0{documents}".encode()).hexdigest()
        manifest = Manifest(
            format=spec.edition, name=self.name, spec=spec, fingerprint=fingerprint, digest=digest(folder)
        )
        (folder / MANIFEST).write_bytes(manifest.model_dump_json(indent=2).encode() + b"\n")


@cache
def _generator(edition: Edition) -> str:
    whole = hashlib.sha256(" ".join(version(library) for library in _LIBRARIES).encode())
    for path in sorted(path for pattern in _GENERATOR for path in _PACKAGE.glob(pattern)):
        if path.is_file() and _NOT_READ[edition].isdisjoint(path.relative_to(_PACKAGE).parts):
            whole.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return whole.hexdigest()
