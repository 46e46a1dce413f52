"""An issue in the shape of GitHub's GraphQL API."""

import pytest

from app.errors import InputError
from app.reports.formats.github import read_github

ISSUE = {"id": "I_kwDO", "number": 7, "title": "A crash", "body": "It crashes.", "state": "CLOSED"}
COMMENT = {"id": "IC_kwDO", "databaseId": 31, "body": "Here too.", "author": {"login": "bob"}}


@pytest.mark.parametrize(
    "wrap", [lambda items: {"nodes": items}, lambda items: {"edges": [{"node": item} for item in items]}]
)
def test_comments_and_labels_are_taken_out_of_their_connections(wrap):
    issue = read_github(
        ISSUE
        | {
            "author": None,
            "repository": {"nameWithOwner": "acme/secret", "isPrivate": True},
            "comments": wrap([COMMENT, None]) | {"totalCount": 120},
            "labels": wrap([{"name": "bug"}]),
        }
    )
    assert (issue.repository, issue.number, issue.is_private) == ("acme/secret", 7, True)
    assert (issue.state, issue.labels, issue.comment_count) == ("closed", ("bug",), 120)
    assert [(c.github_id, c.author, c.body) for c in issue.comments] == [(31, "bob", "Here too.")]


def test_a_connection_may_have_only_its_count():
    issue = read_github(ISSUE | {"comments": {"totalCount": 2}, "labels": {"totalCount": 1}})
    assert (issue.comments, issue.comment_count, issue.labels) == ((), 2, ())


@pytest.mark.parametrize("sign", [{"__typename": "PullRequest"}, {"url": "https://github.com/a/b/pull/7"}])
def test_a_pull_request_is_left_out(sign):
    assert read_github(ISSUE | sign) is None


def test_a_broken_connection_is_named():
    with pytest.raises(InputError, match="`comments`"):
        read_github(ISSUE | {"comments": {"nodes": "none"}})
