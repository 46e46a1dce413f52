"""The form that takes a report."""

import json

import pytest

from app.store.tables.issues import IssueRow
from tests.support.pages import Page
from tests.support.reports import PASSES, body, github
from tests.support.server import verdicts

pytestmark = pytest.mark.both_databases


def test_text_as_a_browser_sends_it_is_read_and_run(server):
    path = server.paste(title="", text=f"# From a heading\n\n{body(PASSES)}".replace("\n", "\r\n"))
    report = server.settled(path)
    assert path.startswith("/issues/local/reports/")
    assert (report["title"], report["script"]["code"]) == ("From a heading", PASSES)
    assert verdicts(report) == {"1.5.1-cpu": "passed"}


def test_json_keeps_its_repository_and_numbers(server):
    assert server.paste(title="", text=json.dumps([github(71), github(72)])) == "/issues/acme/nets/71"
    assert server.report("/issues/acme/nets/72")["title"] == "Crash 72"


def test_the_longest_body_fits_however_it_is_encoded(server):
    assert "é" * 131_072 in Page(server.http.get(server.paste(text="é" * 131_072))).text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "it is empty"),
        ('{"title": "</textarea><b>cut short', "broken JSON"),
        ("x" * 262_145, "262,144 bytes"),
        (json.dumps([github(n) for n in range(100, 121)]), "more than 20 issues"),
        (json.dumps([github(130), github(131, html_url="https://github.com/-/a/issues/1")]), "OWNER/NAME"),
    ],
    ids=["blank", "broken", "long", "many", "one bad"],
)
def test_bad_input_is_explained_keeps_the_text_and_stores_nothing(server, text, words):
    stored = len(server.store.rows(IssueRow))
    page = Page(server.http.post("/new", data={"title": "Mine", "body": text}), 422)
    assert words in page.text
    assert f"Report {text.strip()}" in page.text
    assert page.values("input", "value") == ["Mine"]
    assert len(server.store.rows(IssueRow)) == stored
