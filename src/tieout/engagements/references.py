"""What a user may write for an engagement: a name, INDUSTRY:SEED, a YAML file or a folder."""

import logging
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from tieout import yamlfile
from tieout.content import is_litter, roots
from tieout.engagements import cache, pins, scheme_file
from tieout.engagements.engagement import MANIFEST, Engagement, Manifest, from_folder
from tieout.engagements.folders import is_vacant, staged
from tieout.engagements.generation import Recipe
from tieout.engagements.spec import MAX_SCALE, Spec
from tieout.errors import InputError
from tieout.priors.model import EDITIONS, INDUSTRIES, Priors

_log = logging.getLogger(__name__)


def available(content: Path | None = None) -> dict[str, Path]:
    """The spec or folder of each engagement that has a name."""
    found = {}
    for root in reversed(roots(content)):
        for path in sorted((root / "engagements").glob("*")):
            if (path / "binder").is_dir():
                found[path.name] = path
            elif path.suffix in (".yaml", ".yml") and not is_litter(path):
                found[path.stem] = path
    return found


def resolve(reference: str | Path, content: Path | None = None, edition: int = 1) -> Engagement:
    """The engagement, generated into the cache if need be. `edition` is that of a bare INDUSTRY:SEED."""
    found = _find(reference, content, edition)
    if isinstance(found, Path):
        return from_folder(found)

    def write(folder: Path) -> None:
        _log.info("Generating %s", found.name)
        found.write(folder)

    return _generated(found, cache.fetch(found.cache_key, write))


def as_logged(
    reference: str | Path, fingerprint: str, content: Path | None = None, edition: int = 1
) -> Engagement | None:
    """The engagement, if it can still be had with the fingerprint that a log gives it."""
    engagement = resolve(reference, content, edition)
    if engagement.fingerprint == fingerprint:
        return engagement
    found = _find(reference, content, edition)
    if isinstance(found, Path) or found.spec.edition != 1:
        return None

    def write(folder: Path) -> None:
        from tieout.company.arithmetic import compensated

        with compensated():  # as tieout 0.1.0 added floats on Python 3.12 and later
            found.write(folder)

    folder = cache.fetch(f"{found.cache_key}-compensated", write)
    if Manifest.model_validate_json((folder / MANIFEST).read_bytes()).fingerprint != fingerprint:
        return None
    return replace(engagement, folder=folder, fingerprint=fingerprint)


@contextmanager
def temporary(reference: str | Path, content: Path | None = None, edition: int = 1) -> Iterator[Engagement]:
    """An engagement that is generated outside the cache and deleted after use, for sweeps over seeds."""
    recipe = _recipe(reference, content, edition)
    with tempfile.TemporaryDirectory(prefix="tieout-") as folder:
        recipe.write(Path(folder))
        yield _generated(recipe, Path(folder))


def generate(
    reference: str | Path, out: Path, content: Path | None = None, scale: int | None = None, edition: int = 1
) -> Engagement:
    """Generate into `out`, which must be new, empty, or an engagement just as tieout wrote it."""
    recipe = _recipe(reference, content, edition)
    if scale is not None and scale != recipe.spec.scale:
        if not 1 <= scale <= MAX_SCALE:
            raise InputError(f"The scale is {scale}. Choose one from 1 to {MAX_SCALE}.")
        spec = recipe.spec.model_copy(update={"scale": scale})
        recipe = Recipe(f"{recipe.name}-x{scale}", spec, recipe.priors)
    _refuse_to_overwrite(out)
    with staged(out) as folder:
        recipe.write(folder)
        _refuse_to_overwrite(out)
    return _generated(recipe, out.resolve())


def _refuse_to_overwrite(out: Path) -> None:
    if not is_vacant(out) and not (out.is_dir() and Manifest.of(out)):
        raise InputError(f"{out} holds files that tieout did not write there. Name a new or empty folder.")


def _generated(recipe: Recipe, folder: Path) -> Engagement:
    manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    engagement = Engagement(recipe.name, folder, recipe.spec.industry, recipe.spec, manifest.fingerprint)
    pins.warn_if_changed(engagement)
    pins.warn_if_public(engagement)
    return engagement


def _recipe(reference: str | Path, content: Path | None, edition: int) -> Recipe:
    found = _find(reference, content, edition)
    if isinstance(found, Path):
        raise InputError(f"{found} is already a folder. To generate one, give a spec or INDUSTRY:SEED.")
    return found


def _find(reference: str | Path, content: Path | None, edition: int) -> Recipe | Path:
    if edition not in EDITIONS:
        raise InputError(f"There is no edition {edition}. Choose {' or '.join(map(str, EDITIONS))}.")
    named = available(content)
    folders = [root / "engagements" for root in roots(content)]
    text = str(reference)
    path = named.get(text, Path(text)) if isinstance(reference, str) else reference
    if "+" in text and not path.exists():
        return _with_schemes(text, content, edition)
    if text and path.is_dir():
        return path
    if path.is_file():
        return _with_priors(path.stem, yamlfile.load(path, Spec), [path.parent, *folders])
    if seeded := re.fullmatch(r"([A-Za-z]{2,}):(.*)", text):
        try:
            spec = Spec.model_validate({"industry": seeded[1], "seed": seeded[2], "edition": edition})
        except ValidationError:
            raise InputError(
                f"{text} is not INDUSTRY:SEED. Give {' or '.join(INDUSTRIES)} and a whole number, "
                "as in staffing:4711."
            ) from None
        return _with_priors(f"{spec.industry}:{spec.seed}", spec, folders)
    raise InputError(
        f"There is no engagement, file or folder {text!r}. {yamlfile.suggestion(text, list(named))} "
        "INDUSTRY:SEED, as in staffing:4711, makes a new one."
    )


def _with_schemes(text: str, content: Path | None, edition: int) -> Recipe:
    """ENGAGEMENT+SCHEME. Only edition 2 can hold one, so a bare INDUSTRY:SEED is of that at least."""
    reference, _, name = text.rpartition("+")
    recipe = _recipe(reference, content, max(edition, 2))
    stated = recipe.spec.model_dump() | {
        "schemes": recipe.spec.schemes | {name: scheme_file.load(name, content)}
    }
    try:
        spec = Spec.model_validate(stated)
    except ValidationError as error:
        raise InputError(f"{text}: {error.errors()[0]['msg'].removeprefix('Value error, ')}.") from None
    return Recipe(
        recipe.name if name in recipe.spec.schemes else f"{recipe.name}+{name}", spec, recipe.priors
    )


def _with_priors(name: str, spec: Spec, folders: list[Path]) -> Recipe:
    path = next((path for folder in folders if (path := folder / spec.priors).is_file()), None)
    if path is None:
        raise InputError(f"{name}: the priors {spec.priors} are not in {folders[0]}. Correct the path.")
    priors = yamlfile.load(path, Priors)
    if spec.industry not in priors.industries:
        raise InputError(f"{path} has no priors for {spec.industry}. Add them, or name another file.")
    return Recipe(name, spec, priors)
