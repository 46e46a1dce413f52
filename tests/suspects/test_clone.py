import io
import tarfile

import pytest

from app.errors import HostError, InputError
from app.libraries.mxnet import MXNET
from app.suspects.clone import Clone
from app.suspects.query import CommitQuery
from app.suspects.ranking import find_suspects
from app.suspects.release_ranges import Direction

LEAD = CommitQuery("mxnet", "0.10.0", "2.0.0b1", Direction.FIX, operator="Pooling")


@pytest.fixture
def tagged(clone):
    clone.tag("v0.10.0")
    clone.commit("Tidy", ["README.md"])
    clone.commit("Fix pooling", ["src/operator/nn/pooling.cc"])
    clone.tag("2.0.0.beta1")
    return clone


def test_a_bare_clone_with_odd_tags_is_read(tagged, tmp_path):
    tagged.git("clone", "-q", "--bare", ".", tmp_path / "bare")

    assert find_suspects(tmp_path / "bare", LEAD).suspects[0].subject == "Fix pooling"


def test_the_users_git_settings_change_nothing(tagged):
    usual = find_suspects(tagged.path, LEAD)
    for name in ("color.ui=always", "diff.noprefix=true", "grep.lineNumber=true", "log.decorate=full"):
        tagged.git("config", *name.split("="))

    assert find_suspects(tagged.path, LEAD) == usual


@pytest.mark.parametrize(("folder", "words"), [("absent", "not a folder"), ("src", "not a git clone")])
def test_a_wrong_folder(tagged, folder, words):
    with pytest.raises(InputError, match=words):
        find_suspects(tagged.path / folder, LEAD)


def test_a_missing_tag_names_the_cure(clone):
    with pytest.raises(InputError, match="git fetch --tags"):
        find_suspects(clone.path, LEAD)


def test_a_shallow_clone_names_the_cure(tagged, tmp_path):
    tagged.git("branch", "old", "v0.10.0")
    tagged.git("clone", "-q", "--depth=1", "--no-single-branch", tagged.path.as_uri(), tmp_path / "shallow")

    with pytest.raises(InputError, match="git fetch --unshallow"):
        find_suspects(tmp_path / "shallow", LEAD)


def test_a_host_without_git(tagged, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(HostError, match="git"):
        find_suspects(tagged.path, LEAD)


def test_an_archive_has_a_commits_files_whatever_its_attributes_say(clone):
    sha = clone.commit(
        "Add attributes", {".gitattributes": "a export-ignore\nb eol=crlf\n", "a": "", "b": "b\n"}
    )
    with tarfile.open(fileobj=io.BytesIO(Clone(clone.path, MXNET).archive(sha))) as archive:
        assert (archive.extractfile("a").read(), archive.extractfile("b").read()) == (b"", b"b\n")


def test_a_nightly_from_before_the_clones_history_asks_for_more_history(clone):
    with pytest.raises(InputError, match="--unshallow"):
        Clone(clone.path, MXNET).release_sha("1.0.dev20010101")
