"""Every FILE format reaches both commands."""

import json

import pytest

from app.store.tables.issues import IssueRow
from tests.support.reports import PASSES, body, github

MAIL = (
    "someone opened a new issue #8: By mail\nURL: https://github.com/acme/nets/issues/8\n\n{}\n"
    "This is an automated message from the Apache Git Service.\n"
)
TITLES = ["Markdown", "Plain text", "bare.py", "By mail", *(f"Crash {number}" for number in range(1, 8))]


@pytest.fixture
def files(write):
    gh = {
        "number": 7,
        "title": "Crash 7",
        "body": "It crashes.",
        "state": "CLOSED",
        "url": "https://github.com/acme/nets/issues/7",
        "comments": [{"id": "IC_1", "author": {"login": "someone"}, "body": body()}],
    }
    comment = {"id": 1, "body": body(PASSES), "issue_url": "https://api.github.com/repos/acme/nets/issues/1"}
    return [
        write("a.md", f"# Markdown\n\n{body()}"),
        write("b.txt", f"\ufeffPlain text\n\n{body()}".replace("\n", "\r\n")),
        write("bare.py", PASSES),
        write("mail.txt", MAIL.format(body())),
        write("rest.json", github(1)),
        write(
            "hook.json", {"action": "opened", "issue": github(2), "repository": {"full_name": "acme/nets"}}
        ),
        write("array.json", [github(3), github(4), github(99, pull_request={})]),
        write("lines.jsonl", f"{json.dumps(github(5))}\n{json.dumps(github(6))}\n"),
        write("gh.json", gh),
        write("comment.json", comment),
    ]


def test_check(crashgrid, files):
    result = crashgrid("check", *files, "--json")
    reports = {report["title"]: report for report in json.loads(result.stdout)["reports"]}
    assert (result.returncode, list(reports)) == (0, TITLES)
    assert reports.pop("bare.py")["matrix"]["1.5.1-cpu"]["verdict"] == "passed"
    assert {report["failure"]["kind"] for report in reports.values()} == {"check"}
    assert reports["Crash 1"]["sources"] == [str(files[4]), str(files[-1])]
    assert reports["Crash 1"]["script"]["code"] == PASSES


def test_import(crashgrid, files, store):
    assert crashgrid("import", *files).returncode == 0
    assert sorted(row.title for row in store.rows(IssueRow)) == sorted(TITLES)
    assert store.verdicts(1) == {"1.5.1-cpu": "queued"}
    assert (store.issue(7).state, store.issue(8).title) == ("closed", "By mail")
