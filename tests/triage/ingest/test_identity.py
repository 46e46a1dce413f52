"""Texts about one issue meet in one row, and texts about two never do."""

from datetime import UTC, datetime

import pytest

from app.errors import InputError
from app.reports.issue import Comment, Issue
from app.store.tables.issues import IssueRow
from tests.support.reports import issue

pytestmark = pytest.mark.both_databases


def test_a_repository_answers_to_its_aliases_in_any_case(store):
    store.add(issue(7, repository="apache/incubator-mxnet"))
    store.add(issue(7, repository="Apache/MXNet", title="Edited"))
    assert [row.title for row in store.rows(IssueRow)] == ["Edited"]
    assert store.issue(7, "dmlc/mxnet").path == "/issues/apache/mxnet/7"


def test_two_repositories_may_have_one_number(store):
    store.add(issue(7, title="Ours"))
    store.add(issue(7, title="Theirs", repository="acme/other"))
    assert (store.issue(7).title, store.issue(7, "acme/other").title) == ("Ours", "Theirs")


@pytest.mark.parametrize("name", ["nets", "acme/..", "acme/a/b", "acme/<b>"])
def test_a_name_that_cannot_be_in_a_url_is_refused(store, name):
    with pytest.raises(InputError, match="OWNER/NAME"):
        store.add(issue(1, repository=name))


def test_each_new_local_text_gets_the_next_number(store):
    paths = [store.add(Issue("Crash", text)).path for text in ("one", "two", "one")]
    assert paths == [f"/issues/local/reports/{number}" for number in (1, 2, 1)]


def test_a_local_number_is_kept_unless_it_is_another_issues(store):
    texts = [("A", "a"), ("B", "b"), ("A", "a, edited"), ("B", "b, edited"), ("A, edited", "a, edited")]
    stored = [store.add(Issue(*text, number=5, sources=("issue.json",))) for text in texts]
    assert [row.number for row in stored] == [5, 6, 5, 6, 5]
    assert store.issue(6, "local/reports").body == "b, edited"


def test_another_body_from_another_file_is_another_report_unless_it_has_the_same_date(store):
    opened = datetime(2019, 5, 1, tzinfo=UTC)
    texts = [("one", None), ("two", None), ("three", opened), ("three, edited", opened)]
    stored = [
        store.add(Issue("Crash", body, number=5, created_at=date, sources=(body,))) for body, date in texts
    ]
    assert [row.number for row in stored] == [5, 6, 7, 7]


def test_the_highest_number_does_not_exhaust_the_local_ones(store):
    store.add(Issue("High", "a", number=2**31 - 1))
    assert store.http.get(store.add(Issue("Next", "b")).path).status_code == 200


def test_no_number_is_made_up_in_a_real_repository(store):
    assert store.add(Issue("A note", "a", repository="acme/nets")).path == "/issues/local/reports/1"


def test_a_comment_may_arrive_before_its_issue(store):
    store.add(Issue(comments=(Comment("Me too", github_id=1),), repository="acme/nets", number=1))
    store.add(issue(1, created_at=datetime(2019, 5, 1, tzinfo=UTC)))
    row = store.issue(1)
    assert (row.title, row.created_at.year, [c.body for c in row.comments]) == ("Crash 1", 2019, ["Me too"])


def test_a_file_that_is_used_again_for_an_issue_of_another_date_is_another_report(store):
    dates = [datetime(year, 5, 1, tzinfo=UTC) for year in (2020, 2023)]
    stored = [
        store.add(Issue("Crash", str(d), number=7, created_at=d, sources=("issue.json",))) for d in dates
    ]
    assert [row.number for row in stored] == [7, 8]
