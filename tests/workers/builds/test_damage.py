"""A damaged install is never taken for a crash of MXNet."""

import os
import threading

import pytest

from app.cli.commands.doctor import doctor
from app.reports.script import Script
from tests.support.reports import PASSES
from workers.builds.install import build_folder, ensure_build, find_build_damage, is_installed
from workers.executor import Executor


def rewrite(file, change):
    """As a new file, since the old one is linked to the shared cache."""
    content, times = change(file.read_bytes()), file.stat()
    file.unlink()
    file.write_bytes(content)
    return times


DAMAGE = {
    "cut short": ("mxnet/libmxnet.so", lambda file: rewrite(file, lambda content: content[:20_000_000])),
    "deleted": ("mxnet/ndarray/op.py", os.unlink),
    "changed": ("mxnet/base.py", lambda file: rewrite(file, lambda content: content.swapcase())),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_its_run_is_an_error_that_names_the_file(own_cache, copy_build, build, settings_for, how):
    copy_build()
    name, damage = DAMAGE[how]
    damage(build_folder(own_cache, build) / "site" / name)
    outcome, _ = Executor(settings_for(own_cache)).execute(
        build, Script(PASSES), ensure_build, threading.Event()
    )[0]
    assert (f"{build.id} is damaged (site/{name}" in outcome.error, outcome.signal) == (True, None)
    assert not is_installed(own_cache, build)


@pytest.mark.long
def test_doctor_reads_every_file_and_the_next_run_installs_it_again(
    own_cache, copy_build, build, settings_for, capsys
):
    copy_build()
    times = rewrite(file := build_folder(own_cache, build) / "site/mxnet/base.py", bytes.swapcase)
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert not doctor(settings := settings_for(own_cache))
    assert f"{build.id} is damaged" in capsys.readouterr().out
    assert (
        Executor(settings).execute(build, Script(PASSES), ensure_build, threading.Event())[0][0].exit_code
        == 0
    )


def test_other_times_alone_are_no_damage(own_cache, copy_build, build):
    copy_build()
    rewrite(build_folder(own_cache, build) / "site/mxnet/base.py", bytes)
    assert find_build_damage(own_cache, build) is None
