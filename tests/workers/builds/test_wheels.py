"""What crashgrid assumes of uv, checked against indexes on loopback."""

from dataclasses import replace

import pytest

from app.builds.build import Runtime
from app.errors import HostError
from tests.support.index import Index
from workers.builds.tools import NoWheel
from workers.builds.wheels import resolve_wheels, unpack_wheels

FILES = {"toy.py": ""}
RUNTIME = Runtime("3.8", (), ())


@pytest.fixture
def index(tmp_path, monkeypatch):
    with Index(tmp_path) as index:
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_NO_CONFIG"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("UV_DEFAULT_INDEX", index.url)
        index.publish("toy", "1.0", "2020-01-01", FILES)
        index.publish("toy", "2.0", "2021-01-01", FILES)
        yield index


@pytest.fixture
def install(index, tmp_path):
    """Returns the installed versions."""

    def install(requirement, runtime=RUNTIME):
        site, downloads = tmp_path / "a cache/site", tmp_path / "a cache/downloads/toy"
        unpack_wheels(resolve_wheels([requirement], runtime, (), downloads), runtime, site, downloads)
        return sorted(path.stem for path in site.glob("*.dist-info"))

    return install


def test_a_project_above_the_cache_changes_no_version(install, tmp_path):
    settings = '[project]\nname = "a"\nversion = "1"\n[tool.uv]\noverride-dependencies = ["toy==1.0"]\n'
    (tmp_path / "pyproject.toml").write_text(settings)
    assert install("toy==2.0") == ["toy-2.0"]


def test_the_users_own_settings_apply(install, tmp_path, monkeypatch):
    (tmp_path / "config/uv").mkdir(parents=True)
    (tmp_path / "config/uv/uv.toml").write_text('exclude-newer = "2020-06-01"')
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    assert install("toy") == ["toy-1.0"]


def test_a_librarys_index_comes_before_the_users_and_does_not_replace_it(install, tmp_path, monkeypatch):
    with Index(tmp_path) as of_library, Index(tmp_path) as of_user:
        of_library.publish("toy", "0.5", "2020-01-01", FILES, ["part"])
        of_user.publish("toy", "3.0", "2020-01-01", FILES)
        of_user.publish("part", "1.0", "2020-01-01", {"part.py": ""})
        monkeypatch.setenv("UV_INDEX", of_user.url)
        assert install("toy", replace(RUNTIME, index=of_library.url)) == ["part-1.0", "toy-0.5"]


def test_a_wheel_may_need_a_patch_release_of_python(install, index):
    index.publish("new", "1.0", "2020-01-01", {"new.py": ""}, ["toy\nRequires-Python: >=3.8.1"])
    assert install("new", replace(RUNTIME, date="2020-01-01")) == ["new-1.0", "toy-1.0"]
    with pytest.raises(NoWheel):
        install("new", replace(RUNTIME, python="3.7"))


def test_being_offline_is_no_fact_about_a_release(install, monkeypatch):
    monkeypatch.setenv("UV_OFFLINE", "1")
    with pytest.raises(HostError, match="offline") as raised:
        install("toy")
    assert not isinstance(raised.value, NoWheel)
