"""What a sync fetches, and what it does with it."""

import pytest
from sqlalchemy import update

from app.errors import HostError
from app.github.jobs import run_periodic_tasks
from app.github.sync import listings, stages
from app.store.tables.github import BotCommentRow
from app.store.tables.issues import CommentRow, IssueRow
from app.store.tables.queue import JobRow, Priority
from app.store.tables.repositories import RepositoryRow
from app.triage import refresh
from tests.support.github import deliver
from tests.support.hooked import Hooked
from tests.support.reports import PASSES, POOLING_ERROR, SIGFPE, TOPK, body, path

pytestmark = pytest.mark.both_databases


@pytest.fixture
def small_pages(monkeypatch, github):
    monkeypatch.setattr(listings, "PAGE_SIZES", (4,))
    github.issue_cap = github.comment_cap = 12


@pytest.fixture
def scheduled(home, github):
    return Hooked(home, github, sync_minutes=15)


def numbers(hooked):
    return sorted(row.number for row in hooked.rows(IssueRow))


def sync_on_schedule(hooked):
    with hooked.service.write() as session:
        session.execute(update(RepositoryRow).values(sync_tried_at=None))
    run_periodic_tasks(hooked.service)
    hooked.do_jobs()


def test_open_issues_are_run_and_closed_ones_only_read_and_clustered(hooked, repo):
    repo.archived = True
    repo.open(1, body(TOPK, POOLING_ERROR))
    repo.open(2, body(TOPK.replace("k=2", "k=1"), POOLING_ERROR), state="closed")
    repo.open(3, body(SIGFPE), pull=True)
    repo.open(4, None, user=None)
    repo.comment(2, "Fixed.")
    repo.comment(3, body(PASSES))
    hooked.sync()
    assert (numbers(hooked), hooked.comments(2)) == ([1, 2, 4], ["Fixed."])
    assert [run.priority for run in hooked.runs()] == [Priority.BACKLOG]
    assert (hooked.verdicts(1), hooked.verdicts(2)) == ({"1.5.1-cpu": "queued"}, {})
    assert hooked.issue(1).cluster_id == hooked.issue(2).cluster_id is not None


def test_a_sync_gets_past_the_caps_and_a_scheduled_one_takes_three_requests(
    scheduled, github, repo, small_pages
):
    for number in range(1, 31):
        github.step = int(not 10 < number < 20)  # more than a page within one second
        repo.open(number, "text")
        repo.comment(number, "a comment")
    (hooked := scheduled).sync()
    assert (numbers(hooked), len(hooked.rows(CommentRow))) == (list(range(1, 31)), 30)

    repo.edit(3, body="edited")
    repo.edit_comment(repo.comments_on(5)[0]["id"], "edited too")
    github.requests.clear()
    sync_on_schedule(hooked)
    assert (hooked.issue(3).body, hooked.comments(5), len(github.requests)) == ("edited", ["edited too"], 3)


def test_a_second_that_holds_more_than_the_cap_is_passed_with_a_warning(
    hooked, github, repo, small_pages, caplog
):
    for number in range(1, 16):
        github.step = int(number == 15)
        repo.open(number, "text")
    hooked.sync()
    assert numbers(hooked) == [*range(1, 13), 15]
    assert "lists no more" in caplog.text


def test_an_issue_updated_during_a_sync_hides_no_other(hooked, repo, small_pages):
    for number in range(1, 11):
        repo.open(number, "text")
    stages.run_sync_step(
        hooked.service, hooked.client, stages.begin_sync(hooked.service, hooked.client, "acme/nets")
    )
    repo.edit(1, body="edited")
    hooked.sync()
    assert (numbers(hooked), hooked.issue(1).body) == (list(range(1, 11)), "edited")


def test_a_sync_goes_on_from_where_it_failed(hooked, github, repo, small_pages):
    for number in range(1, 11):
        repo.open(number, "text")
    github.fail("drop", path="/issues$", skip=2)
    with pytest.raises(HostError, match="cannot reach"):
        hooked.sync()
    hooked.sync()
    pages = [request.query for request in github.asked(path="/issues$")]
    assert (numbers(hooked), pages[3:]) == (list(range(1, 11)), [pages[2]])


def test_an_old_name_leads_to_the_renamed_repository(hooked, repo):
    repo.open(1, "text")
    hooked.sync()
    repo.rename("acme/webs")
    repo.open(2, "text")
    hooked.sync("acme/nets")
    assert [hooked.issue(n).path for n in (1, 2)] == ["/issues/acme/webs/1", "/issues/acme/webs/2"]


