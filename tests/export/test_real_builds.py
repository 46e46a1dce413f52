"""`crashgrid export`, and its output under real pytest in the sandbox, on each side of a fix."""

import textwrap
import threading

import pytest

from app.libraries.registry import RELEASES
from app.reports.script import Script
from app.settings import Settings
from tests.support import reports
from workers.builds.install import ensure_build
from workers.executor import Executor, Supplies

BUGGY, FIXED = "1.5.1-cpu", "1.8.0-cpu"
SILENT = f"try:\n{textwrap.indent(reports.TOPK, '    ')}except Exception:\n    pass\n"
CAUGHT = "import mxnet as mx\ntry:\n    mx.np.vsplit(mx.np.arange(6), 3)\nexcept ValueError:\n    pass\n```"
REFUSED = (
    "import os\nimport mxnet as mx\nif mx.__version__ < '1.6':\n    os.kill(os.getpid(), 11)\n"
    "mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((2, 3)))\n"
)


def pytest_on(cache, build_id, source):
    """The Outcome of a suite that holds this test, and a harmless one after it."""
    suite = f"{source}\n\ndef test_the_next(): pass\n"
    code = f"import pytest\nwith open('test_it.py', 'w') as f: f.write({suite!r})\nraise SystemExit(int(pytest.main(['-q'])))"
    executor, supplies = Executor(Settings(cache=cache, timeout=90)), Supplies(["pytest"])
    return executor.execute(RELEASES.find(build_id), Script(code), ensure_build, threading.Event(), supplies)[
        0
    ][0]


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


@pytest.mark.long
@pytest.mark.parametrize(
    ("text", "buggy"),
    [
        (f"# A wrong result\n{reports.RELU}, not [nan, 1].", "1.3.0-cpu"),
        (f"# A wrong result\n{reports.RELU}.", "1.3.0-cpu"),
        (reports.WANTED_ERROR, "1.6.0-cpu"),
        (f"{reports.WANTED_ERROR.partition('>>> import mxnet')[0]}{CAUGHT}", "1.6.0-cpu"),
        (f"# A crash\n\n{reports.body(REFUSED, 'Segmentation fault (core dumped)')}", BUGGY),
    ],
    ids=["the right result", "only the wrong result", "a wanted error", "a caught one", "a refusal"],
)
@pytest.mark.thorough
def test_the_test_of_a_result_or_an_error(crashgrid, cache, write, text, buggy):
    done = crashgrid("export", write("report.md", text), "--build", buggy, "--build", FIXED)
    before, after = (pytest_on(cache, build, done.stdout) for build in (buggy, FIXED))
    assert (before.exit_code, after.exit_code) == (1, 0), done.stdout + before.output + after.output


def test_a_report_with_no_script_is_refused(crashgrid, tmp_path):
    (tmp_path / "report.md").write_text(reports.body())

    done = crashgrid("export", tmp_path / "report.md")

    assert (done.returncode, done.stdout) == (1, "")
    assert "no script" in done.stderr
