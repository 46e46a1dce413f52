import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.cli.commands.builds import install_builds, list_builds, remove_builds
from app.cli.printing.progress import InstallProgress
from app.errors import HostError, InputError
from app.libraries.registry import RELEASES
from workers.builds.install import is_installed
from workers.builds.manifest import write_manifest


@pytest.fixture(autouse=True)
def plain_output(monkeypatch):
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def listed_cache(tmp_path):
    """Listing and removing look no deeper than a build's folder."""
    (tmp_path / "cache/builds/1.5.1-cpu/site").mkdir(parents=True)
    write_manifest(tmp_path / "cache/builds/1.5.1-cpu")
    (tmp_path / "cache/builds/.1.8.0-cpu.partial").mkdir()
    return tmp_path / "cache"


def test_list_as_json(listed_cache, settings_for, capsys):
    list_builds(settings_for(listed_cache, builds=["1.8.0-cpu"]), as_json=True)
    rows = json.loads(capsys.readouterr().out)["builds"]
    assert [row["id"] for row in rows] == list(RELEASES.builds)
    assert [row["id"] for row in rows if row["installed"]] == ["1.5.1-cpu"]
    defaults = ["1.8.0-cpu", "torch-2.5.1-mkldnn", "torch-2.14.1-cpu", "torch-2.14.1-mkldnn"]
    assert [row["id"] for row in rows if row["default"]] == defaults


def test_list_as_a_table(listed_cache, settings_for, capsys):
    list_builds(settings_for(listed_cache), as_json=False)
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "1.5.1-cpu mxnet==1.5.1.post0 default installed" in rows
    assert "1.7.0-mkldnn mxnet==1.7.0.post2" in rows
    assert "1.9.1-gpu mxnet-cu117==1.9.1 needs a GPU" in rows


def test_remove_takes_builds_and_partial_installs(listed_cache, settings_for, capsys):
    remove_builds(settings_for(listed_cache), ["1.5.1-cpu", "1.8.0-cpu"], is_confirmed=False)
    assert capsys.readouterr().out == "1.5.1-cpu is removed\n1.8.0-cpu was not installed\n"
    assert not [path for path in (listed_cache / "builds").iterdir() if path.is_dir()]


@pytest.mark.parametrize("ids", [[], ["1.5.1-cpu", "../tools"]])
def test_remove_with_bad_ids_removes_nothing(listed_cache, settings_for, build, ids):
    with pytest.raises(InputError):
        remove_builds(settings_for(listed_cache), ids, is_confirmed=True)
    assert is_installed(listed_cache, build)


def test_install_with_an_unknown_id_installs_nothing(tmp_path, settings_for):
    with pytest.raises(InputError, match="unknown build 'latest'"):
        install_builds(settings_for(tmp_path / "cache"), ["1.5.1-cpu", "latest"])
    assert not (tmp_path / "cache").exists()


def test_install_without_ids_takes_the_setting_and_is_quiet(cache, shared, settings_for, capsys):
    install_builds(settings_for(cache, builds=["1.5.1-cpu"]), [])
    assert capsys.readouterr() == ("1.5.1-cpu is installed\n", "")


def test_one_failing_build_does_not_stop_the_rest(cache, shared, settings_for, capsys):
    with pytest.raises(HostError, match=r"could not install 1\.1\.0-gpu$"):
        install_builds(settings_for(cache), ["1.1.0-gpu", "1.5.1-cpu"])
    out, err = capsys.readouterr()
    assert out == "1.5.1-cpu is installed\n"
    assert "1.1.0-gpu needs CUDA 9.1" in err


def test_threads_that_want_one_build_announce_it_once(own_cache, build, capsys):
    with InstallProgress() as progress, ThreadPoolExecutor(2) as pool:
        first, second = pool.map(progress.ensure_installed, [own_cache] * 2, [build] * 2)
    out, err = capsys.readouterr()
    assert first == second
    assert out == ""
    assert [line.split()[:2] for line in err.splitlines()] == [
        ["Installing", build.id],
        ["Installed", build.id],
    ]


def test_a_terminal_gets_a_bar_that_leaves_results_alone(own_cache, build, monkeypatch, capsys):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "UV_OFFLINE": "1"}.items():
        monkeypatch.setenv(name, value)
    with InstallProgress() as progress:
        with pytest.raises(HostError):
            progress.ensure_installed(own_cache, build)
        print("result")
    out, err = capsys.readouterr()
    assert out == "result\n"
    assert build.id in err
    assert "Installing" not in err
    assert progress.tasks == []
