"""A library needs only its name. Its releases come from an index on loopback, and are really installed and run."""

import json
import re
import subprocess

import pytest

from tests.support.commands import run_command, until
from tests.support.index import PASSWORD, Index, wheel_bytes
from tests.support.project import BROKEN, MENDED, REPORT
from tests.support.server import Server, verdicts


@pytest.mark.parametrize("sandbox", ["bubblewrap", "landlock"])
def test_a_report_runs_on_its_own_version_and_on_the_newest_that_can_be_installed(project, sandbox):
    project.publish("0.9", "2025-01-01", BROKEN)
    project.publish("1.0", "2025-02-01", BROKEN)
    project.publish("1.1", "2025-03-01", MENDED)
    project.publish("1.2", "2025-04-01", MENDED, requires=[f"{project.name}-part"])
    project.index.publish(f"{project.name}-part", "1", "2025-01-01")
    project.publish("1.3", "2025-05-01", None)
    project.publish("2.0rc1", "2025-06-01", BROKEN)
    report = project.check(sandbox=sandbox)
    assert verdicts(report) == {project.id("1.0"): "reproduced", project.id("1.1"): "passed"}
    assert report["script"]["repairs"][-1] == "added `from tally.sums import total`"
    assert report["conclusion"]["status"] == "fixed"
    assert "1.3 is newer, and was not judged." in report["conclusion"]["summary"]
    cells = project.check("--build", project.id("1.2"), "--build", project.id("1.3"))["matrix"].values()
    assert [cell["verdict"] for cell in cells] == ["skipped", "skipped"]
    no_dependency, no_wheel = (cell["reason"] for cell in cells)
    assert f"{project.name}-part" in no_dependency
    assert no_wheel == "It needs a wheel, which this release does not have."


@pytest.mark.long
def test_a_release_gets_the_dependencies_of_its_day_and_the_summary_names_one_that_may_be_the_cause(project):
    part = f"part{project.name[-6:]}"
    project.index.publish(part, "1", "2025-01-01", {f"{part}/__init__.py": BROKEN})
    project.index.publish(part, "2", "2025-02-15", {f"{part}/__init__.py": MENDED})
    for version, date in ("1.0", "2025-02-01"), ("1.1", "2025-03-01"):
        project.publish(
            version, date, f"import {part}\ndef total(values):\n    return {part}.total(values)\n", [part]
        )
    conclusion = project.check()["conclusion"]
    assert conclusion["status"] == "likely_fixed"
    assert f"differ in {part.capitalize()} (1 and 2)" in conclusion["summary"]


def test_the_prelude_is_added_only_to_a_script_with_an_undefined_name(project):
    project.publish("1.0", "2025-02-01", BROKEN)
    project.settings.write_text(
        f'{project.settings.read_text()}prelude = """\nimport tally\nnothing = []\n"""\n'
    )
    project.report.write_text(REPORT.replace("total([])", "total(nothing)"))
    report = project.check()
    assert report["conclusion"]["status"] == "still_broken"
    assert "added the library's prelude" in report["script"]["repairs"]
    project.report.write_text(REPORT.replace(">>> ", ">>> from tally.sums import total\n>>> "))
    assert "nothing" not in project.check()["script"]["code"]


@pytest.mark.long
@pytest.mark.thorough
def test_the_gate_the_minimiser_and_the_regression_test_serve_it(project, tmp_path):
    project.publish("1.0", "2025-02-01", BROKEN)
    project.publish("1.1", "2025-03-01", MENDED)
    project.report.write_text(REPORT.replace(">>> ", ">>> unused = total([1])\n>>> "))
    wheel = tmp_path / f"{project.name.replace('-', '_')}-1.2.dev0-py3-none-any.whl"
    wheel.write_bytes(wheel_bytes(project.name, "1.2.dev0", project.files(BROKEN)))
    library = project.report, "--library", project.settings
    assert project.run("compare", wheel, "--against", project.id("1.1"), *library).returncode == 3
    smaller = project.run("minimize", *library, "--build", project.id("1.0")).stdout
    assert "total([])" in smaller
    assert "unused" not in smaller
    assert "def test_" in project.run("export", *library).stdout


