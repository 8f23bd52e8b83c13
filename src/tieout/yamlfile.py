"""Read a YAML file from a stranger into a pydantic model.

YAML 1.1 reads `No` as false, `0042` as 34 and `1.10` as 1.1. Here an unquoted value becomes a number or a
boolean only where that keeps its spelling. The rest stays text, and the model's field says what it means.
"""

import difflib
import re
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tieout.errors import InputError

__all__ = ["Source", "load"]

MAX_BYTES = 1_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 40

M = TypeVar("M", bound=BaseModel)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_CUT_BY_COMMENT = re.compile(r"[ \t]+#\w\S*")


def load(path: Path, model: type[M]) -> M:
    """The file as a `model`, or an `InputError` that names the file, the place and the cause."""
    return Source(path).validate(model)


def suggestion(word: str, known: list[str]) -> str:
    """The cure for a name that is not known: the nearest one, or else all of them."""
    if near := difflib.get_close_matches(word, known, n=1):
        return f"Did you mean {near[0]!r}?"
    return f"Choose from: {', '.join(known)}." if known else "There are none."


class Source:
    """A parsed file that still knows the line of each value."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = _read(path)
        self._values = 0
        try:
            self._root: yaml.Node | None = yaml.compose(self._text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise InputError(
                f"{path}, line {line}: not valid YAML: {error.problem}. "
                "Indent with spaces, and put quotes around text that holds a colon."
            ) from None
        except (yaml.YAMLError, RecursionError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"{path}: not valid YAML: {cause}. Save it as plain UTF-8 text.") from None
        self.data = {} if self._root is None else self._build(self._root, 0)

    def validate(self, model: type[M], data: object = None) -> M:
        """The file, or `data` of the same shape, as a `model`. Validators get the path as `file`."""
        try:
            return model.model_validate(self.data if data is None else data, context={"file": self.path})
        except ValidationError as error:
            # A misspelled key also leaves one missing, and the misspelling is the cause.
            first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
            raise InputError(f"{self._place(first['loc'])}: {_cause(first, model)}") from None

    def _refuse(self, node: yaml.Node, cause: str) -> InputError:
        return InputError(f"{self.path}, line {node.start_mark.line + 1}: {cause}")

    def _build(self, node: yaml.Node, depth: int) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or depth > MAX_DEPTH:
            raise self._refuse(node, f"more than {MAX_VALUES:,} values or {MAX_DEPTH} levels. Simplify it.")
        if node.tag.rpartition(":")[2] not in ("str", "seq", "map"):
            raise self._refuse(node, f"the tag {node.tag} is not allowed. Write a plain value.")
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, depth + 1) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth + 1)
        if getattr(node, "style", None):
            return node.value
        if cut := _CUT_BY_COMMENT.match(self._text, node.end_mark.index):
            raise self._refuse(
                node, f"YAML drops {cut[0].strip()!r} as a comment. Quote the value, or put a space after #."
            )
        return _scalar(node.value)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        built: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._refuse(key, "a key must be text. Put quotes around a value that starts with {.")
            if key.value in built:
                raise self._refuse(key, f"the key {key.value!r} is repeated. Keep one.")
            built[key.value] = self._build(value, depth)
        merged = built.pop("<<", {})
        if not isinstance(merged, dict):
            raise self._refuse(node, "<< takes one mapping, as in `<<: *columns`.")
        return merged | built

    def _place(self, location: tuple[int | str, ...]) -> str:
        """As `rubrics/cash.yaml, line 12 (checks > cutoff > table)`."""
        node, line, steps = self._root, 0, []
        for step in location:
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                line = node.start_mark.line
                names = [v.value for k, v in _pairs(node) if k.value in ("id", "name", "include")]
                steps.append(names[0] if names and isinstance(names[0], str) else f"item {step + 1}")
            elif found := [(k, v) for k, v in _pairs(node) if k.value == step]:
                key, node = found[0]
                line = key.start_mark.line
                steps.append(key.value)
        return f"{self.path}, line {line + 1} ({' > '.join(steps)})" if steps else str(self.path)


def _pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than {MAX_BYTES:,} bytes. Keep data in fact tables.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None


def _scalar(text: str) -> object:
    if text in _WORDS:
        return _WORDS[text]
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text:
        return float(text)
    return text


def _cause(fault: ErrorDetails, model: type[BaseModel]) -> str:
    last = str(fault["loc"][-1]) if fault["loc"] else ""
    match fault["type"]:
        case "extra_forbidden":
            schema = model.model_json_schema()
            parts = [schema, *schema.get("$defs", {}).values()]
            keys = dict.fromkeys(key for part in parts for key in part.get("properties", {}))
            near = difflib.get_close_matches(last, [key for key in keys if key != last], n=1)
            return f"unknown key {last!r}. " + (f"Did you mean {near[0]!r}?" if near else "Remove it.")
        case "missing":
            return f"the key {last!r} is missing. Add it."
        case "value_error":
            return fault["msg"].removeprefix("Value error, ").rstrip(".") + "."
        case "model_type" | "dict_type":
            return "this should be keys with values, as `name: value`."
    message = fault["msg"].replace("Input should", "this should").replace(" after validation", "")
    given = fault["input"]
    if isinstance(given, dict | list):
        return f"{message}."
    if given is None:
        return f"{message}, but it is empty."
    cure = " Put it in quotes." if fault["type"] == "string_type" else ""
    return f"{message}, not {str(given)[:60]!r}.{cure}"
