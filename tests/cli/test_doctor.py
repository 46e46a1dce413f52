import errno
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from app.cli.commands.doctor import doctor
from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.processes import spawn
from app.triage.libraries import add_library, remove_library
from tests.support.sandboxes import find_sandbox
from workers.builds import tools
from workers.executor import Executor
from workers.sandbox import choice


@pytest.fixture
def examine(settings_for, own_cache, capsys):
    """Returns doctor's answer and its report. It has its own cache, because it reads every installed file."""

    def examine(cache=own_cache, **changes):
        return doctor(settings_for(cache, **{"builds": ["1.5.1-cpu"]} | changes)), capsys.readouterr().out

    return examine


def test_a_healthy_host_passes_and_gets_no_build(examine, own_cache, copy_build):
    copy_build()
    healthy, report = examine(own_cache, builds=["1.5.1-cpu", "1.8.0-cpu"])
    assert healthy, report
    assert "runs a script on 1.5.1-cpu" in report
    assert (
        "installed: 1.5.1-cpu; will be installed at first use, or by `crashgrid builds install`: 1.8.0-cpu"
        in report
    )
    assert [path.name for path in (own_cache / "builds").iterdir()] == ["1.5.1-cpu"]


@pytest.mark.long
@pytest.mark.parametrize("name", ["home", "cache"])
def test_an_unwritable_folder_names_its_setting(examine, tmp_path, name):
    (tmp_path / "file").touch()
    healthy, report = examine(**{name: tmp_path / "file" / name})
    assert not healthy
    assert f"cure: set CRASHGRID_{name.upper()}" in report


@pytest.fixture
def no_bubblewrap(monkeypatch):
    monkeypatch.setattr(tools, "host_bubblewrap", lambda: Path("/bin/false"))
    choice.choose_sandbox.cache_clear()
    yield
    choice.choose_sandbox.cache_clear()


def test_where_bubblewrap_does_not_start_landlock_is_used(examine, cache, copy_build, no_bubblewrap):
    copy_build()
    find_sandbox(cache, "landlock")
    assert "ok       sandbox: landlock runs a script" in examine(sandbox="auto")[1]
    assert "or unset CRASHGRID_SANDBOX" in examine(sandbox="bubblewrap")[1]


def test_where_neither_starts_both_cures_are_named_and_no_script_runs(
    examine, no_bubblewrap, monkeypatch, settings_for, cache, build
):
    monkeypatch.setattr(choice, "find_landlock_abi", Mock(side_effect=OSError(errno.EOPNOTSUPP, "off")))
    monkeypatch.delenv("CRASHGRID_SANDBOX", raising=False)
    healthy, report = examine()
    assert not healthy
    assert re.search(
        r"PROBLEM  sandbox: bubblewrap does not start.*Landlock.*\n +cure: .*; or .*lsm=", report
    )
    with Executor(settings_for(cache)).prepare_build(build) as refusal:
        assert "Landlock is not available" in refusal.error


def test_a_full_disk(examine, monkeypatch):
    full = shutil.disk_usage("/")._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: full)
    healthy, report = examine()
    assert not healthy
    assert "PROBLEM  disk: 1 MB free" in report


def test_another_platform_skips_what_depends_on_it(examine, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    healthy, report = examine()
    assert not healthy
    assert "this host is aarch64" in report
    assert "skipped  sandbox" in report


def test_a_gpu_build_on_a_host_with_no_gpu_is_left_to_another(examine):
    healthy, report = examine(builds=["1.9.1-gpu"])
    assert healthy, report
    assert "gpu: this host has no NVIDIA driver" in report
    assert "must run on another host: 1.9.1-gpu" in report


def test_a_gpu_is_shown_with_its_releases_and_a_missing_node_is_a_problem(examine, cards):
    folder = cards("8.6")
    (folder / "nvidia-uvm").rename(folder / "away")
    healthy, report = examine()
    assert not healthy
    assert "nvidia-modprobe" in report
    (folder / "away").rename(folder / "nvidia-uvm")
    healthy, report = examine()
    assert healthy, report
    assert "driver 550.54.15; it can run 1.8.0-gpu, 1.9.0-gpu, 1.9.1-gpu, 2.0.0b1-gpu" in report


@pytest.mark.long
@pytest.mark.parametrize(
    "url", ["redis://:hunter2@127.0.0.1:{port}", "redis://127.0.0.1:hunter2", "hunter2@127.0.0.1:{port}"]
)
def test_a_bad_redis_url_is_a_problem_and_is_not_shown(examine, url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        healthy, report = examine(redis_url=url.format(port=closed.getsockname()[1]))
    assert not healthy
    assert "PROBLEM  redis" in report
    assert "hunter2" not in report


def test_a_redis_that_answers(examine, cache):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        path = Path(folder, "redis.sock")
        command = [tools.ensure_redis(cache), "--port", "0", "--unixsocket", path, "--save", ""]
        with spawn(command, cwd=folder, stdout=subprocess.DEVNULL) as redis:
            try:
                while not path.exists():
                    assert redis.poll() is None
                    time.sleep(0.02)
                healthy, report = examine(redis_url=f"redis+socket://{path}")
            finally:
                redis.kill()
    assert healthy, report
    assert "CRASHGRID_REDIS_URL answers" in report


@pytest.mark.parametrize(("name", "value"), [("database_url", "postgres//x"), ("mxnet_clone", "/nowhere")])
def test_a_setting_that_leads_nowhere_is_named(examine, name, value):
    healthy, report = examine(**{name: value})
    assert (healthy, f"CRASHGRID_{name.upper()}" in report) == (False, True)


def test_each_added_library_has_a_line(examine, store):
    releases = tuple(Release(version, python="3.13", dependencies=()) for version in ("1.0", "1.1"))
    add_library(store.service, LibraryRecord(LibrarySettings("tally"), releases))
    healthy, report = examine()
    assert healthy, report
    assert "ok       library tally: 2 releases up to 1.1" in report

    add_library(
        store.service, LibraryRecord(LibrarySettings("abacus"), releases, problem="the index is down")
    )
    remove_library(store.service, "tally")
    healthy, report = examine()
    assert not healthy
    assert "PROBLEM  library abacus: the index is down" in report
    assert "library tally" not in report
