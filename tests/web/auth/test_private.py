"""A private repository's issues leave no trace for those who may not read it."""

import json
import re

import pytest

from tests.support.github import GitHub
from tests.support.pages import Page
from tests.support.reports import LOADER_ERROR, POOLING_ERROR, SIGFPE, TOPK, body, path, sleeps
from tests.support.site import Site

SECRET = "/issues/acme/secret"
NEARLY_POOLING = POOLING_ERROR.replace("kernel_fits", "stride_fits").replace("kernel is", "stride is")


def publish(site, repo):
    site.hear(repo.open(1, body(None, POOLING_ERROR)), repo.open(2, body(TOPK, LOADER_ERROR)))
    site.settle()


def add_secrets(site, secret):
    site.hear_and_run(
        secret.open(1, body(None, POOLING_ERROR), "Hush: the same crash", labels=["hush"]),
        secret.open(2, body(None, NEARLY_POOLING), "Hush: a similar crash"),
        secret.open(3, body(TOPK.replace("k=2", "k=1")), "Hush: the other failure"),
        secret.open(4, body(SIGFPE, "Floating point exception"), "Hush: a crash of its own"),
    )
    site.hear(secret.open(5, body(sleeps(1), None), "Hush: queued"))
    site.http.post(f"{SECRET}/5/runs", data={"build": "1.8.0-cpu"})


def everything(http):
    issues = [f"{path(n)}{end}" for n in (1, 2) for end in ("", "/live", "/live?build=1.5.1-cpu")]
    urls = ["/", "/?view=all", "/clusters", "/builds", "/activity", f"/api{path(1)}", *issues]
    urls += [f"/clusters/{number}" for number in range(1, 7)]
    urls += [f"{start}{SECRET}/1{end}" for start, end in [("", ""), ("", "/live"), ("/api", "")]]
    urls += [f"{SECRET}/4{end}" for end in ("/edit", "/revisions", "/script.py", "/test.py", "/badge.svg")]
    urls += [
        "/overview",
        "/?q=hush",
        "/?label=hush",
        "/?repo=acme/secret",
        "/?version=1.5.1",
        "/rerun?view=all",
    ]
    urls += ["/issues.csv?view=all", "/clusters.csv", "/builds.csv", "/builds/1.5.1-cpu", "/builds/1.8.0-cpu"]
    urls += ["/api/issues?view=all", "/api/clusters", "/api/builds", "/api/runs", f"/api{path(2)}/runs"]
    for number in range(1, 7):
        urls += [f"/api/runs/{number}", f"/api/clusters/{number}", f"{path(2)}/runs/{number}/log"]
        urls += [f"{path(2)}/compare?a=1&b={number}"]
    answers = {url: http.get(url) for url in urls}
    # The length of a queue is the service's, and names no repository.
    passing = r"(?s)just now|\d+ minutes? ago|name=.seen_at. [^>]*|<h2>Queues</h2>.*?</table>"
    return {url: (r.status_code, re.sub(passing, "", r.text)) for url, r in answers.items()}


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
def world(request, tmp_path_factory, installed):
    """The site, and what each outsider saw before the private issues came."""
    with GitHub() as github:
        url = request.getfixturevalue("postgres").create() if request.param == "postgresql" else None
        site = Site(tmp_path_factory.mktemp("home"), github, github_comment=True, database_url=url)
        repo, secret = github.repository("acme/nets"), github.repository("acme/secret", private=True)
        repo.roles["maintainer"] = "admin"
        secret.roles |= {"reader": "read", "insider": "write"}
        publish(site, repo)
        before = {login: everything(site.visitor(login)) for login in (None, "stranger", "maintainer")}
        add_secrets(site, secret)
        yield site, before


@pytest.mark.long
@pytest.mark.parametrize("login", [None, "stranger", "maintainer"])
def test_no_page_changes_for_an_outsider(world, login):
    site, before = world
    for url, answer in everything(site.visitor(login)).items():
        assert answer == before[login][url], url


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("/", "Hush: queued"),
        ("/?view=all", "All 7"),
        ("/clusters", "SIGFPE"),
        ("/overview", "SIGFPE"),
        ("/?label=hush", "Hush: the same crash"),
        ("/issues.csv?q=hush", "Hush: queued"),
        ("/api/runs/3", "SIGFPE"),
        ("/clusters/1", "Hush: the same crash"),
        (path(1), "The same crash as 1 other report"),
        (f"{path(1)}/live", "Hush: a similar crash"),
        (f"{path(2)}/live?build=1.5.1-cpu", "This is the crash of acme/secret#3"),
        (f"{SECRET}/1", "Hush: the same crash"),
        (f"/api{SECRET}/1", "Hush: the same crash"),
    ],
)
def test_a_reader_sees_them(world, url, words):
    site, _ = world
    assert words in Page(site.visitor("reader").get(url)).text


def test_their_runs_and_activity_show_to_insiders(world):
    site, before = world
    assert site.visitor("reader").get("/builds").text.count('"number">1<') > before[None]["/builds"][1].count(
        '"number">1<'
    )
    activity = Page(site.visitor("insider").get("/activity")).text
    assert "issues opened acme/secret#5" in activity
    assert "ran it on 1.8.0-cpu" in activity
    assert "acme/nets" not in activity


def test_an_outsider_cannot_probe_with_a_write(world):
    http = world[0].visitor("maintainer")
    for number in (1, 99):
        assert http.post(f"{SECRET}/{number}/cancel").status_code == 404
        response = http.post(f"{path(2)}/merge", data={"other": f"acme/secret#{number}"})
        assert "There is no issue" in Page(response, 422).text


def test_the_answer_to_a_click_hides_them_too(site, repo, github):
    secret = github.repository("acme/secret", private=True)
    site.hear(repo.open(1, body(TOPK, POOLING_ERROR)), secret.open(1, body(None, POOLING_ERROR)))
    for http, words in [(site.visitor("maintainer"), "No other report"), (site.http, "1 other report")]:
        assert words in Page(http.post(f"{path(1)}/cancel", headers={"HX-Request": "true"})).text


def test_a_merge_with_a_private_issue_is_not_told(site, repo, github):
    secret = github.repository("acme/secret", private=True)
    site.hear(repo.open(1, body(None, POOLING_ERROR)), secret.open(1, body(None, LOADER_ERROR)))
    cluster = site.http.post(f"{path(1)}/merge", data={"other": "acme/secret#1"}).headers["Location"]
    assert "Merged 1 report in" in Page(site.http.get(cluster)).text
    assert "Merged" not in Page(site.visitor().get(cluster)).text


def test_a_repository_that_turns_private_disappears(site, repo):
    site.hear(repo.open(1, body()))
    http = site.visitor()
    for private, listed in [(True, []), (False, [1])]:
        site.hear(repo.set_private(private))
        assert Page(http.get("/")).issues == listed


def test_a_transfer_does_not_name_a_private_destination(site, repo, github):
    site.hear(repo.open(1, body()), *repo.transfer(1, github.repository("acme/secret", private=True), 7))
    assert "secret" not in Page(site.visitor().get(path(1)), 410).html
    assert site.http.get(path(1)).headers["Location"] == f"{SECRET}/7"


def test_a_pasted_payload_that_says_it_is_private_stays_so(make_site, github):
    site = make_site(oauth=False)
    payload = github.repository("acme/vault", private=True).open(1, "It crashes.").payload
    address = site.http.post("/new", data={"body": json.dumps(payload)}).headers["Location"]
    assert (site.http.get(address).status_code, site.visitor().get(address).status_code) == (200, 404)
