import dataclasses
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from app.builds.build import Backend
from app.errors import HostError
from app.libraries.registry import RELEASES
from app.reports.script import Script
from workers.builds.install import InstallStep, ensure_build, is_installed, remove_build
from workers.builds.self_test import self_test
from workers.builds.tools import run_install_command
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

# Prints each step. At the step that its third argument names, it waits for a line.
INSTALLER = """
import sys
from pathlib import Path
from app.libraries.registry import RELEASES
from workers.builds.install import ensure_build

def on_step(step):
    print(step.name, flush=True)
    if step.name == sys.argv[3]:
        input()

print(ensure_build(Path(sys.argv[1]), RELEASES.find(sys.argv[2]), on_step).fingerprint)
"""


@pytest.fixture
def installer(own_cache, build, pytestconfig):
    """Starts an install in another process, and returns once that has paused at the given step."""
    started = []

    def start(step):
        command = [sys.executable, "-c", INSTALLER, own_cache, build.id, step.name]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        started.append(process := subprocess.Popen(command, text=True, cwd=pytestconfig.rootpath, **pipes))
        assert f"{step.name}\n" in process.stdout
        return process

    yield start
    for process in started:
        with process:
            process.kill()


def folders(cache):
    return [path.name for path in (cache / "builds").iterdir() if path.is_dir()]


def test_two_processes_that_ask_at_once_install_once(installer, own_cache, build, shared):
    first, second = installer(InstallStep.COMPILE), installer(InstallStep.WHEEL)
    print(file=second.stdin, flush=True)
    assert not is_installed(own_cache, build)
    assert first.communicate("\n")[0].split() == ["SELF_TEST", shared.fingerprint]
    assert second.communicate()[0].split() == [shared.fingerprint]
    assert folders(own_cache) == [build.id]


@pytest.mark.long
def test_a_killed_install_heals(installer, own_cache, build):
    killed = installer(InstallStep.COMPILE)
    killed.kill()
    killed.wait()
    [partial] = folders(own_cache)
    (own_cache / "builds" / partial / "site/mxnet/stale.py").touch()
    assert not is_installed(own_cache, build)

    steps = []
    umask = os.umask(0o077)  # a root's sandbox must still be able to read the result
    try:
        environment = ensure_build(own_cache, build, steps.append)
    finally:
        os.umask(umask)
    assert steps == [step for step in InstallStep if step not in (InstallStep.RESOLVE, InstallStep.CUDA)]
    assert folders(own_cache) == [build.id]
    assert not (environment.site / "mxnet/stale.py").exists()
    assert (environment.site / "mxnet/__pycache__/base.cpython-37.pyc").exists()
    assert not (own_cache / "downloads" / build.id).exists()
    code = "import mxnet; print(mxnet.__version__, mxnet.base.check_call.__code__.co_filename)"
    output = run_script(environment, Script(code), Limits()).output
    assert output == "1.5.1 /opt/site-packages/mxnet/base.py\n"


def test_an_interrupted_step_leaves_no_process():
    before = set(psutil.Process().children())
    previous = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    child = """
import os, signal, time
print("x" * 2**21, flush=True)  # more than a pipe holds, so `run_step` is reading by the end
time.sleep(0.2)
os.kill(os.getppid(), signal.SIGUSR1)
time.sleep(60)
"""
    try:
        with pytest.raises(KeyboardInterrupt):
            run_install_command("wait", [sys.executable, "-c", child])
    finally:
        signal.signal(signal.SIGUSR1, previous)
    assert set(psutil.Process().children()) <= before


def test_an_installed_build_reports_no_step(cache, build, shared):
    assert ensure_build(cache, build, pytest.fail) == shared


def test_a_failed_self_test_leaves_nothing_installed(own_cache, build):
    mislabelled = dataclasses.replace(build, backend=Backend.MKLDNN)
    with pytest.raises(HostError, match="failed its self-test: backend is cpu, not mkldnn"):
        ensure_build(own_cache, mislabelled)
    assert folders(own_cache) == []


def test_the_self_test_fails_on_the_wrong_version(shared):
    with pytest.raises(HostError, match=r"version is 1\.5\.1, not 1\.6\.0"):
        self_test(dataclasses.replace(shared, build=RELEASES.find("1.6.0-cpu")))


def test_the_self_test_fails_on_a_build_that_cannot_be_imported(shared, build):
    with pytest.raises(HostError, match="No module named 'mxnet'"):
        self_test(dataclasses.replace(shared, site=shared.dependencies))


def test_a_failed_download_is_one_line_and_leaves_nothing_installed(own_cache, build, monkeypatch):
    monkeypatch.setenv("UV_OFFLINE", "1")
    with pytest.raises(HostError, match="could not download mxnet==") as raised:
        ensure_build(own_cache, build)
    assert "\n" not in str(raised.value)
    assert folders(own_cache) == []
    assert not remove_build(own_cache, build)
    assert not (own_cache / "downloads" / build.id).exists()


def test_an_unusable_cache_is_a_host_error(tmp_path, build):
    (tmp_path / "file").touch()
    with pytest.raises(HostError, match="cannot write to"):
        ensure_build(tmp_path / "file", build)


@pytest.mark.parametrize("put_back", [False, True])
def test_removing_a_build_during_a_run_is_an_error(own_cache, build, copy_build, put_back):
    copy_build()
    environment = ensure_build(own_cache, build)
    script = Script("import signal; signal.alarm(50); signal.pause()", args=[str(own_cache)])

    def scripts():
        commands = {process: process.info["cmdline"] or [""] for process in psutil.process_iter(["cmdline"])}
        inside = [process for process, words in commands.items() if "/opt/python/" in words[0]]
        return [process for process in inside if str(own_cache) in commands[process]]

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(run_script, environment, script, Limits())
        while len(found := scripts()) < 2:  # the harness, then the script
            assert not future.done()
            time.sleep(0.02)
        assert remove_build(own_cache, build)
        if put_back:
            copy_build()
        next(child for child in found if child.parent() in found).terminate()
        outcome = future.result()
    assert outcome.error == "the build was removed during the run"
    assert (outcome.signal, outcome.exit_code) == (None, None)
