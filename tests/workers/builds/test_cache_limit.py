import os
import subprocess
import sys

import pytest

from app.errors import HostError
from app.libraries.registry import RELEASES
from workers.builds.cache_limit import enforce_cache_limit
from workers.builds.cuda_toolkits import write_toolkit_note
from workers.builds.folders import ensure_folder, pinned
from workers.builds.install import remove_build
from workers.executor import Executor

HOLDER = """
import sys
from pathlib import Path
from workers.builds.folders import pinned

with pinned(Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def add(cache, path, toolkit=None, used=0):
    """A folder of one gigabyte, which takes no space."""
    (folder := cache / path).mkdir(parents=True)
    with (folder / "library").open("wb") as file:
        file.truncate(2**30)
    if toolkit:
        write_toolkit_note(folder, toolkit)
    with pinned(folder):
        os.utime(cache / "pins" / folder.name, (used, used))
    return folder


@pytest.fixture
def trim(tmp_path, settings_for):
    """Returns what is left."""

    def trim(gigabytes):
        enforce_cache_limit(settings_for(tmp_path, cache_gb=gigabytes))
        return sorted(path.parent.name for path in tmp_path.glob("*/*/library"))

    return trim


def test_the_least_recently_used_go_first(tmp_path, trim):
    oldest, *_ = (add(tmp_path, f"builds/{name}", used=used) for used, name in enumerate("bca"))
    assert trim(3) == ["a", "b", "c"]
    with pinned(oldest):
        pass
    assert trim(2.5) == ["a", "b"]
    assert trim(1.5) == ["b"]


def test_a_folder_is_measured_once_and_again_after_a_new_install(tmp_path, trim):
    folder = add(tmp_path, "builds/a")
    assert trim(1) == ["a"]
    os.truncate(folder / "library", 2**31)
    assert trim(1) == ["a"]
    ensure_folder(folder, lambda staging: (staging / "library").write_bytes(bytes(2**20)))
    assert trim(0.01) == ["a"]


def test_another_process_keeps_its_build_until_it_dies(tmp_path, trim, pytestconfig):
    command = [sys.executable, "-c", HOLDER, add(tmp_path, "builds/held")]
    add(tmp_path, "builds/idle")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, **pipes) as holder:
        holder.stdout.readline()
        assert trim(0.5) == ["held"]
        holder.kill()
    assert trim(0.5) == []


def test_a_toolkit_counts_and_goes_with_its_last_build(tmp_path, trim):
    toolkit = add(tmp_path, "cuda/kit")
    add(tmp_path, "builds/1.8.0-gpu", toolkit, used=1)
    add(tmp_path, "builds/1.9.0-gpu", toolkit, used=2)
    assert trim(2.5) == ["1.9.0-gpu", "kit"]
    assert remove_build(tmp_path, RELEASES.find("1.9.0-gpu"))
    assert trim(9) == []


def test_a_toolkit_with_no_build_goes_first_unless_one_is_being_installed(tmp_path, trim):
    add(tmp_path, "builds/a")
    add(tmp_path, "builds/b", used=1)
    with pinned(add(tmp_path, "cuda/kit", used=2)):
        assert trim(2.5) == ["b", "kit"]
    assert trim(1.5) == ["b"]


def test_what_a_failed_install_leaves_counts_too(tmp_path, build, settings_for):
    def fail(cache, build):
        add(cache, "cuda/kit")
        raise HostError("it failed its self-test")

    with Executor(settings_for(tmp_path, cache_gb=0.5)).prepare_build(build, fail) as outcome:
        assert outcome.error
    assert not (tmp_path / "cuda/kit").exists()


def test_an_executor_trims_around_the_build_that_it_holds(own_cache, copy_build, build, settings_for):
    copy_build()
    idle = add(own_cache, "builds/idle", used=2**32)
    with Executor(settings_for(own_cache, cache_gb=0.001)).prepare_build(build) as environment:
        assert environment.site.exists()
        assert not idle.exists()
