"""What the webhook never told of, and what GitHub does to large listings."""

import subprocess
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.errors import InputError
from app.github.jobs import run_periodic_tasks
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.store.tables.repositories import RepositoryRow
from tests.release.dumping import dump
from tests.support.github import deliver
from tests.support.hooked import Hooked
from tests.support.reports import PASSES, TOPK, body, issue, path

pytestmark = pytest.mark.both_databases
SECRET = "hunter2zebra"
LEAKING = f"{PASSES}print('{SECRET}')\n"


def is_stored(hooked):
    """In any table, or anywhere in SQLite's files."""
    file = hooked.service.database.file
    files = file.parent.glob(f"{file.name}*") if file else ()
    # Another process reads them, since closing a file would drop this process's locks on it.
    return SECRET in dump(hooked) or any(
        subprocess.run(["grep", "-qa", SECRET, each]).returncode == 0 for each in files
    )


def age_the_last_search(hooked):
    with hooked.service.write() as session:
        session.execute(
            update(RepositoryRow).values(sync_tried_at=None, checked_at=now() - timedelta(days=1))
        )


def a_day_later(hooked):
    age_the_last_search(hooked)
    run_periodic_tasks(hooked.service)
    hooked.do_jobs()


@pytest.mark.parametrize("way", ["delivery", "command", "schedule"])
@pytest.mark.parametrize("what", ["issue", "comment"])
def test_a_deletion_erases_scripts_logs_and_the_timeline(home, github, repo, what, way):
    hooked = Hooked(home, github, sync_minutes=15)
    hooked.take(repo.open(1, body(LEAKING if what == "issue" else None)), repo.open(2, "Another."))
    hooked.take(fragment := repo.comment(1, body(f"import mxnet as mx\nmx.nd.sum({SECRET}.data)\n")))
    comment_id = fragment.payload["comment"]["id"]
    hooked.take(repo.edit_comment(comment_id, body(LEAKING)))
    hooked.settle()
    assert is_stored(hooked)
    told = repo.delete(1) if what == "issue" else repo.delete_comment(comment_id)
    {"delivery": lambda: hooked.take(told), "command": hooked.sync, "schedule": lambda: a_day_later(hooked)}[
        way
    ]()
    assert not is_stored(hooked)
    assert [hooked.anonymous.get(path(n)).status_code for n in (1, 2)] == [
        410 if what == "issue" else 200,
        200,
    ]


@pytest.mark.parametrize("full", [True, False])
def test_a_later_sync_finds_deletions_and_transfers_on_request_or_after_a_day(hooked, github, repo, full):
    for number in (1, 2, 3):
        repo.open(number, "text")
    hooked.sync()
    repo.delete(1)
    repo.transfer(2, github.repository("acme/other"), 7)
    if not full:
        age_the_last_search(hooked)
    hooked.sync(full=full)
    assert [hooked.issue(number).state for number in (1, 2, 3)] == ["deleted", "moved", "open"]


@pytest.mark.parametrize("how", ["out of the token's sight", "in its sight", "issues switched off"])
def test_what_github_only_no_longer_shows_is_hidden_and_kept(hooked, github, repo, how):
    hooked.take(repo.open(1, body(LEAKING)))
    private = github.repository("acme/secret", private=True)
    private.roles = private.roles if how == "in its sight" else {}
    if how == "issues switched off":
        repo.has_issues = False
    else:
        repo.transfer(1, private, 7)
    hooked.sync()
    assert (
        SECRET not in hooked.anonymous.get(path(1)).text + hooked.anonymous.get("/issues/acme/secret/7").text
    )
    assert SECRET in hooked.http.get(path(1)).text


def test_a_repository_that_turns_private_with_no_token_is_hidden_until_it_is_public_again(home, github, repo):
    hooked = Hooked(home, github, github_token=None, sync_minutes=15)
    hooked.take(repo.open(1, body(LEAKING)))
    for is_private, status in [(True, 404), (False, 200)]:
        repo.set_private(is_private)
        a_day_later(hooked)
        assert hooked.anonymous.get(path(1)).status_code == status


def test_a_bad_token_loses_nothing(hooked, github, repo):
    hooked.take(repo.open(1, body(LEAKING)))
    github.tokens.clear()
    with pytest.raises(InputError, match="401"):
        hooked.sync()
    assert SECRET in hooked.issue(1).body


def test_a_deleted_repository_is_erased(hooked, repo):
    hooked.take(*(repo.open(number, body(LEAKING)) for number in range(1, 8)), repo.destroy())
    assert not is_stored(hooked)


def test_a_comment_on_an_old_issue_fetches_the_earlier_ones_and_nothing_is_concluded_before(
    hooked, github, repo
):
    repo.open(1, body())
    repo.comment(1, body(TOPK))
    github.fail(500, path="/comments$", times=4)
    deliver(hooked.http, repo.comment(1, "Any news?"))
    hooked.do_jobs()
    assert (hooked.issue(1).status, hooked.issue(1).summary) == (
        "pending",
        "It is waiting for earlier comments from GitHub (1 to go).",
    )
    hooked.sync()
    assert hooked.issue(1).report.likeliest.script.code == TOPK


@pytest.mark.parametrize(("listing", "thread"), [(50, 100), (0, 25)])
def test_comment_listings_that_are_too_slow(hooked, github, repo, listing, thread):
    github.slowest_listing, github.slowest_thread = listing, thread
    for number in (1, 2):
        repo.open(number, body())
        for text in [*map(str, range(59)), body(TOPK)]:
            repo.comment(number, text)
    hooked.sync()
    assert [(len(hooked.comments(n)), bool(hooked.issue(n).report.likeliest)) for n in (1, 2)] == [
        (60, True)
    ] * 2
    assert bool(github.asked(path="/issues/1/comments")) == (listing == 0)


def test_more_than_a_page_of_issues_within_one_second(hooked, github, repo):
    github.step = 0
    for number in range(1, 151):
        repo.open(number, "text")
    hooked.sync()
    assert len(hooked.rows(IssueRow)) == 150


def test_a_sync_publishes_what_an_import_had_brought_and_links_go_to_its_host(hooked, github, repo):
    hooked.add(issue(1, TOPK))
    repo.open(1, body(TOPK))
    assert hooked.anonymous.get(path(1)).status_code == 404
    hooked.sync()
    assert f'href="{github.url}/acme/nets/issues/1"' in hooked.anonymous.get(path(1)).text