def test_a_fault_in_the_rules_costs_one_issue_its_report(hooked, repo, monkeypatch):
    store_report = refresh.store_report
    monkeypatch.setattr(
        refresh, "store_report", lambda s, row, *r: store_report(s, row, *r) or 1 / (row.number - 2)
    )
    for number in (2, 3):
        repo.open(number, body(TOPK))
    hooked.sync()
    assert [hooked.issue(number).status for number in (2, 3)] == ["blocked", "pending"]


def test_a_backfill_that_begins_as_another_sync_ends_is_not_taken_for_done(scheduled, repo, monkeypatch):
    repo.open(1, "old", updated_at="2020-01-01T00:00:00Z")
    scheduled.take(repo.open(2, "new"))
    read_batch = stages.read_batch

    def begin_meanwhile(*arguments):
        monkeypatch.setattr(stages, "read_batch", read_batch)
        stages.begin_sync(scheduled.service, scheduled.client, "acme/nets")
        return 0

    monkeypatch.setattr(stages, "read_batch", begin_meanwhile)
    sync_on_schedule(scheduled)
    assert numbers(scheduled) == [1, 2]


def test_only_an_issue_whose_delivery_was_missed_is_promised_a_comment(home, github, repo):
    hooked = Hooked(home, github, github_comment=True)
    repo.open(1, body(TOPK))
    hooked.sync()
    repo.open(2, body(PASSES), created_at=github.tick())
    repo.comment(1, "Any news?")
    hooked.sync()
    assert [own.issue_id for own in hooked.rows(BotCommentRow)] == [hooked.issue(2).id]


def test_the_schedule_syncs_once_in_its_interval(scheduled, github, repo):
    scheduled.take(repo.open(1, "text"))
    for _ in range(2):
        run_periodic_tasks(scheduled.service)
        scheduled.do_jobs()
    assert len(github.requests) == 3


def test_the_schedule_follows_a_repository_whose_name_was_reused(scheduled, github, repo):
    scheduled.take(repo.open(1, "text"))
    repo.rename("acme/webs")
    repo.open(2, "ours")
    github.repository("acme/nets").open(2, "another's")
    sync_on_schedule(scheduled)
    assert scheduled.issue(2, "acme/webs").body == "ours"


def test_a_scheduled_sync_waits_out_a_rate_limit_and_holds_up_no_delivery(scheduled, github, repo):
    scheduled.take(repo.open(1, "text"))
    github.limit(1, seconds=3000)
    sync_on_schedule(scheduled)
    deliver(scheduled.http, repo.open(2, "text"))
    sync_on_schedule(scheduled)
    assert [(job.state, job.attempts) for job in scheduled.rows(JobRow)] == [("waiting", 0)]
    assert (scheduled.http.get(path(2)).status_code, len(github.requests)) == (200, 1)


def test_a_sync_that_keeps_failing_is_listed_once(scheduled, github, repo):
    scheduled.take(repo.open(1, "text"))
    github.repositories.clear()
    for _ in range(2):
        sync_on_schedule(scheduled)
    [note] = scheduled.notes()
    assert note.startswith("cannot sync acme/nets: GitHub answered 404")


@pytest.mark.parametrize("listing", ["/issues$", "/issues/comments$"])
@pytest.mark.parametrize("failures", [3, 6])
def test_a_sync_pauses_after_a_passing_failure_and_its_pages_grow_back(
    hooked, github, repo, monkeypatch, listing, failures
):
    monkeypatch.setattr(listings, "PAGE_SIZES", (8, 4, 3, 2))
    for number in range(1, 41):
        repo.open(number, "text")
        repo.comment(number, "a comment")
    github.fail(502, path=listing, skip=1, times=failures)
    assert hooked.sync() == list(range(1, failures + 1))
    sizes = [int(request.query["per_page"]) for request in github.asked(path=listing)]
    assert (sizes[failures + 1 : failures + 5], set(sizes[failures + 5 :])) == ([2, 3, 4, 8], {8})
    assert (len(hooked.rows(CommentRow)), github.asked(path=r"/issues/\d")) == (40, [])


def test_an_outage_is_not_taken_for_a_listing_that_is_too_slow(hooked, github, repo):
    repo.open(1, "text")
    repo.comment(1, "a comment")
    github.fail(502, skip=2, times=7)
    with pytest.raises(HostError, match="502"):
        hooked.sync()
    hooked.sync()
    assert (hooked.comments(1), github.asked(path="/issues/1")) == (["a comment"], [])


def test_a_second_sync_fetches_only_changes(hooked, github, repo, small_pages):
    for number in range(1, 21):
        repo.open(number, "text")
        repo.comment(number, "a comment")
    hooked.sync()
    repo.edit(3, body="edited")
    github.requests.clear()
    hooked.sync()
    assert hooked.issue(3).body == "edited"
    assert ["since" in request.query for request in github.requests] == [False, True, True]
