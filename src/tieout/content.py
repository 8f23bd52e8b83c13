"""Where tasks, rubrics, engagements and the other editable files are found."""

from pathlib import Path

from tieout.errors import InputError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the checkout's top-level folders inside the package.
BUILT_IN = _PACKAGE / "_content" if (_PACKAGE / "_content").is_dir() else _PACKAGE.parents[1]


def roots(content: Path | None = None) -> list[Path]:
    """The user's folder (by default the current one), then the built-in one that it overlays."""
    own = Path(content or Path.cwd()).resolve()
    if not own.is_dir():
        raise InputError(f"The content folder {content} does not exist. Name the folder that holds tasks/.")
    return list(dict.fromkeys([own, BUILT_IN]))


def is_litter(path: Path | str) -> bool:
    """Whether Office or macOS left this file behind. It may be given by its bare name."""
    name = path if isinstance(path, str) else path.name
    return name.startswith(("~$", "._")) or name == ".DS_Store"
