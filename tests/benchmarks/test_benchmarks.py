"""Each benchmark runs for a moment, so that none goes stale. Its figures mean nothing here."""

import contextlib
import importlib
import json
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from app.libraries.mxnet import MXNET
from app.processes import spawn
from tests.support import reports
from tests.support.commands import PATIENCE, environment
from tests.support.logs import new_log
from tests.support.project import BROKEN, MENDED

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
NAMES = sorted(file.stem for file in ROOT.glob("benchmarks/*.py") if "__main__" in file.read_text())
# Even a moment of these takes both cores for a long time, because they fill a database or compile.
COSTLY = {"compiling", "importing", "minimize", "open_pages", "pages", "scaling", "speed", "webhook"}
COSTLY |= {"bisecting", "claims", "clustering", "first_start", "sync"}
# The fixtures that give a benchmark's arguments.
ARGUMENTS = {
    "batch": ["issues_file", "build_id"],
    "bisecting": ["library_file", "library_clone", "library_report"],
    "importing": ["issues_file"],
    "open_pages": ["backlogs"],
    "pages": ["backlogs"],
    "speed": ["report_folders"],
    "suspects": ["tagged_clone", "report_folders"],
}


@pytest.fixture
def issues_file(write):
    return write("issues.json", [reports.github(1, reports.TOPK)])


@pytest.fixture
def library_file(project):
    return project.settings


@pytest.fixture
def library_report(project):
    return project.report


@pytest.fixture
def library_clone(project, clone):
    for version, code in ("1.0", BROKEN), ("1.1", MENDED):
        clone.commit(f"Release {version}", project.files(code))
        clone.tag(version)
        project.publish(version, "2025-02-01", code)
    return clone.path


@pytest.fixture
def build_id(build):
    return build.id


@pytest.fixture(scope="module")
def backlogs(tmp_path_factory):
    return tmp_path_factory.mktemp("backlogs")


@pytest.fixture
def report_folders(tmp_path):
    (folder := tmp_path / "reports" / "topk-float16-session").mkdir(parents=True)
    shutil.copy(MXNET.samples / f"{folder.name}.md", folder / "report.md")
    (folder / "expected.json").write_text(json.dumps({"modelled_on": 1}))
    return folder.parent


@pytest.fixture
def tagged_clone(clone):
    clone.tag("1.5.1")
    clone.commit("Add fp16 to topk", ["src/operator/tensor/ordering_op-inl.h"])
    clone.tag("1.8.0")
    return clone.path


def end(process):
    """Its servers are in sessions of their own, and would outlive a benchmark that hangs."""
    if process.poll() is None:
        for each in [*psutil.Process(process.pid).children(recursive=True), process]:
            with contextlib.suppress(psutil.NoSuchProcess):
                each.kill()


@pytest.mark.parametrize("name", sorted(COSTLY))
def test_a_costly_benchmark_imports_only_what_exists(name):
    assert importlib.import_module(f"benchmarks.{name}").__doc__


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.thorough] * (name in COSTLY)) for name in NAMES]
)
def test_a_benchmark_runs_for_a_moment(name, request, home, installed):
    arguments = [request.getfixturevalue(fixture) for fixture in ARGUMENTS.get(name, [])]
    figures, errors = new_log(f"{name}.stdout"), new_log(f"{name}.stderr")
    with figures.open("w") as stdout, errors.open("w") as stderr:
        process = spawn(
            [sys.executable, "-m", f"benchmarks.{name}", *arguments],
            cwd=ROOT,
            env=environment(home, BENCHMARK_MOMENT=1),
            stdout=stdout,
            stderr=stderr,
        )
    request.addfinalizer(lambda: end(process))

    assert process.wait(3 * PATIENCE) == 0  # one of them may have to install and prepare PyTorch
    assert figures.read_text()
