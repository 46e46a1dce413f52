"""The whole minimiser, on real builds."""

import threading
from pathlib import Path

import pytest

from app.libraries.registry import RELEASES
from app.minimize.edits.tree import count_lines
from app.minimize.result import Ending, NothingToMinimize, Stage
from app.reports.script import Script
from app.verdicts.oracles.output_search import Key
from app.verdicts.oracles.prints import Prints, Result
from workers.builds.install import ensure_build
from workers.minimize import reproduce
from workers.minimize.minimizer import minimize
from workers.sandbox.limits import Limits

pytestmark = pytest.mark.long

BURIED = Path(__file__).with_name("buried.py.txt").read_text()
# The fork server has imported MXNet before the script begins, and a fresh process has not.
# No edit reaches into an f-string.
MXNET_SO_FAR = """f"{__import__('sys').modules.get('mxnet')}" """


@pytest.fixture
def shrink(cache):
    def shrink(code, **options):
        environment = ensure_build(cache, RELEASES.find("1.5.1-cpu"))
        return minimize(environment, Script(code), None, Limits(), **{"budget_seconds": 600} | options)

    return shrink


def test_a_buried_crash_comes_down_to_a_few_lines(shrink):
    progress = []
    result = shrink(BURIED, on_progress=progress.append)
    assert count_lines(result.script.code) <= 12
    assert result.script.code.endswith("waitall()\n")
    assert (result.description, result.outcome.signal) == ("fails with: SIGFPE in LeakyReLU", "SIGFPE")
    assert (result.ending, result.used_fork_server, result.is_confirmed) == (Ending.COMPLETE, True, True)
    assert list(dict.fromkeys(step.stage for step in progress)) == list(Stage)


def test_fresh_processes_take_over_where_the_fork_server_does_not_reproduce(shrink):
    result = shrink(f"a = 1\nassert {MXNET_SO_FAR} != 'None', __import__('mxnet').__name__\n")
    assert (result.used_fork_server, result.is_confirmed, count_lines(result.script.code)) == (False, True, 1)


def test_what_fails_only_on_the_fork_server_is_not_offered(shrink):
    result = shrink(f"import mxnet\nassert {MXNET_SO_FAR} == 'None'\nprint(1)\n")
    assert "import mxnet" in result.script.code
    assert "print" not in result.script.code
    assert (result.used_fork_server, result.is_confirmed) == (False, True)


def test_a_control_build_keeps_an_assert_meaningful(shrink, cache):
    code = "import mxnet\nprint(1)\nassert mxnet.__version__[:3] == '1.6'\n"
    result = shrink(code, control=ensure_build(cache, RELEASES.find("1.6.0-cpu")))
    assert result.script.code == code.replace("print(1)\n", "")


# On 1.3.0, `relu` turns NaN into 0. So the wrong result looks like `cleaned`, and the right one like the input.
LOOKALIKES = """import mxnet as mx
x = mx.nd.array([float('nan'), 1])
cleaned = mx.nd.array([0, 1])
print(x)
print(cleaned)
y = mx.nd.relu(x)
print(y)
"""


@pytest.mark.parametrize("control", ["1.8.0-cpu", None])
@pytest.mark.thorough
def test_an_input_that_looks_like_the_wrong_result_is_no_result(cache, control):
    oracle = Prints((Result(Key((7,), 0), "[0. 1.]"),))
    environment, control = (
        each and ensure_build(cache, RELEASES.find(each)) for each in ("1.3.0-cpu", control)
    )
    result = minimize(environment, Script(LOOKALIKES), oracle, Limits(), budget_seconds=600, control=control)
    assert (result.is_confirmed, result.script.code.count("print"), "relu(" in result.script.code) == (
        True,
        1,
        True,
    )
    assert ("cleaned" in result.script.code, "nan" in result.script.code) == (False, True)
    assert any("No build without the bug was checked" in note for note in result.notes) == (not control)


def test_with_no_time_the_original_is_the_result(shrink):
    result = shrink(BURIED, budget_seconds=0)
    assert (result.script.code, result.ending, result.is_confirmed) == (BURIED, Ending.BUDGET, True)


def test_stopping_gives_the_best_so_far_and_claims_no_proof(shrink):
    stop = threading.Event()
    result = shrink(BURIED, stop=stop, on_progress=lambda progress: progress.lines < 80 and stop.set())
    assert (result.ending, result.is_smaller, result.is_confirmed) == (Ending.STOPPED, True, False)


def test_a_script_that_does_not_fail_is_refused(shrink, monkeypatch):
    monkeypatch.setattr(reproduce, "MAX_RUNS", 2)
    with pytest.raises(NothingToMinimize, match="does not fail on this build: it passed 2 runs"):
        shrink("import mxnet")
    with pytest.raises(NothingToMinimize, match="an API that this build does not have"):
        shrink("import mxnet; mxnet.no_such_thing()")
