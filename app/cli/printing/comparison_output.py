"""Writes the result of `crashgrid compare` for a terminal, as JSON, or as a JUnit file."""

import json
import sys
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
_UNCHANGED = (Effect.CHANGED, Effect.STILL_FAILS, Effect.STILL_PASSES)
_GROUPS = {Effect.BROKE: "broke", Effect.FIXED: "fixed"} | dict.fromkeys(_UNCHANGED, "unchanged")
_STYLES = {"broke": "red", "fixed": "green", "unchanged": "dim", "unknown": "yellow"}


class Compared(NamedTuple):
    title: str
    source: str  # the file, or the reference of a stored issue
    comparison: Comparison
    has_script: bool = True
    has_error: bool = False  # It is unknown because of a fault in its file, in crashgrid or on this host.

    @property
    def group(self) -> str:
        return _GROUPS.get(self.comparison.effect, "unknown")

    @property
    def junit_tag(self) -> str | None:
        if self.has_error or self.comparison.may_have_broken:
            return "error"
        return {"broke": "failure", "unknown": "skipped"}.get(self.group)

    def as_json(self) -> dict[str, str]:
        facts = {name: getattr(self.comparison, name) for name in ("before", "after", "reason")}
        return {"title": self.title, "source": self.source, **facts}


def print_comparisons(results: list[Compared], old: Build, new: Build, repeats: int, as_json: bool) -> None:
    groups = {name: [each for each in results if each.group == name] for name in _STYLES}
    if as_json:
        print(json.dumps({name: [each.as_json() for each in groups[name]] for name in groups}, indent=2))
    else:
        _print_groups(groups, old, new)
    if old != new:
        caught_rate = 1 - MISS_CHANCE ** (1 / repeats)
        print(
            f"A script that passes on {new.id} gets {quantity(repeats, 'run')} there (--repeats). With a chance of "
            f"{1 - MISS_CHANCE:.0%}, that catches a crash that comes in {caught_rate:.0%} of runs.",
            file=sys.stderr if as_json else sys.stdout,
        )


def _print_groups(groups: dict[str, list[Compared]], old: Build, new: Build) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for name in ("unknown", "fixed", "broke"):  # The most important group comes last, where the reader is.
        for title, source, comparison, *_ in groups[name]:
            heading = Text.assemble((name, _STYLES[name]), " ", (printable(title), "bold"))
            heading.append(f" ({printable(source)})")
            console.print(heading, Text(f"  {printable(comparison.reason)}"), sep="\n", end="\n\n")
    counts = ", ".join(f"{len(members):,} {name}" for name, members in groups.items())
    console.print(Text(f"{new.id} against {old.id}: {counts}."))


def write_junit(results: list[Compared], old: Build, new: Build, file: Path) -> None:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=f"{new.id} against {old.id}", tests=str(len(results)))
    for tag, attribute in {"failure": "failures", "error": "errors", "skipped": "skipped"}.items():
        suite.set(attribute, str(sum(result.junit_tag == tag for result in results)))
    for result in results:
        case = SubElement(suite, "testcase", classname=printable(result.source), name=printable(result.title))
        if result.junit_tag:
            reason = printable(result.comparison.reason)
            SubElement(case, result.junit_tag, message=reason).text = reason
    indent(root)
    try:
        ElementTree(root).write(file, "utf-8", xml_declaration=True)
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from None
