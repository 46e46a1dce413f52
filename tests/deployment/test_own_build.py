"""A maintainer's build reaches a worker that shares no folder and no network with the web host."""

import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from app.store.tables.builds import WheelChunkRow
from app.triage.shared_settings import publish_shared_settings
from tests.support.commands import descendants, run_command, until
from tests.support.fleet import Fleet
from tests.support.pages import Page
from tests.support.reports import PASSES, SIGFPE, SIGFPE_ERROR, TOPK, issue, path
from tests.support.sandboxes import find_sandbox
from tests.support.store import Store

pytestmark = pytest.mark.long

RELAY = [sys.executable, "-P", Path(__file__).parents[1] / "support/relay.py"]
PATCH = """
_topk = nd.topk
nd.topk = lambda data, **options: _topk(data.astype('float32'), **options)
nd.NDArray.sum = lambda self: nd.dot(self, nd.ones(7))
"""


@pytest.mark.thorough
def test_it_runs_in_another_network_namespace_and_shows_what_it_fixed_and_broke(
    tmp_path, postgres, postgres_url, tree, own_cache, copy_build, shared
):
    with (tree / "python/mxnet/__init__.py").open("a") as source:
        source.write(PATCH)
    copy_build()

    def crashgrid(*arguments):
        return run_command(
            tmp_path / "web", *arguments, database_url=postgres_url, cache=tmp_path / "web-cache"
        )

    assert (
        "my-fix is added, as MXNet 1.5.1 on CPU"
        in crashgrid("builds", "add", "my-fix", tree, "--backend", "cpu").stdout
    )
    with Fleet(tmp_path) as fleet:
        fleet.start_redis()
        store = Store(tmp_path / "web", "1.5.1-cpu", database_url=postgres_url, redis_url=fleet.redis_url)
        publish_shared_settings(store.service)
        for number, text in enumerate([(TOPK,), (PASSES,), (SIGFPE, SIGFPE_ERROR)], 1):
            store.add(issue(number, *text))
        assert "3 runs for 3 issues" in Page(store.http.get("/rerun?build=my-fix")).text
        store.http.post("/rerun", data={"build": "my-fix", "counted": 3})
        store.do_jobs()

        ports = [str(postgres.port), str(fleet.redis_port)]
        sockets = fleet.enter_context(tempfile.TemporaryDirectory())  # a short path
        fleet.start("relay", [*RELAY, "outside", sockets, *ports])
        until(lambda: all(Path(sockets, port).exists() for port in ports))
        apart = [
            find_sandbox(shared.cache, "bubblewrap").program,
            "--dev-bind",
            "/",
            "/",
            "--unshare-net",
            "--die-with-parent",
        ]
        wrapper = [*apart, *RELAY, "inside", sockets, *ports, "--"]
        worker = fleet.crashgrid(
            "worker", postgres_url, "worker", "--backend", "cpu", wrapper=wrapper, cache=own_cache
        )
        until(lambda: all(run.state == "done" for run in store.runs()))
        inside = descendants(psutil.Process(worker.popen.pid), "--backend")[-1]
        assert Path(f"/proc/{inside.pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()

    assert store.verdicts(1) == {"1.5.1-cpu": "reproduced", "my-fix": "passed"}
    assert store.issue(1).status == "still_broken"  # no release has the fix
    for effect, number in {"fixed": 1, "broke": 2, "still fails": 3}.items():
        links = Page(store.http.get("/builds/my-fix", params={"effect": effect})).links
        assert [link for link in links if "/issues/" in link] == [f"{path(number)}?build=my-fix"]
    store.http.post(f"{path(1)}/runs", data={"build": "1.6.0-cpu"})
    assert list(store.http.get(f"/api{path(1)}").json()["matrix"]) == ["1.5.1-cpu", "my-fix", "1.6.0-cpu"]

    (tree / "python/mxnet/later.py").touch()
    assert "another wheel's name" in crashgrid("builds", "add", "my-fix", tree, "--backend", "cpu").stderr
    refused = crashgrid("builds", "remove", "my-fix")
    assert (refused.returncode, "stored copy of its wheel" in refused.stderr) == (1, True)
    assert "my-fix" in store.verdicts(2)
    assert "my-fix is removed, with its" in crashgrid("builds", "remove", "my-fix", "--yes").stdout
    assert (store.verdicts(2), store.rows(WheelChunkRow)) == ({"1.5.1-cpu": "passed"}, [])
