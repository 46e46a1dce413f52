import os
import shutil

import pytest

from app.mxnet.releases import find_build
from app.settings import Settings
from workers.builds.install import ensure_build


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)


@pytest.fixture(scope="session")
def build():
    """The smallest download."""
    return find_build("1.5.1-cpu")


@pytest.fixture(scope="session")
def shared(cache, build):
    return ensure_build(cache, build)


@pytest.fixture
def own_cache(shared, tmp_path):
    """A cache with the tools and no build. Its path holds `/test/`, which must not hinder compiling."""
    own = tmp_path / "test" / "a cache"
    for tool in (shared.bubblewrap.parent.parent, shared.runtime, shared.base):
        if tool.is_relative_to(shared.cache):  # bubblewrap may be the host's
            shutil.copytree(tool, own / "tools" / tool.name, symlinks=True, copy_function=link_or_copy)
    yield own
    shutil.rmtree(own)


@pytest.fixture
def copy_build(own_cache, shared, build):
    """Puts the build into `own_cache` without a download."""

    def copy():
        shutil.copytree(shared.site.parent, own_cache / "builds" / build.id, copy_function=link_or_copy)

    return copy


@pytest.fixture
def settings_for(tmp_path):
    def settings_for(cache, **changes):
        return Settings(
            **{"home": tmp_path / "home", "cache": cache, "builds": [], "redis_url": None} | changes
        )

    return settings_for
