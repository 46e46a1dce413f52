"""What each event does to an issue."""

import pytest
from sqlalchemy import update

from app.github.webhook import deliveries
from app.store.tables.base import now
from app.store.tables.github import BotCommentRow
from app.store.tables.queue import JobRow, Priority
from app.triage.queue.recovery import sweep
from tests.support.github import Delivery, deliver
from tests.support.hooked import Hooked
from tests.support.reports import PASSES, SIGFPE, SIGFPE_ERROR, TOPK, body, issue, path

pytestmark = pytest.mark.both_databases

PRIVATE = "hunter2"


def comment_id(delivery):
    return delivery.payload["comment"]["id"]


def shown(hooked, *paths):
    """Everything that these issues' pages, the lists and the stored payloads give away."""
    pages = {"/", "/?state=all", "/clusters", "/activity", *paths}
    pages |= {variant for page in paths for variant in (f"/api{page}", f"{page}/live")}
    pages |= {f"/clusters/{number}" for number in (1, 2)}
    return "".join(hooked.http.get(page).text for page in pages) + "".join(hooked.payloads())


def test_an_issue_follows_its_events(hooked, repo):
    hooked.take(repo.open(1, "first"), repo.edit(1, title="Renamed", body="second"), repo.label(1, "Bug"))
    row = hooked.issue(1)
    assert (row.title, row.body, row.labels, row.author) == ("Renamed", "second", ("Bug",), "reporter")
    hooked.take(repo.close(1), repo.unlabel(1, "Bug"))
    assert (hooked.issue(1).state, hooked.issue(1).labels) == ("closed", ())
    hooked.take(repo.reopen(1), first := repo.comment(1, "one"), second := repo.comment(1, "two"))
    assert (hooked.issue(1).state, hooked.comments(1)) == ("open", ["one", "two"])
    hooked.take(repo.edit_comment(comment_id(second), "three"), repo.delete_comment(comment_id(first)))
    assert hooked.comments(1) == ["three"]


def test_a_null_body_or_user_and_unstorable_text_are_fine(hooked, repo):
    hooked.take(repo.open(1, None, user=None), repo.comment(1, None, user=None))
    assert (hooked.issue(1).body, hooked.issue(1).author) == ("", None)
    hooked.take(repo.edit(1, body=body(TOPK) + "\0\ud800"), repo.comment(1, "\0\ud800"))
    assert hooked.verdicts(1) == {"1.5.1-cpu": "queued"}
    assert hooked.http.get(path(1)).status_code == 200
    hooked.take(repo.edit(1, body=None))
    assert (hooked.issue(1).body, hooked.runs()) == ("", [])


def test_only_a_changed_script_starts_runs(hooked, repo, installed):
    hooked.take(repo.open(1, body(TOPK)))
    hooked.settle()
    before = [run.id for run in hooked.runs()]
    hooked.take(repo.edit(1, body=body(TOPK) + "Thanks!"), repo.edit(1, title="Other"), repo.label(1, "Bug"))
    hooked.take(repo.comment(1, "Me too."), repo.close(1))
    assert hooked.verdicts(1) == {"1.5.1-cpu": "reproduced"}
    hooked.take(repo.reopen(1))
    assert [run.id for run in hooked.runs()] == before

    hooked.take(repo.edit(1, body=body(SIGFPE, SIGFPE_ERROR)))
    assert hooked.verdicts(1) == {"1.5.1-cpu": "queued"}


def test_a_script_in_a_comment_starts_runs_and_its_deletion_withdraws_them(hooked, repo):
    hooked.take(repo.open(1, body()))
    assert hooked.runs() == []
    hooked.take(told := repo.comment(1, body(TOPK)))
    assert len(hooked.runs()) == 1
    hooked.take(repo.delete_comment(comment_id(told)))
    assert hooked.runs() == []


def test_a_label_leaves_a_backlog_issue_behind_a_new_one(hooked, repo):
    repo.open(1, body(TOPK))
    hooked.sync()
    hooked.take(repo.label(1, "Bug"), repo.open(2, body(PASSES)))
    assert [run.priority for run in hooked.runs()] == [Priority.BACKLOG, Priority.NEW]


