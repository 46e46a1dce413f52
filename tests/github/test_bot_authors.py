"""crashgrid does not write to a bot."""

import re

import pytest

from app.reports.formats.github import read_github
from tests.support.pages import Page
from tests.support.reports import TOPK, body, github, path

PYTORCH_REPORT = "PyTorch version: 2.5.1\n\n```\nValueError: the mask has no rows\n```"


@pytest.fixture
def site(make_site):
    return make_site(github_comment=True)


@pytest.mark.parametrize(
    ("account", "login"),
    [
        ({"user": {"login": "nightly[bot]", "type": "Bot"}}, "nightly[bot]"),
        ({"user": {"login": "nightly", "type": "Bot"}}, "nightly[bot]"),
        ({"author": {"login": "nightly", "__typename": "Bot"}}, "nightly[bot]"),
        ({"author": {"login": "app/nightly", "is_bot": True}}, "nightly[bot]"),
        ({"author": {"login": "abbot", "is_bot": False}}, "abbot"),
        ({"user": {"login": "abbot", "type": "User"}}, "abbot"),
    ],
)
def test_a_bot_has_the_same_login_in_every_format(account, login):
    assert read_github(github(1, **account)).author == login


@pytest.mark.parametrize(
    ("user", "text", "comments"),
    [
        ("abbot", body(TOPK), 1),
        ("nightly[bot]", body(TOPK), 0),
        ("abbot", PYTORCH_REPORT, 1),
        ("pytorchmergebot", PYTORCH_REPORT, 0),
    ],
)
def test_only_a_person_gets_the_comment_and_its_preview(site, repo, user, text, comments):
    site.hear_and_run(repo.open(1, text, user=user))
    assert len(repo.comments_on(1)) == comments
    assert site.http.get(path(1)).text.count('id="own-comment"') == comments


@pytest.mark.parametrize(("user", "kind"), [("abbot", "ask"), ("nightly[bot]", "label")])
def test_asking_a_bot_is_not_suggested(site, repo, user, kind):
    site.hear_and_run(repo.open(1, body(), user=user))
    assert re.search(r'name="kind" value="(\w+)"', site.http.get(f"{path(1)}/github").text)[1] == kind
    asking = Page(site.http.get(f"{path(1)}/github", params={"kind": "ask"}))
    assert ("It will not answer." in asking.text) == (kind == "label")
