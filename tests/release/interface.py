"""All that the manual lets a program rely on, a line each. `python -m tests.release.interface` updates the snapshot."""

import re
import tempfile
from pathlib import Path

import typer
from fastapi import FastAPI

from app.cli.main import cli
from app.libraries.registry import RELEASES
from app.settings import Settings
from app.store.queries.issue_list import VIEWS, IssueQuery
from app.web.app import API_MODULES, PAGE_MODULES
from tests.support.pages import all_routes
from tests.support.store import Store

SNAPSHOT = Path(__file__).with_name("interface.txt")
ROOT = Path(__file__).parents[2]
ISSUE = "/issues/{owner}/{repo}/{number}"


def commands(command=None, name="crashgrid"):
    """Each with its flags."""
    command = command or typer.main.get_command(cli)
    if not (children := getattr(command, "commands", None)):
        return {name: [flag for option in command.params for flag in option.opts if flag.startswith("-")]}
    return {k: v for word, child in children.items() for k, v in commands(child, f"{name} {word}").items()}


def settings():
    return [f"CRASHGRID_{name.upper()}" for name in Settings.model_fields]


def routes():
    """All but those of forms."""
    return {
        f"{method} {path}"
        for path, methods in all_routes().items()
        for method in methods
        if method == "GET" or path.startswith(("/api/", "/webhooks/"))
    }


def interface():
    lines = {f"command {name} {flag}".strip() for name, flags in commands().items() for flag in ["", *flags]}
    lines |= {f"setting {name}" for name in settings()} | {f"route {route}" for route in routes()}
    lines |= {f"build {name}" for name in RELEASES.builds} | {f"view {name}" for name in VIEWS}
    with tempfile.TemporaryDirectory() as home:
        metrics = re.findall(r"# TYPE (\w+)", Store(Path(home)).http.get("/metrics").text)
    return lines | set(_declared()) | {f"metric {name}" for name in metrics}


def has_upgrade_step(line, changelog):
    """The left cell of a row in the changelog's tables must name what has gone, as code."""
    name = re.split(r"[ .?]", line.partition(": ")[0].replace(ISSUE, "/ISSUE"))[-1].removesuffix("[]")
    changes = " ".join(re.findall(r"^\| (.+?) \| .+ \|$", changelog, re.M))
    return any(name in code.split() for code in re.findall(r"`(.+?)`", changes))


def still_promised():
    changelog = (ROOT / "CHANGELOG.md").read_text()
    return {line for line in SNAPSHOT.read_text().splitlines() if not has_upgrade_step(line, changelog)}


def _declared():
    """`/api/docs` is part of the manual. The API's `Report` is also what `check --json` prints."""
    told = _page_parameters()
    app = FastAPI()
    for module in (*API_MODULES, *PAGE_MODULES):
        app.include_router(module.router)
    for path, operations in app.openapi()["paths"].items():
        for parameter in operations.get("get", {}).get("parameters", []):
            if parameter["in"] == "query" and (
                path.startswith("/api/") or parameter["name"] in told.get(path, ())
            ):
                yield f"parameter {path}?{parameter['name']}"
        for method, operation in operations.items():
            for status, response in operation["responses"].items():
                if status.startswith("2") and path.startswith(("/api/", "/healthz")):
                    schema = response["content"]["application/json"]["schema"]
                    yield from _fields(
                        f"json {method.upper()} {path} {status} ", schema, app.openapi()["components"]
                    )


def _page_parameters():
    """Those that the reference gives for each page."""
    told = {}
    for cell, rest in re.findall(r"^\| (`GET .*?`) \|(.*)", (ROOT / "docs/reference.md").read_text(), re.M):
        names = [*IssueQuery.model_fields] if "#a-query" in rest else re.findall(r"[?&](\w+)=", rest)
        told |= dict.fromkeys(re.findall(r"GET (.+?)`", cell.replace("/ISSUE", ISSUE)), names)
    return told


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


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(interface() | still_promised())))
