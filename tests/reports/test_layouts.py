"""Each file in layouts/ is a report and how it must be read. What it does not expect must be absent."""

import tomllib
from pathlib import Path

import pytest

from app.reports.issue import Comment, Issue
from app.reports.read import read_report

LAYOUTS = sorted(Path(__file__).with_name("layouts").glob("*.toml"))
every_layout = pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)


def read(path, save=lambda text: text):
    layout = tomllib.loads(path.read_text())
    comments = tuple(Comment(save(text)) for text in layout.get("comments", []))
    return read_report(Issue("A report", save(layout["body"]), comments)), layout["expected"]


@every_layout
def test_script(path):
    report, expected = read(path)
    first = report.candidates[0] if "is_guess" in expected else report.likeliest
    assert (first and first.script.code) == expected.get("script")
    if first:
        ways = [
            {"env": each.script.env, "args": each.script.args}
            for each in report.candidates
            if each.part == first.part
        ]
        assert ways[0] == {"env": expected.get("env", {}), "args": expected.get("args", [])}
        assert all(way in ways for way in expected.get("other_ways", []))
        assert first.is_guess == expected.get("is_guess", False)
    if "candidates" in expected:
        assert len(report.candidates) == expected["candidates"]


@every_layout
def test_failure_version_and_needs(path):
    report, expected = read(path)
    failure = report.failure
    seen = {"failure": failure.headline, "kind": failure.kind, "signal": failure.signal} if failure else {}
    wanted = {name: expected[name] for name in ("failure", "kind", "signal") if name in expected}
    assert bool(seen) == bool(wanted)
    assert {name: seen[name] for name in wanted} == wanted
    assert report.version == expected.get("version")
    assert [found.need for found in (report.likeliest or report).requirements] == expected.get("needs", [])


@every_layout
def test_whatever_changed_the_script_is_listed(path):
    report, _ = read(path)
    layout = tomllib.loads(path.read_text())
    for candidate in report.candidates:
        written = "".join([layout["body"], *layout.get("comments", [])])
        lines = [line.strip() for line in candidate.script.code.splitlines()]
        is_verbatim = all(line in written for line in lines) or "&" in written or not written.isascii()
        assert (
            candidate.repairs
            or candidate.adaptations
            or (is_verbatim and not candidate.script.env and not candidate.script.args)
        )


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "entities": lambda text: text.replace("<", "&lt;").replace(">", "&gt;").replace("'", "&#39;"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}


@every_layout
@pytest.mark.parametrize("way", SAVED_AS)
def test_the_way_it_was_saved_changes_nothing(path, way):
    assert read(path, SAVED_AS[way]) == read(path)


def test_a_version_as_a_tag_in_the_title():
    assert read_report(Issue("[Bug] [1.8.0] the kernel dies", "")).version == "1.8.0"
