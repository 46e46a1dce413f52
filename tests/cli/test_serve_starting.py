"""`serve` starts wherever it can, and says in one line why it cannot."""

import socket

import pytest

from app.libraries.mxnet import MXNET
from app.store.tables.issues import IssueRow
from app.triage.queue.broker import socket_path
from tests.support.reports import PASSES
from tests.support.server import verdicts


def assert_refused(result, words):
    assert (result.returncode, result.stdout) == (1, "")
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.long
@pytest.mark.parametrize("name", ["long" * 40, "my data? 100% é"], ids=["long", "spaces"])
def test_any_folder_can_be_home(serve, tmp_path, name):
    server = serve(home=tmp_path / name)
    assert verdicts(server.settled(server.paste(PASSES))) == {"1.5.1-cpu": "passed"}
    assert (tmp_path / name / "crashgrid.db").exists()
    assert server.stop() == 0
    assert not socket_path(server.store.settings).exists()


@pytest.mark.long
def test_a_second_serve_on_one_home_is_refused_and_harms_nothing(serve, crashgrid):
    server = serve()
    assert_refused(crashgrid("serve", "--port", "0"), "another `crashgrid serve` is using")
    assert server.http.get("/healthz").status_code == 200


def test_a_taken_port(crashgrid):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(crashgrid("serve", "--port", str(taken.getsockname()[1])), "try another --port")


def test_a_home_that_is_a_file(crashgrid, home):
    home.touch()
    assert_refused(crashgrid("serve", "--port", "0"), "cannot use the database")


def test_a_bad_setting(crashgrid):
    assert_refused(crashgrid("serve", "--port", "0", builds="1.5.1-cuda"), "CRASHGRID_BUILDS: unknown build")


@pytest.mark.long
def test_a_second_demo_adds_nothing(serve):
    server = serve("--demo")
    assert server.stop() == 0
    first_runs = [(run.id, run.script_hash) for run in server.store.runs()]
    server.start()
    assert len(server.store.rows(IssueRow)) == len(list(MXNET.samples.iterdir()))
    runs = server.store.runs()
    assert [(run.id, run.script_hash) for run in runs[: len(first_runs)]] == first_runs != []
    cells = [(run.script_hash, run.build_id) for run in runs if run.purpose == "cell"]
    assert len(cells) == len(set(cells))
