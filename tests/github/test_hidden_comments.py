"""A comment that a moderator has hidden on GitHub."""

import pytest

from app.reports.formats.github import read_github
from app.reports.read import read_report
from tests.support import reports
from tests.support.github import Delivery
from tests.support.reports import TOPK, body, path

SPAM = f"Cheap zebras!\n\n{body(TOPK)}"


def is_used(hooked):
    """Is it read, shown, served or found? All must agree."""
    answers = {
        bool(hooked.issue(1).report.candidates),
        *("zebras" in hooked.anonymous.get(address).text for address in (path(1), f"/api{path(1)}/text")),
        bool(hooked.anonymous.get("/api/issues?q=zebras").json()["issues"]),
    }
    [answer] = answers
    return answer


def without_the_field(delivery):
    comment = {key: value for key, value in delivery.payload["comment"].items() if key != "minimized"}
    return Delivery(delivery.event, delivery.payload | {"comment": comment})


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["delivery", "delivery without the field", "same second", "sync"])
def test_it_is_neither_read_nor_shown_until_it_is_unhidden(hooked, github, repo, way):
    github.step = int(way != "same second")
    hooked.take(repo.open(1, body()), created := repo.comment(1, SPAM))
    assert is_used(hooked)
    for reason in ("spam", None):
        told = repo.hide_comment(created.payload["comment"]["id"], reason)
        if way == "sync":
            hooked.sync()
        else:
            hooked.take(without_the_field(told) if way == "delivery without the field" else told)
        hooked.take(Delivery(created.event, created.payload))  # a late copy
        assert is_used(hooked) == (reason is None)


@pytest.mark.parametrize(
    ("field", "is_hidden"),
    [
        ({"isMinimized": True, "minimizedReason": "spam"}, True),
        ({"isMinimized": False, "minimizedReason": ""}, False),
        ({"minimized": {"reason": None}}, True),
        ({"minimized": None}, False),
    ],
)
def test_a_file_may_say_that_it_is_hidden(field, is_hidden):
    issue = read_github(reports.github(1, comments=[{"body": SPAM} | field]))
    assert bool(read_report(issue).candidates) != is_hidden
