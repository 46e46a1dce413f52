"""A host with no user namespaces runs builds. One that cannot says why, and still serves other hosts' workers."""

import json
import shlex
import subprocess

import pytest

from app.libraries.mxnet import MXNET
from tests.support.commands import CRASHGRID, PATIENCE, environment, until
from tests.support.fleet import Fleet
from tests.support.reports import TOPK
from tests.support.sandboxes import find_sandbox
from tests.support.server import Server, verdicts


@pytest.fixture
def on_another_processor(tmp_path):
    program = tmp_path / "crashgrid"
    program.write_text(f'#!/bin/sh\nexec setarch i686 {shlex.quote(str(CRASHGRID))} "$@"\n')
    program.chmod(0o755)
    return program


def test_check_names_the_cause_and_the_way_out(on_another_processor, home):
    command = [on_another_processor, "check", MXNET.samples / "topk-float16-session.md"]
    result = subprocess.run(command, env=environment(home), capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "this host is i686 Linux" in result.stderr
    assert "crashgrid worker" in result.stderr


@pytest.mark.long
def test_with_user_namespaces_forbidden_an_ordinary_user_gets_a_verdict(home, cache, installed):
    bubblewrap = find_sandbox(cache, "bubblewrap").program
    forbidding = [bubblewrap, "--dev-bind", "/", "/", "--unshare-user", "--disable-userns", "--uid", "1000"]
    command = [
        *forbidding,
        "--cap-drop",
        "ALL",
        CRASHGRID,
        "check",
        MXNET.samples / "topk-float16-session.md",
        "--json",
    ]
    result = subprocess.run(command, env=environment(home), capture_output=True, text=True, timeout=PATIENCE)
    assert verdicts(json.loads(result.stdout)["reports"][0]) == {"1.5.1-cpu": "reproduced"}


@pytest.mark.long
def test_its_dashboard_is_filled_by_a_remote_worker(
    on_another_processor, home, tmp_path, postgres_url, installed
):
    with Fleet(tmp_path) as fleet:
        fleet.start_redis()
        urls = {"database_url": postgres_url, "redis_url": fleet.redis_url}
        with Server(home, program=on_another_processor, **urls) as server:
            path = server.paste(TOPK)
            until(lambda: "this host is i686 Linux" in server.http.get("/builds").text)
            assert "this host is i686 Linux" in server.log
            fleet.crashgrid("worker", postgres_url, "worker", "--backend", "cpu")
            until(lambda: verdicts(server.report(path)) == {"1.5.1-cpu": "reproduced"})
