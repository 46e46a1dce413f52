"""What is prepared once for a build is read by every run, and changed by none."""

import threading
from dataclasses import replace

import pytest

from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.reports.script import Script
from tests.support.reports import PASSES
from tests.support.sandboxes import find_sandbox
from workers.builds import preparation
from workers.builds.cache_limit import _measure_cache
from workers.builds.install import build_folder, ensure_build
from workers.builds.manifest import find_damage
from workers.executor import Executor, Supplies
from workers.sandbox.fork_server import run_in_forks
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

TORCH = RELEASES.find("torch-2.14.1-mkldnn")
# It prints each program that it starts, and each file that it could change.
COMPILES = """
import glob, os, sys, torch
sys.addaudithook(lambda event, values: event == 'subprocess.Popen' and print('starts', *values[1]))
print('result', torch.compile(lambda x: x * 2 + 1)(torch.ones(64)).sum().item())
"""
TAMPERS = """
import glob, os
paths = glob.glob('/opt/prepared/*')
print('tries', len(paths))
for path in paths:
    for change in (lambda: open(path, 'ab'), lambda: os.unlink(path), lambda: os.chmod(path, 0o777),
                   lambda: os.rename(path, path + '.old'), lambda: open(path + '.new', 'w'),
                   lambda: os.truncate(path, 0), lambda: os.link(path, 'mine') or open('mine', 'ab')):
        try:
            change()
            print('changed', path)
        except OSError:
            pass
open('left-behind', 'w')
"""


@pytest.fixture(params=["bubblewrap", "landlock"])
def sandbox(request, cache):
    return find_sandbox(cache, request.param)


@pytest.fixture
def prepare(own_cache, copy_build, build, monkeypatch):
    """The folder of results is the same for any library, and MXNet's takes no compiler to make."""
    copy_build()
    library = replace(MXNET, running=replace(MXNET.running, preparation="import mxnet"))
    monkeypatch.setattr(preparation, "library_of", lambda build: library)
    return lambda: preparation.with_prepared(ensure_build(own_cache, build), build_folder(own_cache, build))


def test_a_script_cannot_change_what_a_later_run_reads(prepare, own_cache, sandbox):
    environment = replace(prepare(), sandbox=find_sandbox(own_cache, sandbox.name))
    assert run_script(environment, Script(TAMPERS), Limits()).output == "tries 1\n"
    assert find_damage(environment.prepared, read_all_files=True) is None
    code = f"{PASSES}import os\nprint(os.listdir(), hasattr(mx, 'mark'))\nmx.mark = 1\n{TAMPERS}"
    outcomes = run_in_forks(environment, Script(code), 3, Limits(), threading.Event())
    expected = "the sum is 3.0\n['script.py'] False\ntries 1\n"
    assert [(each.output, each.forked) for each in outcomes] == [(expected, True)] * 3


def test_it_is_made_again_after_a_change_or_damage_and_counts_toward_the_limit(
    own_cache, prepare, build, settings_for, monkeypatch
):
    first = prepare().prepared
    monkeypatch.setattr(preparation, "_digest_of_harness", lambda library: "another")
    second = prepare().prepared
    assert (first.exists(), second.exists()) == (False, True)

    size, results = _measure_cache(own_cache)[second.parent], (second / "results").stat().st_size
    second.rename(own_cache / "aside")
    assert size - _measure_cache(own_cache)[second.parent] >= results > 0
    (own_cache / "aside").rename(second)

    (second / "results").write_bytes(b"")
    executor = Executor(settings_for(own_cache))
    damaged, _ = executor.execute(
        build,
        Script(PASSES),
        lambda *_: replace(ensure_build(own_cache, build), prepared=second),
        threading.Event(),
    )[0]
    assert "the prepared folder is damaged" in damaged.error
    assert find_damage(prepare().prepared, read_all_files=True) is None


def test_a_fork_that_dies_is_left_to_a_fresh_process(cache, build, settings_for):
    script = Script(f"{PASSES}import os\nos.abort()\n")
    executions = Executor(settings_for(cache)).execute(
        build, script, ensure_build, threading.Event(), count=2
    )
    assert [(outcome.signal, outcome.forked) for outcome, _ in executions] == [("SIGABRT", False)] * 2


@pytest.mark.long
@pytest.mark.thorough
def test_a_compiling_run_compiles_its_own_kernel_and_nothing_else(cache, sandbox, settings_for, monkeypatch):
    monkeypatch.setenv("CRASHGRID_SANDBOX", sandbox.name)
    executor, script = Executor(settings_for(cache, timeout=300)), Script(COMPILES + TAMPERS)
    supplies = Supplies.for_script(script, (), {})
    executions = executor.execute(TORCH, script, ensure_build, threading.Event(), supplies)
    executions += executor.execute(TORCH, script, ensure_build, threading.Event(), supplies, count=2)
    assert [outcome.forked for outcome, _ in executions] == [False, True, True]
    for outcome, _ in executions:
        [kernel] = [
            line for line in outcome.output.splitlines() if line.startswith("starts") and " -o " in line
        ]
        assert "-include /opt/prepared/" in kernel
        assert "CPU_CAPABILITY_AVX" in kernel
        assert outcome.output.endswith("result 192.0\ntries 3\n")


def test_another_compiler_or_cpu_has_its_own_folder(shared, cache, tmp_path, monkeypatch):
    environment, compiler = replace(shared, build=TORCH), tmp_path / "g++"
    monkeypatch.setattr(preparation, "_COMPILER_FILES", [compiler])
    folders = set()
    for content, features in [("12", "avx2"), ("12.1", "avx2"), ("12.1", "avx512f")]:
        compiler.write_text(content)
        monkeypatch.setattr(preparation, "cpu_features", lambda features=features: features)
        folders.add(preparation._prepared_folder(environment, build_folder(cache, TORCH)))
    assert len(folders) == 3
