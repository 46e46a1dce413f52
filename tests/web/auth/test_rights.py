import json
import re

import pytest

from app.github import rights
from app.github.jobs import run_periodic_tasks
from app.store.tables.clusters import CorrectionRow
from app.store.tables.queue import JobRow
from tests.support import github as stand_in
from tests.support.commands import until
from tests.support.github import BOT
from tests.support.pages import Page, all_routes
from tests.support.reports import LOADER_ERROR, PASSES, POOLING_ERROR, body, path

OPEN_TO_ALL = {"/sign-in", "/sign-out", "/webhooks/github"}


def cancel(http):
    return http.post(f"{path(1)}/cancel").status_code


@pytest.mark.parametrize(
    ("role", "status"),
    [(None, 403), ("read", 403), ("triage", 303), ("write", 303), ("maintain", 303), ("admin", 303)],
)
def test_only_triage_or_more_may_act(site, repo, role, status):
    repo.roles |= {"ada": role} if role else {}
    site.hear(repo.open(1, body(PASSES), user="ada", author_association="OWNER"))
    http = site.visitor("ada")
    assert ("Cancel the unfinished runs" in Page(http.get(path(1))).text) == (status == 303)
    assert cancel(http) == status
    assert site.states() == ["cancelled" if status == 303 else "queued"]


@pytest.mark.parametrize(("base", "status"), [("read", 403), ("triage", 303), ("write", 303)])
def test_a_custom_role_counts_as_the_one_it_extends(site, repo, monkeypatch, base, status):
    def renamed(*arguments, permission=stand_in._permission):
        answer = permission(*arguments)
        answer.body["role_name"] = "gardener"
        return answer

    monkeypatch.setattr(stand_in, "_permission", renamed)
    repo.roles["ada"] = base
    site.hear(repo.open(1, body(PASSES)))
    assert cancel(site.visitor("ada")) == status


def test_every_write_is_refused_without_rights(site, repo, github):
    other = github.repository("acme/other")
    other.roles["neighbour"] = "admin"
    site.hear(repo.open(1, body(PASSES, POOLING_ERROR)), repo.open(2, body(None, LOADER_ERROR)))
    site.hear(other.open(1, "Hello"))
    site.http.post("/clusters/1/rename", data={"name": "Pooling"})
    site.http.post(f"{path(1)}/decisions", data={"note": "A note"})
    before = site.deeds()
    # Each id names something, and each form is whole, so that only the rights stand in the way.
    assert site.rows(CorrectionRow)[0].id == 1
    form = {
        "build": "1.5.1-cpu",
        "script": "a",
        "other": "2",
        "base": 1,
        "issue": 1,
        "made": 1,
        "key": site.issue(1).report.claims[0].key,
        "code": "1",
        "body": json.dumps(repo.issue_json(2)),
    }
    writes = [
        (method.upper(), re.sub(r"{\w+}", "1", route.replace("{owner}/{repo}", "acme/nets")))
        for route, methods in all_routes().items()
        for method in methods
        if method != "GET" and route not in {*OPEN_TO_ALL, "/search"}
    ]
    assert len(writes) >= 20

    def statuses(http):
        return {(method, url): http.request(method, url, data=form).status_code for method, url in writes}

    def expected(status, **exceptions):
        special = {"api": 401} | exceptions
        return {(method, url): special.get(url.split("/")[1], status) for method, url in writes}

    assert statuses(site.visitor()) == expected(401)
    assert statuses(site.visitor("stranger")) == expected(403)
    assert statuses(site.visitor("neighbour")) == expected(
        403, deliveries=404, jobs=303, samples=303, drafts=422
    )
    from_elsewhere = site.visitor("maintainer")
    from_elsewhere.headers["Origin"] = "http://elsewhere.test"
    assert statuses(from_elsewhere) == expected(403)
    assert (site.deeds(), site.states()) == (before, ["queued"])


def test_a_paste_cannot_claim_an_issue_of_a_repository_that_is_not_here_yet(site, repo, github):
    site.hear(repo.open(1, body()))
    other = github.repository("acme/other")
    other.open(1, body())
    http = site.visitor("maintainer")
    assert http.post("/new", data={"body": json.dumps(other.issue_json(1))}).status_code == 403
    assert site.issue(1, "acme/other") is None
    assert http.post("/new", data={"body": body()}).status_code == 303


def test_a_merge_takes_rights_on_both_sides(site, repo, github):
    other = github.repository("acme/other")
    site.hear(repo.open(1, body(None, POOLING_ERROR)), other.open(1, body(None, LOADER_ERROR)))
    other.roles["both"] = repo.roles["both"] = "triage"
    for login, status in [("maintainer", 403), ("both", 303)]:
        response = site.visitor(login).post(f"{path(1)}/merge", data={"other": "acme/other#1"})
        assert response.status_code == status
    assert [choice.author for choice in site.rows(CorrectionRow)] == ["both"]