def test_a_deleted_issue_leaves_no_text(hooked, repo):
    opened = repo.open(1, body(f"{TOPK}print('{PRIVATE}')\n"), title=PRIVATE)
    late = repo.comment(1, PRIVATE)
    hooked.take(opened, repo.open(2, body(TOPK)))
    unreadable = Delivery("issue_comment", late.payload | {"comment": {"body": [PRIVATE]}})
    deliver(hooked.http, unreadable)
    assert PRIVATE in shown(hooked, path(1))
    for delivery in (repo.delete(1), late):
        deliver(hooked.http, delivery)
        hooked.do_jobs()
        assert PRIVATE not in shown(hooked, path(1), path(2))
    assert [hooked.http.get(page).status_code for page in (path(1), f"/api{path(1)}")] == [410, 410]
    assert len(hooked.runs()) == 1


def test_a_deleted_comment_leaves_no_text(hooked, repo):
    hooked.take(repo.open(1, body()), told := repo.comment(1, body(f"{TOPK}print('{PRIVATE}')\n")))
    assert PRIVATE in hooked.http.get(f"/api{path(1)}").text
    hooked.settle()
    late = repo.edit_comment(comment_id(told), PRIVATE)
    hooked.take(repo.delete_comment(comment_id(told)), late)
    assert PRIVATE not in hooked.http.get(f"{path(1)}/revisions").text
    assert hooked.http.get("/api/runs/1").status_code == 404
    assert PRIVATE not in shown(hooked, path(1))
    assert len(hooked.payloads()) == 1  # `opened` can still be replayed


def test_a_deletion_whose_job_broke_midway_is_finished_by_its_retry(hooked, repo, monkeypatch):
    hooked.take(repo.open(1, body(TOPK)))
    deliver(hooked.http, repo.delete(1))
    with monkeypatch.context() as patch:
        patch.setattr(deliveries, "read_batch", lambda *_: 1 / 0)
        hooked.do_jobs()
    with hooked.service.write() as session:
        session.execute(update(JobRow).values(due_at=now()))
    sweep(hooked.service, workers_are_up=False)
    hooked.do_jobs()
    assert hooked.runs() == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_transfer_takes_the_comments_and_runs_along(hooked, github, repo, order):
    other = github.repository("acme/other")
    hooked.take(repo.open(1, body(TOPK)), repo.comment(1, "one"), repo.comment(1, PRIVATE))
    hooked.take(*repo.transfer(1, other, 7)[::order])
    assert hooked.http.get(path(1), follow_redirects=False).headers["Location"] == "/issues/acme/other/7"
    assert (hooked.comments(7, "acme/other"), len(hooked.runs())) == (["one", PRIVATE], 1)

    first, second = other.comments
    hooked.take(other.edit_comment(first, "two"), other.delete_comment(second))
    assert hooked.comments(7, "acme/other") == ["two"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_transfer_keeps_the_mark_of_our_comment(home, github, repo, order):
    hooked = Hooked(home, github, github_comment=True)
    hooked.take(repo.open(1, body(TOPK)))
    [old] = hooked.rows(BotCommentRow)
    hooked.take(*repo.transfer(1, github.repository("acme/other"), 7)[::order])
    [new] = hooked.rows(BotCommentRow)
    assert (new.issue_id, new.nonce) == (hooked.issue(7, "acme/other").id, old.nonce)


def test_a_renamed_repository_answers_to_both_names_until_one_is_reused(hooked, github, repo):
    hooked.take(repo.open(1, "text"))
    late = repo.comment(1, "late")
    hooked.take(repo.rename("acme/webs"), late)
    assert (hooked.issue(1).path, hooked.comments(1, "acme/webs")) == ("/issues/acme/webs/1", ["late"])
    hooked.take(github.repository("acme/nets").open(1, "another"))
    assert (hooked.issue(1).body, hooked.issue(1, "acme/webs").body) == ("another", "text")


def test_a_rename_finds_issues_that_came_from_files(hooked, repo):
    hooked.add(issue(1))
    hooked.take(repo.rename("acme/webs"))
    assert hooked.issue(1).path == "/issues/acme/webs/1"


def test_a_late_rename_leaves_the_old_name_to_its_new_holder(hooked, github, repo):
    late = repo.rename("acme/webs")
    hooked.take(github.repository("acme/nets").open(1, "text"), late)
    assert hooked.issue(1).path == path(1)


def test_a_late_delivery_cannot_make_a_repository_public(hooked, repo):
    late = repo.open(1, "text")
    hooked.take(repo.set_private(True), late)
    assert hooked.issue(1).repository.is_private
    hooked.take(repo.set_private(False))
    assert not hooked.issue(1).repository.is_private
