"""Fixtures for tests that install builds, and a stand-in for NVIDIA's driver."""

import os
import shutil

import pytest

from app.libraries.registry import RELEASES
from app.settings import Settings
from workers.builds.install import ensure_build
from workers.gpu import driver

NVIDIA_SMI = """#!/bin/sh
case "$2" in
  --id=GPU-?abc) card=${2#--id=GPU-}; echo "    Minor Number    : $((${card%abc} + 4))" ;;
  *) cat "$(dirname "$0")/cards" ;;
esac
"""


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)


@pytest.fixture(scope="session")
def build():
    """The smallest download."""
    return RELEASES.find("1.5.1-cpu")


@pytest.fixture(scope="session")
def shared(cache, build):
    return ensure_build(cache, build)


@pytest.fixture
def cache_path(tmp_path):
    """It holds `/test/`, which must not hinder compiling."""
    return tmp_path / "test" / "a cache"


@pytest.fixture
def own_cache(shared, cache_path):
    """A cache with the tools and no build."""
    own = cache_path
    for tool in (*shared.cache.glob("tools/bubblewrap-*/"), shared.python, shared.dependencies):
        if tool.is_dir():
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


@pytest.fixture(autouse=True)
def no_driver(monkeypatch):
    """The tests see the same host, whether or not it has a GPU."""
    monkeypatch.setattr(driver, "NVIDIA_SMI", "no-such-program")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    driver.find_driver.cache_clear()
    yield
    driver.find_driver.cache_clear()
    driver.find_device_files.cache_clear()


@pytest.fixture
def cards(cache_path, monkeypatch):
    """Installs a stand-in driver, with a card of each given compute capability.

    Its files lie in the cache, where a root's sandbox can reach them. Card N has the node `nvidia<N + 4>`.
    """
    folder = cache_path / "driver"
    folder.mkdir(parents=True)

    def install(*capabilities, version="550.54.15"):
        rows = [f"{n}, GPU-{n}abc, Card {n}, {c}, 16384, {version}" for n, c in enumerate(capabilities)]
        (folder / "cards").write_text("\n".join(rows))
        (folder / "nvidia-smi").write_text(NVIDIA_SMI)
        (folder / "nvidia-smi").chmod(0o755)
        nodes = ["nvidiactl", "nvidia-uvm", *(f"nvidia{n + 4}" for n in range(len(rows)))]
        for name in nodes:
            (folder / name).symlink_to("/dev/zero")  # a true device, which a plain bind would not open
        for name in (f"libcuda.so.{version}", "libnvidia-ml.so.1", "libnvidia-glcore.so.1"):
            (folder / name).write_text(name)
        (folder / "libcuda.so.1").symlink_to(f"libcuda.so.{version}")
        monkeypatch.setattr(driver, "NVIDIA_SMI", str(folder / "nvidia-smi"))
        monkeypatch.setattr(driver, "DEVICES", folder)
        monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))
        driver.find_driver.cache_clear()
        return folder

    return install


@pytest.fixture
def tree(tmp_path, shared):
    """Laid out as after `cmake`. Its library links to others that lie outside the package."""
    tree, release = tmp_path / "tree", shared.site / "mxnet"
    shutil.copytree(release, tree / "python/mxnet", ignore=shutil.ignore_patterns("lib*.so*", "include"))
    (tree / "build").mkdir()
    for library in release.glob("lib*.so*"):
        shutil.copyfile(library, tree / "build" / library.name)
    return tree