def test_rights_are_remembered_briefly(site, repo, github, monkeypatch):
    site.hear(repo.open(1, body(PASSES)))
    http = site.visitor("maintainer")
    assert (cancel(http), cancel(http), len(github.asked("GET", "permission"))) == (303, 303, 1)

    monkeypatch.setattr(rights, "REMEMBER_SECONDS", 0)
    repo.roles["ada"] = "write"
    http = site.visitor("ada")
    assert cancel(http) == 303
    del repo.roles["ada"]
    assert cancel(http) == 403


def test_while_github_is_down_everyone_reads_and_nobody_acts(site, repo, github):
    site.hear(repo.open(1, body(PASSES)))
    http = site.visitor("maintainer")
    github.fail(502, times=100)
    assert "Crash 1" in Page(http.get(path(1))).text
    assert "could not be asked" in Page(http.post(f"{path(1)}/cancel"), 503).text
    assert site.states() == ["queued"]


def test_a_sync_leaves_maintainers_enough_requests_to_act(make_site, repo, github):
    site = make_site(sync_minutes=15)
    site.hear(repo.open(1, body(PASSES)))
    github.slowest_listing = 0  # so the sync takes a request for each issue
    for number in range(2, 120):
        repo.open(number, "text", state="closed")
        repo.comment(number, "a comment")
    github.limit(30, seconds=3000, size=100)
    run_periodic_tasks(site.service)
    for _ in range(15):
        site.skip_pauses()
    assert ["rate limit" in job.note for job in site.rows(JobRow)] == [True]
    reply = site.visitor("maintainer").post(f"{path(1)}/github", data={"kind": "reply", "comment": "Thanks."})
    site.do_jobs()
    assert (reply.status_code, len(repo.comments_on(1))) == (303, 1)


def test_while_the_rate_limit_is_spent_the_last_answer_stays(site, repo, github, monkeypatch):
    monkeypatch.setattr(rights, "REMEMBER_SECONDS", 0)
    site.hear(repo.open(1, body(PASSES)))
    repo.roles["ada"] = repo.roles["bob"] = "write"
    maintainer, stranger, ada, bob = map(site.visitor, ["maintainer", "stranger", "ada", "bob"])
    assert [cancel(maintainer), cancel(stranger)] == [303, 403]
    monkeypatch.setattr(rights, "REMEMBER_WHILE_LIMITED_SECONDS", 0)
    assert cancel(bob) == 303
    github.limit(0, seconds=3000)
    assert [cancel(http) for http in (maintainer, stranger, ada, bob)] == [303, 403, 503, 503]


def test_who_did_what_is_recorded(site, repo):
    site.hear(repo.open(1, body(PASSES, POOLING_ERROR)), repo.open(2, body(None, LOADER_ERROR)))
    http = site.visitor("maintainer")
    http.post(f"{path(1)}/cancel")
    http.post(f"{path(1)}/run-all")
    site.http.post(f"/api{path(1)}/runs", json={"build": "1.8.0-cpu"})
    http.post(f"{path(1)}/merge", data={"other": "2"})
    http.post("/clusters/1/rename", data={"name": "Pooling"})
    http.post("/clusters/1/split", data={"issue": site.issue(2).id})
    http.post("/choices/3/undo")
    assert site.deeds() == [
        "maintainer cancelled its runs",
        "maintainer ran it on the usual builds",
        "the API token's holder ran it on 1.8.0-cpu",
        "maintainer merged another cluster into its own",
        "maintainer renamed cluster 1",
        "maintainer split cluster 1",
        "maintainer undid a split of cluster 1",
    ]
    activity = Page(http.get("/activity")).text
    assert all(description in activity for description in site.deeds())
    assert "maintainer cancelled its runs" in Page(http.get(path(1))).text


@pytest.mark.long
def test_a_token_that_may_not_ask_for_rights_is_named(site, repo, github, crashgrid, serve, own_cache):
    site.hear(repo.open(1, "It crashes."))
    repo.roles[BOT], cause = "read", "Must have push access"
    http = site.visitor("maintainer")
    assert cause in Page(http.get(path(1))).text
    assert cause in Page(http.post(f"{path(1)}/cancel"), 503).text
    assert cause in crashgrid("doctor", cache=own_cache, **github.variables).stdout
    server = serve("--no-workers", **github.oauth_variables)
    until(lambda: cause in server.log)
