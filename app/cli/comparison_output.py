"""Writes the result of `crashgrid compare` for a terminal, as JSON, or as a JUnit file."""

import json
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from rich.console import Console
from rich.text import Text

from app.builds.build import Build
from app.errors import InputError
from app.text import printable
from app.verdicts.comparison import Comparison, Effect
from app.verdicts.reasons import Verdict

_STYLES = {"broke": "red", "fixed": "green", "unchanged": "dim", "unknown": "yellow"}


class Compared(NamedTuple):
    title: str
    source: str  # the file, or the reference of a stored issue
    comparison: Comparison
    has_failed_run: bool = False  # It is unknown because of a fault in crashgrid or on this host.


def group_of(comparison: Comparison) -> str:
    if comparison.effect in (Effect.BROKE, Effect.FIXED):
        return comparison.effect.value
    fails_otherwise = comparison.effect is Effect.CHANGED and comparison.after is not Verdict.PASSED
    is_same = comparison.effect in (Effect.STILL_FAILS, Effect.STILL_PASSES)
    return "unchanged" if is_same or fails_otherwise else "unknown"


def print_comparisons(results: list[Compared], old: Build, new: Build, as_json: bool) -> None:
    groups = {name: [each for each in results if group_of(each.comparison) == name] for name in _STYLES}
    if as_json:
        print(json.dumps({name: list(map(_as_json, members)) for name, members in groups.items()}, indent=2))
        return
    console = Console(highlight=False, soft_wrap=True)
    for name in ("unknown", "fixed", "broke"):  # The most important group comes last, where the reader is.
        for title, source, comparison, _ in groups[name]:
            heading = Text.assemble(
                (name, _STYLES[name]), " ", (printable(title), "bold"), f" ({printable(source)})"
            )
            console.print(heading, Text(f"  {printable(comparison.reason)}"), sep="\n", end="\n\n")
    counts = ", ".join(f"{len(members):,} {name}" for name, members in groups.items())
    console.print(Text(f"{new.id} against {old.id}: {counts}."))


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
    groups = [group_of(result.comparison) for result in results]
    counts = {"tests": len(groups), "failures": groups.count("broke"), "skipped": groups.count("unknown")}
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", {key: str(count) for key, count in counts.items()}, errors="0")
    suite.set("name", f"{new.id} against {old.id}")
    for (title, source, comparison, _), group in zip(results, groups, strict=True):
        case = SubElement(suite, "testcase", classname=printable(source), name=printable(title))
        if tag := {"broke": "failure", "unknown": "skipped"}.get(group):
            reason = printable(comparison.reason)
            SubElement(case, tag, message=reason).text = reason
    indent(root)
    try:
        ElementTree(root).write(file, "utf-8", xml_declaration=True)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