@pytest.mark.long
def test_a_new_release_fixes_an_open_issue_with_nobody_asking(project):
    project.publish("1.0", "2025-02-01", BROKEN)
    with Server(project.home, release_minutes=0.02) as server:
        path = server.paste(text=REPORT.replace(">>> ", ">>> from tally.sums import total\n>>> "))
        assert "crashgrid libraries add" in server.settled(path)["conclusion"]["summary"]
        assert (
            f"crashgrid sync example/{project.name}"
            in project.run("libraries", "add", project.settings).stdout
        )
        until(lambda: server.report(path)["conclusion"]["status"] == "still_broken")

        project.index.is_down = True
        page = until(lambda: "cannot be found" in (text := server.http.get("/builds").text) and text)
        assert "answered 503" in page
        project.index.is_down = False
        project.publish("1.1", "2025-03-01", MENDED)
        until(lambda: server.report(path)["conclusion"]["status"] == "fixed")
        assert verdicts(server.report(path)) == {project.id("1.0"): "reproduced", project.id("1.1"): "passed"}
        for address in (
            path,
            "/",
            "/builds",
            "/api/builds",
            "/overview",
            "/clusters",
            f"/builds/{project.id('1.1')}",
        ):
            assert PASSWORD not in server.http.get(address).raise_for_status().text
        assert PASSWORD not in server.log

        listed = json.loads(project.run("libraries", "list", "--json").stdout)["libraries"][-1]
        assert (listed["name"], listed["module"], listed["newest"]) == (project.name, "tally", "1.1")
        assert project.run("libraries", "remove", project.name).returncode == 0
        assert project.name not in project.run("libraries", "list").stdout
        assert len(server.settled(path)["matrix"]) == 2


def test_the_known_releases_go_on_working_while_the_index_is_down(project, cache):
    project.publish("1.0", "2025-02-01", BROKEN)
    project.check()
    project.index.is_down = True
    assert project.check(release_minutes=1e-9)["conclusion"]["status"] == "still_broken"
    folders = [*cache.glob(f"builds/{project.name}-*"), *cache.glob(f"libraries/{project.name}-*")]
    assert subprocess.run(["grep", "-rq", PASSWORD, *folders]).returncode == 1


def test_a_release_that_is_yanked_later_stops_being_the_newest_until_that_is_undone(project):
    project.publish("1.0", "2025-02-01", BROKEN)
    project.publish("1.1", "2025-03-01", MENDED)
    assert project.check()["conclusion"]["status"] == "fixed"
    project.index.yanked.add("1.1")
    report = project.check(release_minutes=1e-9)
    assert verdicts(report) == {project.id("1.0"): "reproduced"}
    assert "1.1" not in report["conclusion"]["summary"]
    project.index.yanked.clear()
    assert project.check(release_minutes=1e-9)["conclusion"]["status"] == "fixed"


def test_a_refused_password_is_not_stored_as_a_fact_about_a_release(project):
    project.publish("1.0", "2025-02-01", BROKEN)
    project.publish("1.1", "2025-03-01", MENDED)
    project.check("--build", project.id("1.1"))
    project.index.refuses = True
    done = project.run("check", project.report, "--library", project.settings, "--json")
    assert "answered 401" in done.stdout + done.stderr
    project.index.refuses = False
    assert verdicts(project.check())[project.id("1.0")] == "reproduced"


def test_adding_a_library_again_retries_a_release_whose_dependency_came_late(project):
    part = f"part{project.name[-6:]}"
    project.publish("1.0", "2025-02-01", BROKEN)
    project.publish("1.1", "2025-03-01", MENDED, [part])
    project.index.publish(part, "1", "2025-03-01")
    assert "1 release up to 1.0" in project.run("libraries", "add", project.settings).stdout
    assert re.search(rf"{project.id('1.1')} .*needs", project.run("builds", "list").stdout)
    project.index.publish(part, "1", "2025-03-01", {f"{part}.py": ""})
    assert "2 releases up to 1.1" in project.run("libraries", "add", project.settings).stdout


