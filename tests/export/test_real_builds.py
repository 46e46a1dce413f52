"""`crashgrid export`, and its output under real pytest in the sandbox, on each side of a fix."""

import textwrap
from dataclasses import replace

import pytest

from app.libraries.registry import RELEASES, runtime_of
from app.reports.script import Script
from tests.support import reports
from workers.builds import tools
from workers.builds.folders import ensure_folder
from workers.builds.install import ensure_build
from workers.builds.wheels import compile_bytecode, unpack_wheels
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

# The last that run on Python 3.7.
PYTEST = (
    *("pytest==7.4.4", "pluggy==1.2.0", "iniconfig==2.0.0", "packaging==24.0", "tomli==2.0.1"),
    *("exceptiongroup==1.2.2", "importlib-metadata==6.7.0", "zipp==3.15.0", "typing-extensions==4.7.1"),
)
BUGGY, FIXED = "1.5.1-cpu", "1.8.0-cpu"
SILENT = f"try:\n{textwrap.indent(reports.TOPK, '    ')}except Exception:\n    pass\n"


def pytest_on(cache, build_id, source):
    """The Outcome of a suite that holds this test, and a harmless one after it."""
    build = RELEASES.find(build_id)
    environment, wheels = ensure_build(cache, build), [*runtime_of(build).dependencies, *PYTEST]
    base = tools.tool_folder(cache, "pytest", wheels)

    def make(staging):
        unpack_wheels(wheels, "3.7", staging, cache / "downloads" / base.name)
        compile_bytecode(environment.python, staging)

    suite = f"{source}\n\ndef test_the_next(): pass\n"
    code = f"import pytest\nwith open('test_it.py', 'w') as f: f.write({suite!r})\nraise SystemExit(int(pytest.main(['-q'])))"
    return run_script(
        replace(environment, dependencies=ensure_folder(base, make)), Script(code), Limits(seconds=90)
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("code", "error", "shown"),
    [
        (reports.TOPK, reports.TOPK_ERROR, "This operation does not support float16"),
        (reports.SIGFPE, reports.SIGFPE_ERROR, "AssertionError: killed by SIGFPE"),
        (SILENT, reports.TOPK_ERROR, "raised: "),
    ],
    ids=["check", "signal", "caught silently"],
)
def test_it_fails_with_the_bug_and_passes_with_the_fix(crashgrid, cache, tmp_path, code, error, shown):
    ensure_build(cache, RELEASES.find(FIXED))
    (tmp_path / "report.md").write_text(f"# A crash\n\n{reports.body(code, error)}")

    done = crashgrid("export", tmp_path / "report.md", "--build", BUGGY, "--build", FIXED)
    before, after = (pytest_on(cache, build, done.stdout) for build in (BUGGY, FIXED))

    assert (done.returncode, done.stderr) == (0, "")
    assert f"failed on {BUGGY}, and passed on {FIXED}" in done.stdout
    assert (before.exit_code, after.exit_code) == (1, 0), before.output + after.output
    assert shown in before.output
    assert "1 failed, 1 passed" in before.output
    assert "2 passed" in after.output


def test_a_report_with_no_script_is_refused(crashgrid, tmp_path):
    (tmp_path / "report.md").write_text(reports.body())

    done = crashgrid("export", tmp_path / "report.md")

    assert (done.returncode, done.stdout) == (1, "")
    assert "no script" in done.stderr
