"""Writes the result of `crashgrid compare` for a terminal, as JSON, or as a JUnit file."""

import json
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from rich.console import Console
from rich.text import Text

from app.builds.build import Build
from app.errors import InputError
from app.text import printable, quantity
from app.verdicts.comparison import Comparison, Effect

MISS_CHANCE = 0.05  # of missing a crash at the rate that the output says is caught
_STYLES = {"broke": "red", "fixed": "green", "unchanged": "dim", "unknown": "yellow"}


class Compared(NamedTuple):
    title: str
    source: str  # the file, or the reference of a stored issue
    comparison: Comparison
    has_script: bool = True
    has_error: bool = False  # It is unknown because of a fault in its file, in crashgrid or on this host.


def group_of(comparison: Comparison) -> str:
    if comparison.effect in (Effect.BROKE, Effect.FIXED):
        return comparison.effect.value
    is_compared = comparison.effect in (Effect.CHANGED, Effect.STILL_FAILS, Effect.STILL_PASSES)
    return "unchanged" if is_compared else "unknown"


def print_comparisons(results: list[Compared], old: Build, new: Build, as_json: bool) -> None:
    groups = {name: [each for each in results if group_of(each.comparison) == name] for name in _STYLES}
    if as_json:
        print(json.dumps({name: list(map(_as_json, members)) for name, members in groups.items()}, indent=2))
        return
    console = Console(highlight=False, soft_wrap=True)
    for name in ("unknown", "fixed", "broke"):  # The most important group comes last, where the reader is.
        for title, source, comparison, *_ in groups[name]:
            heading = Text.assemble(
                (name, _STYLES[name]), " ", (printable(title), "bold"), f" ({printable(source)})"
            )
            console.print(heading, Text(f"  {printable(comparison.reason)}"), sep="\n", end="\n\n")
    counts = ", ".join(f"{len(members):,} {name}" for name, members in groups.items())
    console.print(Text(f"{new.id} against {old.id}: {counts}."))


def describe_repeats(new: Build, repeats: int) -> str:
    return (
        f"A script that passes on {new.id} gets {quantity(repeats, 'run')} there (--repeats). With a chance of "
        f"{1 - MISS_CHANCE:.0%}, that catches a crash that comes in {1 - MISS_CHANCE ** (1 / repeats):.0%} of runs."
    )


def _as_json(result: Compared) -> dict[str, str]:
    comparison = result.comparison
    return {
        "title": result.title,
        "source": result.source,
        "before": comparison.before,
        "after": comparison.after,
        "reason": comparison.reason,
    }


def write_junit(results: list[Compared], old: Build, new: Build, file: Path) -> None:
    tags = [_junit_tag(result) for result in results]
    suite = SubElement(root := Element("testsuites"), "testsuite", name=f"{new.id} against {old.id}")
    suite.set("tests", str(len(results)))
    for tag, attribute in {"failure": "failures", "error": "errors", "skipped": "skipped"}.items():
        suite.set(attribute, str(tags.count(tag)))
    for result, result_tag in zip(results, tags, strict=True):
        case = SubElement(suite, "testcase", classname=printable(result.source), name=printable(result.title))
        if result_tag:
            reason = printable(result.comparison.reason)
            SubElement(case, result_tag, message=reason).text = reason
    indent(root)
    try:
        ElementTree(root).write(file, "utf-8", xml_declaration=True)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None


def _junit_tag(result: Compared) -> str | None:
    if result.has_error or result.comparison.may_have_broken:
        return "error"
    return {"broke": "failure", "unknown": "skipped"}.get(group_of(result.comparison))
