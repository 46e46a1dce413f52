"""`check` and the service on real builds, with a cache that is too small or a download that never ends."""

import logging
import re
import shutil

import pytest

from tests.support.commands import environment, freeze_script, start_command, until
from tests.support.installs import link_or_copy
from tests.support.reports import PASSES, github, issue, sleeps
from tests.support.store import Store
from tests.support.workers import work
from workers.script_worker import ScriptWorker

BUILDS = "1.5.0-cpu,1.5.1-cpu"
ONE_BUILD_GB = 0.12


@pytest.mark.long
def test_check_finishes_the_installed_build_before_it_replaces_it(crashgrid, write, own_cache, copy_build):
    copy_build()
    issues = write("issues.json", [github(number, sleeps(number / 100)) for number in (1, 2, 3)])
    result = crashgrid("check", issues, cache=own_cache, cache_gb=ONE_BUILD_GB, builds=BUILDS)
    assert re.findall(r"Installing (\S+)", result.stderr) == ["1.5.0-cpu"]
    assert result.stdout.count(" passed ") == 6


@pytest.mark.long
def test_a_worker_does_so_too_and_logs_it(home, own_cache, copy_build, caplog):
    copy_build()
    caplog.set_level(logging.INFO, "workers.builds.folders")
    store = Store(home, BUILDS, cache=own_cache, cache_gb=ONE_BUILD_GB)
    for number in (1, 2, 3):
        store.add(issue(number, sleeps(number / 100)))
    work(ScriptWorker(store.service, "a worker", ["cpu"]))
    assert [" ".join(message.split()[:2]) for message in caplog.messages] == [
        "installing builds/1.5.0-cpu",
        "installed builds/1.5.0-cpu",
        "removed builds/1.5.1-cpu",
    ]
    assert [(run.attempts, run.outcome.finished) for run in store.runs()] == [(1, True)] * 6


@pytest.fixture
def one_slot(stalled_install, shared, build):
    """The variables for a cache that has 1.5.1-cpu, and whose install of 1.8.0-cpu never ends."""
    variables, _ = stalled_install
    cache = variables["cache"]
    shutil.copytree(shared.site.parent, cache / "builds" / build.id, copy_function=link_or_copy)
    for tool in (shared.python, shared.dependencies):  # a root's sandbox cannot follow a link
        (cache / "tools" / tool.name).unlink()
        shutil.copytree(tool, cache / "tools" / tool.name, symlinks=True, copy_function=link_or_copy)
    return variables | {"concurrency": 1, "builds": "1.5.1-cpu,1.8.0-cpu"}


def test_the_service_runs_an_installed_build_during_an_install(serve, one_slot, stalled_install):
    server = serve(**one_slot)
    server.paste(sleeps(0))
    stalled_install[1]()
    path = server.paste(PASSES)
    until(lambda: server.report(path)["matrix"]["1.5.1-cpu"]["verdict"] == "passed")
    assert "installing builds/1.8.0-cpu" in server.log


def test_check_does_so_too(home, write, one_slot, stalled_install):
    process = start_command(["check", write("a.py", sleeps(600))], environment(home, timeout=600, **one_slot))
    try:
        stalled_install[1]()
        assert freeze_script(process)
    finally:
        process.kill()
        process.wait()
