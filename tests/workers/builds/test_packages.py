"""Packages for a script. Most tests use an index of their own, which is a folder of small wheels."""

import json
import threading
import zipfile
from dataclasses import replace

import pytest

from app.libraries.registry import RELEASES, library_of
from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.script import Script
from app.runs.outcome import Outcome
from app.verdicts.conclusions.findings import summarize
from tests.support.reports import TOPK, TOPK_ERROR, body
from workers.executor import Executor, Supplies


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Returns a function that adds a wheel. NumPy has one too, because the resolver looks for it."""
    folder = tmp_path / "index"
    monkeypatch.setenv("UV_DEFAULT_INDEX", folder.as_uri())
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)

    def add(name, version, *requirements, files=None):
        (project := folder / name).mkdir(parents=True, exist_ok=True)
        info = f"{name}-{version}.dist-info"
        with zipfile.ZipFile(project / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
            wheel.writestr(f"{info}/METADATA", "\nRequires-Dist: ".join([*metadata, *requirements]) + "\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")
            for path, text in {f"{name}.py": f"version = {version!r}\n", **(files or {})}.items():
                wheel.writestr(path, text)
        (project / "index.html").write_text(
            "".join(f'<a href="{w.name}">{w.name}</a>' for w in project.glob("*.whl"))
        )

    add("numpy", "1.18.5")
    return add


@pytest.fixture
def execute(settings_for, own_cache, copy_build, build):
    copy_build()

    def execute(code, module, pins=(), **settings):
        executor = Executor(settings_for(own_cache, **{"packages": ["toy"]} | settings))
        return executor.execute(
            build, Script(code), executor.install, threading.Event(), Supplies([module], pins)
        )[0][0]

    return execute


def test_a_package_fits_the_build_and_replaces_nothing_of_it(index, execute):
    hostile = dict.fromkeys(["mxnet/__init__.py", "numpy/__init__.py", "typing.py"], "raise SystemExit(9)")
    index("toy", "1.0", "numpy", "mxnet", "helper", files=hostile)
    index("toy", "2.0", "numpy>=1.20")
    index("helper", "3.0")
    outcome = execute(
        "import typing, toy, helper, mxnet\nprint(toy.version, helper.version, mxnet.__version__)", "toy"
    )
    assert (outcome.output, outcome.packages) == ("1.0 3.0 1.5.1\n", ("toy==1.0",))


def test_a_run_can_ask_for_the_version_of_another(index, execute):
    for version in ("1.0", "2.0"):
        index("toy", version)
    outputs = [execute("import toy; print(toy.version)", "toy", pins).output for pins in ([], ["toy==1.0"])]
    assert outputs == ["2.0\n", "1.0\n"]


def test_a_name_that_is_not_on_the_list_is_never_installed(index, execute, own_cache):
    index("stranger", "1.0")
    assert "not on the list" in execute("import stranger", "stranger").lacks
    assert not (own_cache / "packages").exists()
    candidate = read_report(
        Issue("", body(f"import stranger, toy\nprint(stranger, toy)\n{TOPK}")), ["toy"]
    ).likeliest
    assert (candidate.script.packages, candidate.requirements[0].what) == (("toy",), "the package `stranger`")


def test_a_package_with_no_wheel_runs_no_install_code(index, execute, tmp_path):
    (project := tmp_path / "index" / "toy").mkdir()
    with zipfile.ZipFile(project / "toy-1.0.zip", "w") as source:
        source.writestr("toy-1.0/setup.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    (project / "index.html").write_text('<a href="toy-1.0.zip">toy-1.0.zip</a>')
    assert execute("import toy", "toy").lacks == "the package `toy`, which has no wheel that fits this build"
    assert not (tmp_path / "ran").exists()


def test_a_package_that_does_not_load_gives_no_verdict(index, execute):
    index("toy", "1.0", files={"toy.py": "raise RuntimeError('made for another release')"})
    lacks = execute("import mxnet, toy", "toy").lacks
    assert (
        lacks
        == "the package `toy`, which does not load on this build (RuntimeError: made for another release)"
    )


@pytest.mark.long
def test_a_linked_package_comes_from_conda_forge_without_the_builds_own(settings_for, cache, monkeypatch):
    """A small package stands in for torchvision. Like that, it needs NumPy, which the build has."""
    library = library_of(build := RELEASES.find("torch-2.5.1-mkldnn"))
    linked = replace(library, packages=replace(library.packages, linked=("bottleneck",)))
    monkeypatch.setattr("workers.builds.packages.library_of", lambda build: linked)
    executor = Executor(settings_for(cache, packages=["bottleneck"]))
    script = Script("import bottleneck; print(bottleneck.nansum([1.0, 2.0]))")
    fitting, unfit = (
        executor.execute(build, script, executor.install, threading.Event(), Supplies(["bottleneck"], pins))[
            0
        ][0]
        for pins in ([], ["bottleneck==1.2.1"])
    )
    assert (fitting.output, "conda-forge does not have" in unfit.lacks) == ("3.0\n", True)
    assert not list(cache.glob("packages/bottleneck-*/numpy"))


def test_a_failed_install_is_an_error_with_its_cause(index, execute, tmp_path):
    index("toy", "1.0")
    next((tmp_path / "index" / "toy").glob("*.whl")).unlink()
    assert "toy-1.0-py3-none-any.whl" in execute("import toy", "toy").error


def test_packages_count_toward_the_cap(index, execute, own_cache):
    for name in ("toy", "other"):
        index(name, "1.0")
        assert execute(f"import {name}", name, packages=["toy", "other"], cache_gb=0.001).exit_code == 0
    assert [folder.name.partition("-")[0] for folder in own_cache.glob("packages/[!.]*")] == ["other"]


@pytest.mark.parametrize(
    ("fits", "fails_with_old", "status"),
    [
        ("old", False, "fixed"),
        ("old", True, "likely_fixed"),
        ("new", False, "fixed"),
        ("neither", False, "likely_fixed"),
    ],
)
def test_an_edge_between_two_versions_of_a_package_is_tried_with_one(settle, fits, fails_with_old, status):
    """`fits` says which side's version can be installed on the other build."""
    usual = {"1.3.0-cpu": ("scipy==1",), "1.8.0-cpu": ("scipy==2",)}

    def execute(script, build, pins=()):
        is_old = build == "1.3.0-cpu"
        if pins and fits != ("new" if is_old else "old"):
            return Outcome(lacks="a wheel")
        fails = is_old or (pins and fails_with_old)
        ending = {"output": TOPK_ERROR, "exit_code": 1} if fails else {"exit_code": 0, "finished": True}
        return Outcome(imported=True, packages=pins or usual[build], **ending)

    assessment, _ = settle(read_report(Issue("", body(f"import scipy\nscipy.e\n{TOPK}"))), usual, execute)
    assert [cell.verdict for cell in assessment.cells] == ["reproduced", "passed"]
    assert assessment.conclusion.status == status
    assert ("different versions of a package" in summarize(assessment.conclusion)) == (status != "fixed")


@pytest.mark.long
def test_a_report_that_needs_scipy_is_answered(crashgrid, write):
    code = TOPK.replace("mx.nd.ones((2, 3),", "mx.nd.array(scipy.sparse.eye(3).toarray(),")
    done = crashgrid("check", write("report.md", body(code)), "--json")
    [report] = json.loads(done.stdout)["reports"]
    assert (report["needs"], report["script"]["packages"]) == ([], ["scipy==1.5.4"])
    assert report["conclusion"]["status"] == "still_broken"


def test_a_bad_entry_names_the_setting(crashgrid):
    done = crashgrid("builds", "list", packages="toy @ https://example.com/toy.whl")
    assert (done.returncode, "CRASHGRID_PACKAGES" in done.stderr) == (1, True)
