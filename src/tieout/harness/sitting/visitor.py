"""The solver's side of a desk. It runs once for every call, so it imports only the standard library.

A desk is a folder. `tools.json` gives each tool's parameters as JSON Schema. One connection to `socket` is
one call: a line of JSON each way, `{"tool", "arguments"}` or `{"done"}` in and `{"text", "status"}` out.
"""

import json
import socket
from collections.abc import Callable, Mapping, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any, Final

from tieout.errors import InputError

PROMPT: Final = "prompt.md"
TOOLS: Final = "tools.json"
SOCKET: Final = "socket"
DONE: Final = "done"
INPUT_BYTES: Final = 2**20
_VERBS: Final = {"bash": "run"}
"""Any other tool goes by the first word of its name: `ask_client` is `ask`."""
Tools = Mapping[str, Any]


def verbs(tools: Tools) -> dict[str, str]:
    """Each tool's verb, which is its whole name where a shorter one would be ambiguous."""
    short = {name: _VERBS.get(name, name.partition("_")[0]) for name in tools}
    taken = [DONE, *short.values()]
    return {name: verb if taken.count(verb) == 1 else name for name, verb in short.items()}


def usage(verb: str, schema: Mapping[str, Any]) -> str:
    words = [verb]
    for name, parameter in schema["properties"].items():
        word = name.upper() + "..." * (_kind(parameter)["type"] == "array")
        words.append(word if name in schema["required"] else f"[{word}]")
    return " ".join(words)


def visit(folder: Path, verb: str, words: Sequence[str], read: Callable[[int], bytes]) -> tuple[str, int]:
    """Make one call, and give what came back with an exit status. `read` is that of standard input."""
    try:
        tools = json.loads((folder / TOOLS).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError(
            f"{folder} is not an open desk. `tieout sit` opens one, and writes {PROMPT}."
        ) from None
    request = {DONE: " ".join(words)} if verb == DONE else _call(tools, verb, words, read)
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            with chdir(folder):  # a socket's path may be only about 100 bytes long
                connection.connect(SOCKET)
            connection.sendall(json.dumps(request).encode() + b"\n")
            answer = json.loads(connection.makefile("rb").readline())
    except (ConnectionError, FileNotFoundError, ValueError):
        raise InputError(
            f"The desk {folder} has closed: its attempt is over, or `tieout sit` was stopped."
        ) from None
    return answer["text"], answer["status"]


def _call(tools: Tools, verb: str, words: Sequence[str], read: Callable[[int], bytes]) -> dict[str, object]:
    known = verbs(tools)
    tool = next((name for name in tools if verb in (name, known[name])), None)
    if tool is None:
        raise InputError(f"This desk has no {verb!r}. Choose from {', '.join([*known.values(), DONE])}.")
    schema, rest, arguments = tools[tool], list(words), dict[str, object]()
    hint = f"No call was spent. Usage: tieout desk DIR {usage(known[tool], schema)}"
    for place, (name, parameter) in enumerate(schema["properties"].items(), 1):
        kind, required = _kind(parameter), name in schema["required"]
        if kind["type"] == "array" and (rest or required):
            arguments[name], rest = [_value(word, _kind(kind.get("items", {}))) for word in rest], []
        elif rest:
            arguments[name] = _value(rest.pop(0), kind)
        elif required and place == len(schema["properties"]) and (text := _input(read)).strip():
            arguments[name] = _value(text, kind)
        elif required:
            raise InputError(f"{name.upper()} is missing. {hint}")
    if rest:
        raise InputError(f"That is too many words: quote text that has spaces. {hint}")
    return {"tool": tool, "arguments": arguments}


def _kind(parameter: Mapping[str, Any]) -> Mapping[str, Any]:
    """The type of a parameter that may also be null."""
    return {"type": "string", **parameter.get("anyOf", [parameter])[0]}


def _value(word: str, kind: Mapping[str, Any]) -> object:
    try:
        word.encode()
        return word if kind["type"] == "string" else json.loads(word)
    except ValueError:
        raise InputError(f"{word[:80]!r} cannot be read as a {kind['type']}. No call was spent.") from None


def _input(read: Callable[[int], bytes]) -> str:
    given = read(INPUT_BYTES + 1)
    if len(given) > INPUT_BYTES:
        raise InputError("Standard input is over 1 MB. No call was spent.")
    try:
        return given.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("Standard input is not UTF-8 text. No call was spent.") from None
