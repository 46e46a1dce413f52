"""The built wheel, installed as a user would, and started among another project's files."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from uv import find_uv_bin

from app.libraries.mxnet import MXNET
from tests.support.commands import PATIENCE, environment
from tests.support.server import Server

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "my tools"

    def uv(*arguments):
        subprocess.run(
            [find_uv_bin(), "--quiet", *arguments], cwd=ROOT, check=True, stdout=subprocess.DEVNULL
        )

    uv("build", "--out-dir", folder)  # by way of the source archive, so that both are whole
    uv(
        "export",
        "--frozen",
        "--no-dev",
        "--no-emit-project",
        "--no-hashes",
        "--output-file",
        folder / "locked.txt",
    )
    uv("venv", "--python", sys.executable, folder / "venv")
    locked = (folder / "locked.txt").as_uri()  # uv would split a path at its space
    uv("pip", "install", "--python", folder / "venv", "--constraints", locked, *folder.glob("*.whl"))
    return folder / "venv/bin/crashgrid"


@pytest.fixture(autouse=True)
def another_project(tmp_path, monkeypatch):
    for name in ("app/__init__.py", "app.py", "workers.py", "celeryconfig.py", "migrations/env.py"):
        (file := tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text("raise SystemExit('another project was imported')")
    monkeypatch.chdir(tmp_path / "project")


def test_it_knows_its_version_and_has_its_licence(program):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert subprocess.check_output([program, "--version"], text=True) == f"crashgrid {version}\n"
    files = program.parents[1].glob("lib/*/site-packages/crashgrid-*.dist-info/licenses/*")
    assert sorted(file.name for file in files) == ["LICENSE", "NOTICE"]


def test_it_checks_a_report(program, home, installed):
    command = [program, "check", MXNET.samples / "topk-float16-session.md", "--build", "1.5.1-cpu"]
    result = subprocess.run(command, env=environment(home), capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stderr) == (0, "")
    assert "still broken" in result.stdout


def test_it_serves_the_demo_from_a_long_home_with_spaces(program, tmp_path, installed):
    with Server(tmp_path / ("a long name " * 10).strip(), "--demo", program=program) as server:
        assert server.http.get("/static/htmx.min.js").status_code == 200
        found = server.http.get("/api/issues?q=leakyrelu").json()["issues"]
        assert server.settled(found[0]["path"])["conclusion"]["status"] == "still_broken"
        assert "another project" not in server.log
