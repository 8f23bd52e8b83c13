"""What a program can lean on: names, arguments, fields and flags. Run it to print them as JSON."""

import importlib
import inspect
import json

import typer

from tieout import cli

MODULES = ("engagements", "tasks", "grading", "proofs", "auditors", "company", "finrca", "reports")
SHOWN_IN_THE_DOCS = ("harness.agent.bash", "harness.agent.auditor", "harness.marking.collect")
REGISTERED = ("workpapers", "review", "finrca", "workpaper", "diagnosis")


def parameters(thing):
    """In order, each with whether it may be left out."""
    try:
        return [
            [p.name, p.default is not p.empty or "VAR" in p.kind.name]
            for p in inspect.signature(thing).parameters.values()
        ]
    except (TypeError, ValueError):
        return []


def commands(group, path):
    for name, command in group.commands.items():
        flags = sorted(flag for each in command.params for flag in each.opts if flag.startswith("-"))
        yield f"{path} {name}", {"members": flags, "parameters": []}
        yield from commands(command, f"{path} {name}") if hasattr(command, "commands") else ()


def surface():
    from inspect_ai._util.entrypoints import ensure_entry_points
    from inspect_ai._util.registry import registry_lookup

    ensure_entry_points()
    modules = {name: importlib.import_module(f"tieout.{name}") for name in MODULES}
    things = {
        f"{name}.{each}": getattr(module, each)
        for name, module in modules.items()
        for each in getattr(module, "__all__", ())
    }
    for path in SHOWN_IN_THE_DOCS:
        module, _, name = path.rpartition(".")
        things[path] = getattr(importlib.import_module(f"tieout.{module}"), name)
    for name in REGISTERED:
        things[f"tieout/{name}"] = registry_lookup("task", f"tieout/{name}") or registry_lookup(
            "scorer", f"tieout/{name}"
        )
    found = dict(commands(typer.main.get_command(cli.app), "tieout"))
    for name, thing in things.items():
        own = vars(thing) if inspect.isclass(thing) and thing.__module__.startswith("tieout") else {}
        members = sorted(each for each in own if not each.startswith(("_", "model_")))
        found[name] = {"members": members, "parameters": parameters(thing) if callable(thing) else []}
    return found


if __name__ == "__main__":
    print(
        "{\n"
        + ",\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in sorted(surface().items()))
        + "\n}"
    )
