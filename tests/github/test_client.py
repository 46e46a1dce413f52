"""The client under GitHub's limits, redirects and faults."""

import time

import pytest

from app.errors import HostError, RetryLater
from app.github import client as client_module
from app.github.client import Client
from app.github.errors import RequestRefused
from app.settings import Settings
from tests.support.commands import until
from tests.support.github import GITHUB_TOKEN, GitHub

REPO, COMMENTS = "/repos/acme/nets", "/repos/acme/nets/issues/1/comments"


@pytest.fixture
def client(github, repo):
    repo.open(1, "text")
    return Client(Settings(**github.variables))


def wait_of(client):
    with pytest.raises(RetryLater) as later:
        client.get("acme/nets", REPO)
    return later.value.seconds


@pytest.mark.parametrize("remaining", [0, 1])
def test_nothing_is_asked_while_the_primary_limit_is_spent(client, github, remaining):
    github.limit(remaining, seconds=3000)
    if remaining:
        client.get("acme/nets", REPO)
    assert 2900 < wait_of(client) < 3002
    assert wait_of(client) > 2900
    assert len(github.requests) == 1


@pytest.mark.parametrize("status", [403, 429])
def test_the_secondary_limit_is_obeyed(client, github, status):
    github.slow_down(1000, status)
    assert 900 < wait_of(client) <= 1000
    assert wait_of(client) > 900
    assert len(github.requests) == 1


def test_a_limit_that_names_no_time_is_backed_off_from(client, github, monkeypatch):
    github.slow_down(0)
    github.slow_down(times=2)
    waits, moment = [], time.time()
    monkeypatch.setattr(time, "time", lambda: moment + sum(waits) + len(waits))
    for _ in range(3):
        waits.append(round(wait_of(client)))
    assert waits == [1, 120, 240]
    client.get("acme/nets", REPO)
    github.slow_down()
    assert round(wait_of(client)) == 60


def test_a_refusal_is_no_rate_limit(client, repo):
    repo.archived = True
    with pytest.raises(RequestRefused, match="403: Repository was archived"):
        client.write("acme/nets", "POST", COMMENTS, {"body": "text"})
    assert client.get("acme/nets", REPO)[0]["archived"]


@pytest.mark.parametrize("fault", [502, "drop", "hang"])
def test_a_write_whose_answer_is_lost_is_not_sent_again(github, repo, monkeypatch, fault):
    monkeypatch.setattr(client_module, "TIMEOUT_SECONDS", 0.3 if fault == "hang" else 10)
    repo.open(1, "text")
    github.fail(fault, after=True)
    with pytest.raises(HostError) as error:
        Client(Settings(**github.variables)).write("acme/nets", "POST", COMMENTS, {"body": "text"})
    assert not isinstance(error.value, RequestRefused)
    assert until(lambda: len(repo.comments)) == 1


def test_a_redirected_write_stays_a_write(client, github, repo):
    github.fail(301, headers={"Location": f"/repositories/{repo.id}/issues/1/comments"})
    assert client.write("acme/nets", "POST", COMMENTS, {"body": "text"})["id"] in repo.comments


def test_the_token_goes_to_no_other_server(client, github):
    with GitHub() as other:
        github.fail(301, headers={"Location": f"{other.url}/user"})
        for url in (REPO, f"{other.url}/user"):  # by a redirect, or by a link to a next page
            with pytest.raises(RequestRefused, match="must not get the token"):
                client.get("acme/nets", url)
        assert other.requests == []


def test_a_loop_of_redirects_ends(client, github):
    github.fail(301, headers={"Location": REPO}, times=100)
    with pytest.raises(RequestRefused, match="too many redirects"):
        client.get("acme/nets", REPO)


def test_a_limit_on_one_credential_stops_no_other(github, repo):
    others = [github.repository(name) for name in ("beta/nets", "else/where")]
    installation, _ = github.app.install(repo)
    github.app.install(others[0])
    client = Client(Settings(**github.app_variables | {"github_token": GITHUB_TOKEN}))
    github.limit(0, seconds=3000, owner=installation)
    assert wait_of(client) > 2900
    assert [client.get(each.name, f"/repos/{each.name}")[0]["id"] for each in others] == [
        each.id for each in others
    ]

    client.installations.forget(repo.name)  # its next token has the same limit
    assert (wait_of(client) > 2900, len(github.asked(path=f"{REPO}$"))) == (True, 1)
