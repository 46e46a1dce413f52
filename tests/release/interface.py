"""All that a program may rely on, a line each. `python -m tests.release.interface` adds what is new to the snapshot."""

import re
import tempfile
from dataclasses import fields
from pathlib import Path

import typer
from fastapi import FastAPI

from app.cli.main import cli
from app.mxnet.releases import CATALOGUE
from app.settings import Settings
from app.store.listing import VIEWS
from app.suspects.find import Suspect, Suspects
from app.suspects.leads import Lead
from app.web.app import FOR_PROGRAMS, PAGES
from tests.support.commands import run_command
from tests.support.pages import all_routes
from tests.support.store import Store

SNAPSHOT = Path(__file__).with_name("interface.txt")


def commands(command=None, name="crashgrid"):
    """Each with its flags."""
    command = command or typer.main.get_command(cli)
    if not (children := getattr(command, "commands", None)):
        return {name: [flag for option in command.params for flag in option.opts if flag.startswith("-")]}
    return {k: v for word, child in children.items() for k, v in commands(child, f"{name} {word}").items()}


def settings():
    return [f"CRASHGRID_{name.upper()}" for name in Settings.model_fields]


def interface():
    lines = {f"command {name} {flag}".strip() for name, flags in commands().items() for flag in ["", *flags]}
    lines |= {f"setting {name}" for name in settings()}
    lines |= {f"build {name}" for name in CATALOGUE} | {f"view {name}" for name in VIEWS}
    lines |= {f"route {method} {path}" for path, methods in all_routes().items() for method in methods}
    lines |= {
        f"json suspects {sort.__name__}.{f.name}" for sort in (Lead, Suspects, Suspect) for f in fields(sort)
    }
    with tempfile.TemporaryDirectory() as home:
        return lines | set(_declared()) | set(_printed(Path(home)))


def _declared():
    """The API's `Report` is also what `check --json` prints."""
    app = FastAPI()
    for module in (*FOR_PROGRAMS, *PAGES):
        app.include_router(module.router)
    for path, operations in app.openapi()["paths"].items():
        for parameter in operations.get("get", {}).get("parameters", []):
            if parameter["in"] == "query":
                yield f"parameter {path}?{parameter['name']}"
        for method, operation in operations.items():
            for status, response in operation["responses"].items():
                if status.startswith("2") and path.startswith(("/api/", "/healthz")):
                    schema = response["content"]["application/json"]["schema"]
                    yield from _fields(
                        f"json {method.upper()} {path} {status} ", schema, app.openapi()["components"]
                    )


def _fields(place, schema, components):
    """By place and type, so that renaming a class is free."""
    if reference := schema.get("$ref"):
        schema = components["schemas"][reference.rpartition("/")[2]]
    inner = {f".{name}": part for name, part in schema.get("properties", {}).items()}
    inner |= {
        mark: schema[key] for mark, key in (("[]", "items"), (".*", "additionalProperties")) if key in schema
    }
    for mark, part in inner.items():
        yield from _fields(place + mark, part, components)
    for part in schema.get("anyOf", []):
        yield from _fields(place, part, components)
    yield from (f"{place} = {value}" for value in schema.get("enum", []))
    if not inner and "type" in schema and "enum" not in schema:
        yield f"{place}: {schema['type']}"


def _printed(home):
    http = Store(home).http
    for name in ("issues", "clusters", "builds"):
        header = http.get(f"/{name}.csv").text.splitlines()[0]
        yield from (f"column /{name}.csv {column}" for column in re.findall(r"\w+", header))
    yield from (f"metric {name}" for name in re.findall(r"# TYPE (\w+)", http.get("/metrics").text))
    listed = run_command(home, "builds", "list", "--json").stdout
    yield from (f"json builds list {name}" for name in re.findall(r'"(\w+)":', listed))


if __name__ == "__main__":
    SNAPSHOT.write_text(
        "".join(f"{line}\n" for line in sorted(interface() | set(SNAPSHOT.read_text().splitlines())))
    )
