import pytest

from app.store.tables.queue import JobRow
from tests.support.github import Delivery, deliver
from tests.support.pages import Page
from tests.support.reports import TOPK, body

pytestmark = pytest.mark.both_databases


def test_it_is_for_maintainers(site, repo):
    site.hear(repo.open(1, body()), repo.ping())
    assert site.visitor().get("/activity").status_code == 401
    assert site.visitor("stranger").get("/activity").status_code == 403
    text = Page(site.visitor("maintainer").get("/activity")).text
    assert "issues opened acme/nets#1 handled" in text
    assert "ping acme/nets acknowledged" in text


def test_a_replay_handles_the_delivery_again_and_undoes_nothing(site, repo):
    site.hear(repo.open(1, body(TOPK)), repo.close(1))
    http = site.visitor("maintainer")
    assert http.post("/deliveries/1/replay").status_code == 303
    assert "issues opened acme/nets#1 queued" in Page(http.get("/activity")).text
    site.do_jobs()
    text = Page(http.get("/activity")).text
    assert "issues opened acme/nets#1 handled" in text
    assert "maintainer replayed delivery 1" in text
    assert site.issue(1).state == "closed"


def test_a_delivery_whose_text_was_deleted_cannot_be_replayed(site, repo):
    site.hear(repo.open(1, body()), repo.delete(1))
    assert "Replay" not in Page(site.http.get("/activity")).text
    assert site.http.post("/deliveries/1/replay").status_code == 404


def test_a_delivery_that_failed_says_why(site, repo):
    site.hear(repo.open(1, body()), Delivery("issues", {"action": "opened", "repository": repo.json()}))
    http = site.visitor("maintainer")
    text = Page(http.get("/activity")).text
    assert "issues opened acme/nets failed" in text
    assert "the payload has no issue" in text
    http.post("/deliveries/2/replay")
    assert [job.state for job in site.rows(JobRow)] == ["queued"]


def test_a_failed_job_is_retried_by_its_repositorys_maintainers(make_site, repo, github):
    site, other = make_site(github_comment=True), github.repository("acme/other")
    other.roles["neighbour"] = "admin"
    github.fail(502, "POST", "comments", times=3)
    site.hear(repo.open(1, body()), other.open(1, "Hello", "A greeting"))
    http, neighbour = site.visitor("maintainer"), site.visitor("neighbour")
    assert "comment acme/nets#1 waiting until" in Page(http.get("/activity")).text
    site.skip_pauses()
    site.skip_pauses()
    page = Page(http.get("/activity"))
    assert "comment acme/nets#1 failed GitHub answered 502" in page.text
    [retry] = [action for action in page.values("form", "action") if action.startswith("/jobs/")]
    assert "502" not in Page(neighbour.get("/activity")).text
    neighbour.post(retry)
    assert site.deeds() == []

    assert [http.post(retry).status_code for _ in range(2)] == [303, 303]
    site.do_jobs()
    assert len(repo.comments_on(1)) == 1
    assert site.deeds() == ["maintainer retried a comment job"]


def test_a_payloads_words_are_shown_as_text(site):
    deliver(site.http, Delivery("<b>event", {"action": "<i>", "repository": {"full_name": "<u>"}}))
    assert "<b>event <i> <u> ignored" in Page(site.http.get("/activity")).text
