import pytest

from app.triage.shared_settings import publish_shared_settings
from tests.support.pages import Page
from tests.support.reports import PASSES, TOPK, body, path

pytestmark = pytest.mark.both_databases


@pytest.fixture
def site(make_site):
    return make_site(require_approval=True)


def offered(http, number=1):
    """The scripts that the page's button would approve."""
    inputs = (found for tag, found in Page(http.get(path(number))).elements if tag == "input")
    return {"script": [found["value"] for found in inputs if found.get("name") == "script"]}


def test_a_maintainers_script_runs_by_itself(site, repo):
    site.hear_and_run(repo.open(1, body(TOPK), user="maintainer"))
    assert site.verdicts(1) == {"1.5.1-cpu": "reproduced"}


def test_a_strangers_script_waits_until_it_is_approved(site, repo):
    site.hear(repo.open(1, body(TOPK), author_association="OWNER"))
    http = site.visitor("maintainer")
    http.post(f"{path(1)}/runs", data={"build": "1.8.0-cpu"})
    site.sweep()
    assert site.claim() is None
    text = Page(site.visitor().get(path(1))).text
    assert "Waiting for approval" in text
    assert "Approve and run" not in text

    assert http.post(f"{path(1)}/approve", data=offered(http)).status_code == 303
    site.settle()
    assert site.verdicts(1) == {"1.5.1-cpu": "reproduced", "1.8.0-cpu": "passed"}
    assert set(site.states()) == {"done"}
    assert "maintainer approved its script" in site.deeds()


def test_each_change_to_the_script_waits_again(site, repo):
    site.hear(repo.open(1, body(TOPK)))
    site.http.post(f"{path(1)}/approve", data=offered(site.http))
    site.hear_and_run(repo.edit(1, body=body(TOPK) + "\nThanks!"))
    assert site.verdicts(1) == {"1.5.1-cpu": "reproduced"}
    site.hear_and_run(repo.edit(1, body=body(PASSES)))
    assert site.verdicts(1) == {"1.5.1-cpu": "waiting"}


def test_an_edit_made_while_the_maintainer_reads_is_not_approved(site, repo):
    site.hear(repo.open(1, body(TOPK)))
    form = offered(site.http)
    site.hear(repo.edit(1, body=body(PASSES)))
    assert "has changed since you read it" in Page(site.http.post(f"{path(1)}/approve", data=form), 422).text
    assert (site.states(), site.deeds()) == (["waiting"], [])


@pytest.mark.parametrize(
    ("reporter", "commenter", "state"),
    [
        ("maintainer", "stranger", "waiting"),
        ("maintainer", None, "waiting"),
        ("stranger", "maintainer", "queued"),
    ],
)
def test_a_script_in_a_comment_is_the_commenters(site, repo, reporter, commenter, state):
    site.hear(repo.open(1, body(), user=reporter), repo.comment(1, body(TOPK, None), commenter))
    assert site.states() == [state]


def test_a_maintainer_vouches_for_a_script_by_posting_it(site, repo):
    site.hear(repo.open(1, body(TOPK)), repo.open(2, body(TOPK), user="maintainer"))
    assert site.states() == ["queued"]


def test_a_maintainers_closed_issue_runs_at_a_click(site, repo):
    repo.open(1, body(TOPK), user="maintainer")
    site.hear(repo.close(1))
    site.http.post(f"{path(1)}/runs", data={"build": "1.5.1-cpu"})
    site.do_jobs()
    assert site.states() == ["queued"]


def test_nothing_is_approved_while_github_cannot_be_asked(site, repo, github):
    github.fail(502, path="permission")
    site.hear(repo.open(1, body(TOPK), user="maintainer"))
    assert site.states() == ["waiting"]
    site.skip_pauses()
    assert site.states() == ["queued"]


def test_a_paste_needs_no_approval(site):
    site.http.post("/new", data={"body": body(TOPK)})
    assert site.states() == ["queued"]


def test_turning_approval_off_frees_what_waits(site, make_site, repo):
    site.hear(repo.open(1, body(TOPK)))
    make_site().sweep()
    assert site.verdicts(1) == {"1.5.1-cpu": "queued"}


def test_what_a_sync_queued_before_approval_was_required_waits_too(make_site, repo):
    make_site().hear(repo.open(1, body(PASSES)))
    site = make_site(require_approval=True)
    assert (site.states(), site.claim()) == (["queued"], None)
    site.sweep()
    assert site.verdicts(1) == {"1.5.1-cpu": "waiting"}


def test_a_worker_obeys_the_web_host_before_it_has_adopted_its_settings(make_site, repo):
    (worker := make_site()).hear(repo.open(1, body(PASSES)))
    publish_shared_settings(make_site(require_approval=True).service)
    assert worker.claim() is None


def test_a_maintainer_who_quotes_a_script_has_not_written_it(site, repo):
    quoted = "".join(f"> {line}\n" for line in body(TOPK).splitlines())
    site.hear(repo.open(1, "It crashes."), repo.comment(1, f"{quoted}\nWhat is this?", "maintainer"))
    assert (site.states(), site.claim()) == (["waiting"], None)
