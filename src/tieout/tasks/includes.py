"""`include:` puts the sheets, tables or checks of a shared file in its place."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tieout import yamlfile
from tieout.errors import InputError
from tieout.tasks.model import Include, Parameters, Queries, Scoped, SharedFile

MAX_INCLUDES = 100
P = TypeVar("P", bound=Scoped)
_PARAMETER = re.compile(r"\$\{(\w+)\}")


class Includes:
    """Expands one task or rubric, and keeps the files that it drew on, for their views and context."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._paths = {
            path.stem: path for folder in reversed(folders) for path in folder.glob("shared/*.yaml")
        }
        self.files: list[Queries] = []

    def expand(self, parts: Sequence[P | Include], kind: str) -> Iterator[P]:
        """`kind` is `sheets`, `tables` or `checks`."""
        for part in parts:
            if not isinstance(part, Include):
                yield part
                continue
            shared = self._open(part)
            inner: list[P | Include] = getattr(shared, kind)
            if not inner and not shared.views:
                raise InputError(f"{part.file}: {shared.file} has no {kind} to include. Add some there.")
            for each in self.expand(inner, kind):
                industries = [industry for industry in part.industries if each.is_for(industry)]
                if industries or not part.industries:
                    yield each.model_copy(update={"industries": industries or each.industries})

    def _open(self, include: Include) -> SharedFile:
        where = f"{include.file}, include {include.include}"
        if include.include not in self._paths:
            cure = yamlfile.suggestion(include.include, sorted(self._paths))
            raise InputError(f"{where}: there is no shared/{include.include}.yaml. {cure}")
        if len(self.files) >= MAX_INCLUDES:
            raise InputError(f"{where}: more than {MAX_INCLUDES} includes. No file may include itself.")
        source = yamlfile.Source(self._paths[include.include])
        defaults = source.validate(Parameters).parameters
        for name in include.arguments.keys() - defaults.keys():
            raise InputError(
                f"{where}: it has no parameter {name!r}. {yamlfile.suggestion(name, [*defaults])}"
            )
        values = defaults | include.arguments
        if missing := [name for name, value in values.items() if value is None]:
            raise InputError(f"{where}: give {' and '.join(missing)} under `with:`.")
        if (
            len(json.dumps(values)) * len(_PARAMETER.findall(json.dumps(source.data)))
            > 50 * yamlfile.MAX_BYTES
        ):
            raise InputError(f"{where}: its parameters make it too large. Pass shorter ones.")
        shared = source.validate(SharedFile, _substitute(source.data, values, source.path))
        self.files.append(shared)
        return shared


def _substitute(data: Any, values: Mapping[str, Any], file: Path) -> Any:
    def value(found: re.Match[str]) -> Any:
        if found[1] not in values:
            raise InputError(f"{file}: {found[0]} is not declared. Add it under `parameters:`.")
        return values[found[1]]

    if isinstance(data, list):
        return [_substitute(item, values, file) for item in data]
    if isinstance(data, dict):
        built = {str(_substitute(k, values, file)): _substitute(v, values, file) for k, v in data.items()}
        if len(built) < len(data):
            raise InputError(f"{file}: with these parameters, one of {', '.join(built)} is repeated.")
        return built
    if not isinstance(data, str):
        return data
    if whole := _PARAMETER.fullmatch(data):  # on its own, a parameter may be a list or a mapping
        return value(whole)
    return _PARAMETER.sub(lambda found: str(value(found)), data)
