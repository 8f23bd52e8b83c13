"""The templates in `leaderboard/templates/`."""

import base64
import hashlib
import re

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tieout.content import BUILT_IN

FOLDER = BUILT_IN / "leaderboard" / "templates"
_SCRIPTS = ("elements", "data", "decisions", "list", "binder", "workbook", "trace", "checks", "page")


def render(name: str, **variables: object) -> str:
    """Every value is escaped, for HTML or for Markdown as the name says."""
    markdown = name.endswith(".md")
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=not markdown,
        finalize=_as_markdown if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(name).render(variables)


def review_page(*, served: bool) -> str:
    """The review page, whose policy lets its own script run and nothing be fetched from elsewhere."""
    script = "\n".join((FOLDER / "review" / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    signature = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return render("review.html", served=served, script=script, signature=signature)


def _as_markdown(value: object) -> str:
    # A zero-width space stops a renderer from making a link of an address.
    text = re.sub(r"(?i)(:(?=//)|www(?=\.)|@(?=[\w-]+\.\w))", "\\1\u200b", " ".join(str(value).split()))
    return re.sub(r"([\\`*_\[\]<>|&~#!$])", r"\\\1", text)
