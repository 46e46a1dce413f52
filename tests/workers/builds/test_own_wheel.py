import dataclasses
import functools
import hashlib
import http.server
import os
import shutil
import threading
import zipfile

import pytest

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.errors import HostError, InputError
from app.libraries.mxnet import MXNET
from app.libraries.registry import LIBRARIES, RELEASES
from app.reports.script import Script
from workers.builds.install import ensure_build, is_installed
from workers.builds.own_wheel import library_of_source, pack_own_build
from workers.executor import Executor
from workers.host import describe_host

PACKAGE_FILES = ("mxnet/__init__.py", "mxnet/libmxnet.so")
PLAIN = "mxnet-1.9.1-py3-none-any.whl"


def hollow_wheel(path, version="1.9.1", files=PACKAGE_FILES):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mxnet-1.dist-info/METADATA", f"Name: mxnet\nVersion: {version}\n")
        for name in files:
            archive.writestr(name, "")
    return path


def relink(library, old, new):
    """Renames a library that `library` links to, and its file."""
    library.write_bytes(
        library.read_bytes().replace(f"{old}\0".encode(), new.encode().ljust(len(old) + 1, b"\0"))
    )
    return library.with_name(old).rename(library.with_name(new))


def copier(wheel):
    return lambda build, path: shutil.copyfile(wheel, path)


@pytest.fixture
def packed(tmp_path, settings_for):
    """Packs without installing."""

    def packed(source, name="mine", backend=Backend.CPU):
        return pack_own_build(
            MXNET, str(source), name, tmp_path / "out", settings_for(tmp_path / "cache"), backend
        )

    return packed


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The URL of `tmp_path`."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.long
def test_a_tree_runs_with_its_libraries_after_it_is_gone(tree, own_cache, settings_for, tmp_path):
    with (tree / "python/mxnet/__init__.py").open("a") as init:
        init.write("\nPATCHED = 'yes'\n")
    relink(tree / "build/libmxnet.so", "libgfortran.so.3", "libmine.so.3")
    settings = settings_for(own_cache)
    build, wheel = pack_own_build(MXNET, str(tree), "my-fix", tmp_path / "out", settings, Backend.CPU)
    shutil.rmtree(tree)
    assert (build.id, build.version) == ("my-fix", "1.5.1")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "/libc.so" in name or ".pyc" in name]

    executor = Executor(settings, copier(wheel))
    script = Script("import mxnet; print(mxnet.PATCHED); print(open('/proc/self/maps').read())")
    outcome, _ = executor.execute(build, script, executor.install, threading.Event())[0]
    assert outcome.output.startswith("yes\n"), outcome
    assert "/mxnet.bundled/libmine.so.3" in outcome.output
    assert describe_host(settings, Catalogue([build])).installed == ("my-fix",)


@pytest.mark.long
def test_a_wheel_by_url_is_installed_to_find_its_backend(cache, own_cache, settings_for, tmp_path, served):
    site = ensure_build(cache, RELEASES.find("1.9.1-mkldnn")).site
    with zipfile.ZipFile(original := tmp_path / PLAIN, "w") as archive:
        for path in site.rglob("*"):
            if path.is_file() and not {"__pycache__", "include"} & set(path.parts):
                archive.write(path, path.relative_to(site))
    build, wheel = pack_own_build(
        MXNET, f"{served}/{PLAIN}?token=1", "nightly", tmp_path / "out", settings_for(own_cache)
    )
    assert (build.backend, build.version, build.wheel) == (Backend.MKLDNN, "1.9.1", PLAIN)
    assert build.digest == hashlib.sha256(original.read_bytes()).hexdigest()
    assert wheel.parent == tmp_path / "out"

    renamed = dataclasses.replace(build, name="other")
    assert ensure_build(own_cache, renamed, pytest.fail) == dataclasses.replace(
        ensure_build(own_cache, build), build=renamed
    )
    assert not is_installed(own_cache, dataclasses.replace(build, digest="0" * 64))
    with pytest.raises(HostError, match="backend is mkldnn, not cpu"):
        ensure_build(own_cache, dataclasses.replace(build, backend=Backend.CPU))


def test_a_wheel_that_arrives_damaged_is_not_installed(packed, own_cache, tmp_path):
    build, _ = packed(hollow_wheel(tmp_path / PLAIN, "1.5.1"))
    with pytest.raises(HostError, match="arrived damaged"):
        ensure_build(own_cache, build, fetch=copier(hollow_wheel(tmp_path / PLAIN, "1.5.0")))
    with pytest.raises(HostError, match="out of reach"):
        ensure_build(own_cache, build)
    assert not is_installed(own_cache, build)


@pytest.mark.parametrize(
    ("stated", "version"), [("1.7.0.post2", "1.7.0"), ("2.0.0b20210101+git.abc", "2.0.0b20210101")]
)
def test_the_version_loses_post_and_local_parts(packed, tmp_path, stated, version):
    assert packed(hollow_wheel(tmp_path / PLAIN, stated))[0].version == version


