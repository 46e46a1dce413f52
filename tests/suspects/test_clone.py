import pytest

from app.errors import HostError, InputError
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
