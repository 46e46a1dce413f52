"""Through the real server, Redis and Celery."""

import pytest

from app.store.tables.queue import JobRow
from tests.support.commands import are_gone, freeze_script, until
from tests.support.github import CLIENT_SECRET, GITHUB_TOKEN, SECRET, GitHub, deliver
from tests.support.reports import TOPK, body, path, sleeps
from tests.support.server import TOKEN, Server, verdicts


@pytest.fixture(scope="module")
def github():
    with GitHub() as github:
        yield github


@pytest.fixture(scope="module")
def server(tmp_path_factory, installed, github):
    variables = github.oauth_variables | {"github_comment": True, "GH_TOKEN": GITHUB_TOKEN, "timeout": 3600}
    with Server(tmp_path_factory.mktemp("home"), **variables) as server:
        server.http.headers["Authorization"] = f"Bearer {TOKEN}"
        yield server
        assert "Traceback" not in server.log


@pytest.mark.long
def test_an_opened_issue_ends_in_one_comment(server, repo, github):
    opened = repo.open(1, body(TOPK))
    deliver(server.http, opened)
    deliver(server.http, opened)
    until(lambda: repo.comments_on(1))
    server.settled(path(1))
    until(lambda: not server.store.rows(JobRow))
    [comment] = repo.comments_on(1)
    assert "| 1.5.1 | ❌ reproduced |" in comment["body"]
    assert [request.method for request in github.requests if request.method != "GET"] == ["POST"]


def test_cancelling_stops_a_running_script(server):
    issue = server.paste(sleeps(3600))
    script = freeze_script(server.process)
    assert server.http.post(f"{issue}/cancel").status_code == 303
    until(lambda: are_gone(script))
    assert verdicts(server.settled(issue)) == {"1.5.1-cpu": "cancelled"}


def test_script_workers_get_no_secrets(server):
    secrets = {TOKEN, SECRET, GITHUB_TOKEN, CLIENT_SECRET}
    assert secrets <= set(server.child("workers.worker triage").environ().values())
    for child in ("workers.worker cpu", "redis-server"):
        assert secrets.isdisjoint(server.child(child).environ().values())
