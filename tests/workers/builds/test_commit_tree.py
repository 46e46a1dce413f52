from pathlib import Path
from types import SimpleNamespace

import pytest

from app.errors import HostError
from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.libraries.registry import RELEASES, register
from workers.builds.commit_tree import unpack_commit


def unpack(clone: Path, sha, release_site, site):
    register(LibraryRecord(LibrarySettings("tally", clone=str(clone)), (Release("1.0", dependencies=()),)))
    build = RELEASES.find(f"tally-1.0-cpu@{sha[:12]}")
    unpack_commit(SimpleNamespace(build=build, site=release_site), [], site)


def test_an_unchanged_stub_does_not_bring_the_bytecode_of_a_changed_module(clone, tmp_path):
    (old := tmp_path / "old/tally/__pycache__").mkdir(parents=True)
    for name in "sums.py", "sums.pyi", "same.py", "__pycache__/sums.a.pyc", "__pycache__/same.a.pyc":
        (old.parent / name).write_text("old")
    sha = clone.commit("Change", {"tally/sums.py": "new", "tally/sums.pyi": "old", "tally/same.py": "old"})
    unpack(clone.path, sha, tmp_path / "old", tmp_path / "new")
    assert [each.name for each in (tmp_path / "new").rglob("*.pyc")] == ["same.a.pyc"]


def test_an_error_of_git_does_not_name_the_clone(clone, tmp_path):
    with pytest.raises(HostError, match="the clone cannot be read") as raised:
        unpack(clone.path, "0" * 12, tmp_path, tmp_path)
    assert str(clone.path) not in str(raised.value)
