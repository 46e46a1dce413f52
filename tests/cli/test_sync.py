"""`crashgrid sync`, as a user runs it."""

import subprocess

import pytest

from app.store.tables.issues import IssueRow
from tests.support.commands import PATIENCE, environment, press_ctrl_c, start_command, until
from tests.support.reports import TOPK, body


@pytest.mark.long
def test_an_interrupted_sync_resumes_through_both_limits_and_a_502(crashgrid, home, store, github, repo):
    for number in range(1, 121):
        repo.open(number, "text")
    repo.comment(120, body(TOPK))
    github.fail("hang", path="/issues$", skip=1)
    env = environment(home, **github.variables)
    with start_command(["sync", "acme/nets"], env, stderr=subprocess.PIPE) as process:
        until(lambda: len(github.asked(path="/issues$")) == 2)
        press_ctrl_c(process)
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, len(store.rows(IssueRow))) == (130, 100)

    github.requests.clear()
    github.limit(1, seconds=1)
    github.fail(502, path="/issues$")
    github.slow_down(1, path="/comments$")
    result = crashgrid("sync", "acme/nets", **github.variables)
    assert result.stdout.startswith("acme/nets: 120 new or changed issues."), result.stderr
    assert (result.stderr.count("rate limit"), result.stderr.count("502")) == (2, 1)
    assert all("since" in request.query for request in github.asked(path="/issues$"))
    refused, repeated = github.asked(path="/comments$")
    assert repeated.at - refused.at >= 1
    assert store.verdicts(120) == {"1.5.1-cpu": "queued"}


@pytest.mark.long
def test_only_a_full_sync_lists_every_issue_again(crashgrid, store, github, repo):
    for number in (1, 2, 3):
        repo.open(number, "text")
    assert "--full" not in crashgrid("sync", "acme/nets", **github.variables).stdout
    repo.delete(1)
    github.requests.clear()
    assert "Add --full" in crashgrid("sync", "acme/nets", **github.variables).stdout
    assert ["since" in request.query for request in github.asked(path="/issues$")] == [True]
    assert crashgrid("sync", "--full", "acme/nets", **github.variables).returncode == 0
    assert store.issue(1).state == "deleted"


@pytest.mark.parametrize(
    ("name", "token", "cure"),
    [
        ("acme/nets", "", "a private one needs CRASHGRID_GITHUB_TOKEN"),
        ("acme/nets", "wrong", "401"),
        ("nets", "", "OWNER/NAME"),
    ],
)
def test_a_repository_that_cannot_be_synced_gets_one_line(crashgrid, github, repo, name, token, cure):
    repo.private = True
    result = crashgrid("sync", name, **github.variables | {"github_token": token})
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cure in result.stderr