def test_a_script_may_use_either_name_of_a_project_that_has_two(project):
    old, new = project.name.replace("-", "_")[:-1], project.name.replace("-", "_")
    files = {f"{old}/__init__.py": "", f"{old}/sums.py": BROKEN}
    project.index.publish(project.name, "1.0", "2025-02-01", files)
    files[f"{new}/__init__.py"] = f"from {old}.sums import total"
    project.index.publish(project.name, "1.1", "2025-03-01", files)
    for imported, version in (f"{old}.sums", "1.0"), (new, "1.1"):
        project.report.write_text(REPORT.replace(">>> ", f">>> from {imported} import total\n>>> "))
        assert verdicts(project.check("--build", project.id(version))) == {project.id(version): "reproduced"}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('name = "missing"\nindex = "{index}"', "has no project called missing"),
        ('name = "only-source"\nindex = "{index}"', "only-source has no wheel for x86-64 Linux"),
        ('name = "only-windows"\nindex = "{index}"', "only-windows has no wheel for x86-64 Linux"),
        ('name = "a"\nindex = "{refusing}"', "answered 401"),
        ('name = "a"\nindex = "{closed}"', "cannot be reached (connection refused)"),
        ('name = "a"\nindex = "/srv/wheels"', "`index` must be an http or https address"),
        ('name = "a"\nindex = "http://reader:{password}/1@127.0.0.1:1/simple"', "percent-encoded"),
        ('name = "a"\nindex = "http://reader:[{password}]@127.0.0.1:1/simple"', "percent-encoded"),
        ('name = "a', "library.toml: "),
        ('module = "a"', "`name`: field required"),
        ('name = "a"\nrepository = "a/b"', "`repository` is not a key"),
        ('name = "a"\nrepositories = "a/b"', "`repositories`: input should be a valid list"),
        ('name = "a"\nprelude = "x = ("', "line 1 of `prelude` is not valid Python"),
        ('name = "../a"', "is not the name of a project"),
        ('name = "torch"\nprelude = ""', "pytorch is built in"),
        ('name = "torch"\nbuild_packages = []', "pytorch is built in"),
        ('name = "a"\nclone = "~no-such-user/a"', "home directory"),
        pytest.param("name = " + "[" * 5000, "nested too deeply", id="nested"),
    ],
)
def test_a_library_that_cannot_be_served_gets_one_line(project, cache, settings, cause):
    project.index.publish("only-source", "1", "2025-01-01")
    project.index.publish("only-windows", "1", "2025-01-01", {"a.py": ""}, tag="cp313-cp313-win_amd64")
    with Index(cache) as closed:
        urls = {
            "index": project.index.url,
            "refusing": project.index.url.replace("reader", "x"),
            "closed": closed.url,
            "password": PASSWORD,
        }
    project.settings.write_text(settings.format(**urls))
    done = project.run("check", project.report, "--library", project.settings)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert cause in done.stderr


# It has just what the hooks and the self-test use.
TORCH = """\
from types import SimpleNamespace as Names

__version__ = "2.99.1+cpu"
backends = Names(mkldnn=Names(enabled=True, is_available=lambda: True))
cuda = Names(is_initialized=lambda: False)


class Tensor:
    is_cuda = False

    def __init__(self, *shape, device=None):
        self.shape = shape

    def __matmul__(self, other):
        if self.shape == other.shape:
            raise RuntimeError("the shapes do not fit")
        return self

    sum = cpu = lambda self: self
    numpy = lambda self: 6


ones = tensor = Tensor
"""


def test_a_newer_pytorch_comes_from_its_own_index(cache, tmp_path):
    settings, script = tmp_path / "torch.toml", tmp_path / "script.py"
    script.write_text("import torch\ntorch.ones(2, 3) @ torch.ones(3, 1)\n")
    with Index(cache, has_dates=False) as index:
        for version in ("2.14.1+cpu", "2.99.0+cpu", "2.99.1+cpu"):
            index.publish(
                "torch",
                version,
                None,
                {
                    "torch/__init__.py": "from torch.ops import *\n__version__ = '2.99.1'",
                    "torch/ops.py": TORCH,
                },
            )
        index.publish("numpy", "9", None, {"numpy.py": ""})
        settings.write_text(f'name = "pytorch"\nindex = "{index.url}"\n')
        assert run_command(tmp_path, "libraries", "add", str(settings)).returncode == 0
        builds = {
            each["id"]: each
            for each in json.loads(run_command(tmp_path, "builds", "list", "--json").stdout)["builds"]
        }
        done = run_command(tmp_path, "check", str(script), "--json", "--build=torch-2.99.1-cpu")
    assert verdicts(json.loads(done.stdout)["reports"][0]) == {"torch-2.99.1-cpu": "passed"}
    assert builds["torch-2.14.1-mkldnn"]["wheel"].startswith("pytorch==2.14.1[build=")
    defaults = [name for name, build in builds.items() if build["default"] and build["library"] == "pytorch"]
    assert defaults == ["torch-2.5.1-mkldnn", "torch-2.99.1-cpu", "torch-2.99.1-mkldnn"]


def test_a_release_that_cannot_be_imported_is_stepped_over(project):
    project.publish("1.0", "2025-02-01", BROKEN)
    project.publish("1.1", "2025-03-01", MENDED)
    project.index.publish(
        project.name, "1.2", "2025-04-01", {"tally/__init__.py": "import a_forgotten_module"}
    )
    report = project.check()
    assert list(verdicts(report).values()) == ["reproduced", "passed", "skipped"]
    assert report["conclusion"]["status"] == "fixed"
