"""What the dashboard does with a library that an operator has added. Nothing is installed."""

from dataclasses import replace

import pytest

from app.libraries.record import Contents, LibraryRecord, LibrarySettings, Release
from app.libraries.registry import unregister
from app.reports.issue import Issue
from app.reports.read import read_report
from app.triage.libraries import add_library
from tests.support.reports import issue
from tests.support.store import Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "home")
    releases = tuple(Release(f"1.{minor}", python="3.13") for minor in range(100))
    settings = LibrarySettings("tally", ("acme/tally", "acme/tally-docs"))
    add_library(store.service, LibraryRecord(settings, releases, Contents("1.99", "tally")))
    yield store
    unregister("tally")


def test_issues_with_one_number_in_two_of_its_repositories_stay_apart(store):
    for name in "acme/tally", "acme/tally-docs":
        store.add(replace(issue(1, None, title=f"A report in {name}"), repository=name), run=False)
    for name in "acme/tally", "acme/tally-docs":
        report = store.http.get(f"/api/issues/{name}/1").json()
        assert (report["title"], report["library"]) == (f"A report in {name}", "tally")


def test_a_number_with_full_width_digits_is_not_a_version(store):
    report = read_report(Issue("It crashes", "It crashes on tally 1.５.1 (tally==1.6 too).", library="tally"))
    assert report.version == "1.6"


def test_the_page_of_builds_leaves_out_its_old_releases_until_asked(store):
    page = store.http.get("/builds").text
    assert "tally-1.99-cpu" in page
    assert "tally-1.0-cpu" not in page
    assert "Show 90 older builds" in page
    assert "tally-1.0-cpu" in store.http.get("/builds?every=true").text


@pytest.mark.parametrize(("line", "is_script"), [("class Row:", True), ("Row().save()", False)])
def test_a_definition_alone_is_a_script_if_the_failure_comes_from_one(store, line, is_script):
    trace = (
        f'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    {line}\n'
        '  File "/x/site-packages/tally/rows.py", line 9, in table\nValueError: a table needs a key'
    )
    code = "import tally\n@tally.table\nclass Row:\n    size: int\n"
    store.add(replace(issue(1, code, trace), repository="acme/tally"), run=False)
    assert bool(store.http.get("/api/issues/acme/tally/1").json()["script"]) is is_script