def test_a_cuda_wheel_is_taken_at_its_word(packed, tmp_path):
    wheel = hollow_wheel(tmp_path / "mxnet_cu112-1.9.1-py3-none-manylinux2014_x86_64.whl")
    assert packed(wheel, backend=None)[0].backend is Backend.GPU
    assert not (tmp_path / "cache").exists()
    with pytest.raises(InputError, match="its backend is gpu, not cpu"):
        packed(wheel)
    with pytest.raises(InputError, match=r"needs CUDA 9\.0"):
        packed(hollow_wheel(tmp_path / "mxnet_cu90-1.9.1-py3-none-any.whl"), backend=None)


@pytest.mark.parametrize("name", ["", "a,b", "../x", "-x", "x" * 41, "a\n", "1.9.1-mkldnn", "1.9.1"])
def test_a_bad_name(packed, tmp_path, name):
    with pytest.raises(InputError, match=r"cannot name a build|a release's name"):
        packed(hollow_wheel(tmp_path / PLAIN), name)


@pytest.mark.parametrize(
    ("file", "contents", "message"),
    [
        ("mxnet.zip", {}, "not a wheel's name"),
        ("mxnet-1.9.1-py3-none-win_amd64.whl", {}, "not for x86-64 Linux"),
        ("mxnet-1.9.1-cp310-cp310-linux_x86_64.whl", {}, r"not for Python 3\.7"),
        ("mxnet-1.9.1-cp310-abi3-linux_x86_64.whl", {}, r"not for Python 3\.7"),
        (PLAIN, {"files": PACKAGE_FILES[:1]}, "does not contain MXNet"),
        (PLAIN, {"version": "latest"}, "no valid version"),
    ],
)
def test_a_bad_wheel(packed, tmp_path, file, contents, message):
    with pytest.raises(InputError, match=message):
        packed(hollow_wheel(tmp_path / file, **contents))


@pytest.mark.parametrize("project", ["mxnet", "mxnet_cu112", "mxnet_mkl", "aws_mx"])
def test_a_wheel_tells_its_library(tmp_path, served, project):
    wheel = hollow_wheel(tmp_path / f"{project}-1.9.1-py3-none-any.whl")
    assert library_of_source(str(wheel)) is library_of_source(f"{served}/{wheel.name}?a=b/c") is MXNET


def test_a_url_whose_name_tells_its_library_is_not_downloaded(served):
    assert library_of_source(f"{served}/mxnet_cu101mkl-1.6.0-py3-none-any.whl") is MXNET
    assert library_of_source(f"{served}/torch-2.9.0%2Bcu128-cp313-cp313-linux_x86_64.whl").package == "torch"


def test_a_tree_tells_its_library_whatever_its_name(tmp_path):
    (tmp_path / "torch-port/python/mxnet").mkdir(parents=True)
    assert library_of_source(str(tmp_path / "torch-port")) is MXNET


def test_no_library_is_assumed(tmp_path):
    wheel = hollow_wheel(tmp_path / "mxnet_tools-1.0-py3-none-any.whl", files=["tools/__init__.py"])
    for source in wheel, tmp_path:
        with pytest.raises(InputError, match=r"no library that crashgrid knows \(MXNet, .*libraries add"):
            library_of_source(str(source))
        for library in LIBRARIES.values():
            assert library_of_source(str(source), library) is library
    with pytest.raises(InputError, match="is not a file, a folder or"):
        library_of_source(str(tmp_path / "absent"))


def test_a_source_that_is_absent_or_no_archive(packed, tmp_path, served):
    with pytest.raises(InputError, match="is not a file, a folder or"):
        packed(tmp_path / PLAIN)
    with pytest.raises(InputError, match="answered 404") as raised:
        packed(f"{served}/{PLAIN}?token=hunter2")
    assert "hunter2" not in str(raised.value)
    (tmp_path / PLAIN).write_text("<html>Sign in</html>")
    with pytest.raises(InputError, match="is not a wheel: "):
        packed(f"{served}/{PLAIN}")


def test_a_cuda_tree_takes_the_parts_of_cudnn_along_and_packs_the_same_twice(packed, tree, monkeypatch):
    library = (tree / "build/libgfortran.so.3").replace(tree / "build/libmxnet.so")  # it is small
    cudnn = relink(library, "libquadmath.so.0", "libcudnn.so.8")
    for name in ("libcudnn_ops_infer.so.8", "libcudnn_ops_infer.so.8.9.7", "libcudnn_ops_infer.so"):
        shutil.copyfile(cudnn, cudnn.with_name(name))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(cudnn.parent))
    build, wheel = packed(tree, backend=None)
    assert build.backend is Backend.GPU
    assert [name for name in zipfile.ZipFile(wheel).namelist() if "libcudnn" in name] == [
        "mxnet.bundled/libcudnn.so.8",
        "mxnet.bundled/libcudnn_ops_infer.so.8",
    ]
    os.utime(library, (1e9, 1e9))
    assert packed(tree, backend=None)[0] == build


def test_a_tree_that_is_not_ready(packed, tree):
    with pytest.raises(InputError, match="not a source tree of MXNet"):
        packed(tree / "python")
    relink(tree / "build/libmxnet.so", "libgfortran.so.3", "libmine.so.3").unlink()
    with pytest.raises(InputError, match=r"links to libmine\.so\.3, not found"):
        packed(tree)
    (tree / "build/libmxnet.so").write_text("no library")
    with pytest.raises(InputError, match="not a library for this host"):
        packed(tree)
    (tree / "build/libmxnet.so").unlink()
    with pytest.raises(InputError, match="is not built"):
        packed(tree)
