"""A script that compiles is compared with its control run, and the first stage that shows its defect is named."""

import itertools
from dataclasses import replace

import pytest

from app.errors import InputError
from app.export.pytest_file import write_regression_test
from app.libraries.pytorch import PYTORCH
from app.libraries.registry import RELEASES
from app.minimize.defect import defect_on
from app.reports.kind import ReportKind
from app.runs.compiled_calls import CompiledCall, Difference, Value
from app.runs.observation import observe
from app.runs.outcome import Limit
from app.runs.run import Mode, Purpose, Run, State, script_for_mode
from app.verdicts.assess import assess
from app.verdicts.comparison import compare_builds
from app.verdicts.conclusions.findings import summarize
from app.verdicts.oracles.prints import Prints
from tests.support.compiling import (
    BUILDS,
    CODE,
    ERROR,
    NEW,
    OLD,
    RIGHT,
    WRONG,
    body,
    by_build,
    raises,
    returns,
)
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import read

CHECKED = f"{CODE}assert torch.compile(torch.cumsum)(x, 0)[1] == 2\n"
ON_GPU = CHECKED.replace("ones(2)", "ones(2, device='cuda')")
NOT_CLOSE = "AssertionError: Tensor-likes are not close!"
FAILS_ITS_CHECK = replace(raises(NOT_CLOSE, "script.py"), calls=WRONG.calls)


def printing(outcome, text):
    return replace(outcome, output=text, printed=(((3,), f"{text}\n"),))


@pytest.fixture
def judged(settle):
    def judged(execute, text=None, title="A wrong result", builds=BUILDS, narrow=False):
        return settle(read(text or body(), title=title), builds, execute, narrow)[0]

    return judged


def results(assessment):
    return assessment.conclusion.status, *(cell.verdict for cell in assessment.cells)


@pytest.mark.parametrize(
    ("eager", "compiled", "differs"),
    [
        ((1.0, 2.0), (1.00001, 2.0), False),
        ((0.0, 900.0, 1000.0), (0.001, 900.0, 1000.0), False),
        ((1e10, 1.0, 2.0), (1e10, 1.0, 3.0), True),
        (("nan", 1.0), ("nan", 1.0), False),
        (("inf",), (3e38,), True),
        ((2**60,), (2**60 + 1,), True),
    ],
)
def test_numbers_agree_within_their_tolerance(eager, compiled, differs):
    one, other = (returns(*numbers).calls[0] for numbers in (compiled, eager))
    assert bool(one.difference_from(other)) == differs


def test_a_large_array_shows_the_part_that_differs():
    one, other = (
        CompiledCall((3,), values=(Value("it", "int8", (0.0,) * 9 + (last,), is_summary=True),))
        for last in (1.0, 2.0)
    )
    assert (
        one.difference_from(other).eager
        == "it: int8\npart 2 of 2: first 0, least 0, greatest 0, mean 0, checksum 2"
    )


@pytest.mark.parametrize(
    ("backend", "stage"),
    [
        ("eager", "dynamo"),
        ("aot_eager", "aot_autograd"),
        ("aot_eager_decomp_partition", "decompositions"),
        ("inductor", "inductor"),
    ],
)
def test_a_difference_is_a_defect_of_its_first_stage(judged, backend, stage):
    found = judged(by_build((RIGHT, WRONG), first_bad=backend))
    assert (results(found), found.stage) == (("fixed", "reproduced", "passed"), stage)
    assert f"`{stage}`" in summarize(found.conclusion)
    form = "the result: float32 of shape [2]"
    assert found.cells[0].judgement.difference == Difference(3, f"{form}\n1, 7", f"{form}\n1, 2")


def test_an_error_that_compiled_code_has_lost_is_gone_when_both_sides_raise(judged):
    wrapped = raises("TorchRuntimeError: Dynamo failed to run a node")
    caught = [
        replace(raises(), exit_code=0, finished=True, calls=each.calls) for each in (raises(), RIGHT, wrapped)
    ]
    found = judged(by_build(caught[:2], caught[::2]), body(pasted=ERROR))
    assert results(found) == ("fixed", "reproduced", "passed")


def test_a_failure_that_needs_no_compiling_says_so(judged):
    found = judged(by_build((raises(), raises())), body(pasted=ERROR))
    assert (found.conclusion.status, found.stage) == ("fixed", "eager")
    assert "It shows with no compiling" in summarize(found.conclusion)


@pytest.mark.parametrize(
    "code",
    [f"{CODE}torch._dynamo.optimize()(abs)(x)\n", "import torch\n# torch.compile(f)\ntorch.ones(2).sum()\n"],
)
def test_no_stage_is_named_if_the_control_may_not_turn_compiling_off(judged, code):
    found = judged(by_build((raises(), raises())), body(code, ERROR))
    assert (found.conclusion.status, found.stage) == ("fixed", None)


@pytest.mark.parametrize(
    "outcome",
    [
        made_up_outcome(limit=Limit.TIME, imported=True),
        made_up_outcome(lacks="its wheel, which has vanished"),
    ],
)
def test_no_stage_is_named_past_one_that_gave_no_answer(judged, outcome):
    def execute(script, build_id):
        is_unanswered = script.env.get("HARNESS_COMPILE") == "aot_eager"
        return outcome if is_unanswered else by_build((RIGHT, WRONG))(script, build_id)

    assert judged(execute).stage is None


@pytest.mark.parametrize(
    "new",
    [
        (RIGHT, returns(1.0, 2.0, was_compiled=False)),
        (RIGHT, replace(RIGHT, calls=())),
        (raises(), raises()),
        (RIGHT, raises()),
        (RIGHT, replace(raises(), calls=RIGHT.calls)),
        (RIGHT, made_up_outcome(signal="SIGSEGV", imported=True, library="pytorch", calls=RIGHT.calls)),
        (made_up_outcome(error="the sandbox did not start"), RIGHT),
    ],
    ids=[
        "not compiled",
        "not reached",
        "both refuse",
        "a new error",
        "a later error",
        "a signal",
        "no control",
    ],
)
def test_these_show_no_fix(judged, new):
    status, old, verdict = results(judged(by_build((RIGHT, WRONG), new)))
    assert old == "reproduced"
    assert not status.is_gone
    assert verdict != "passed"


def test_one_difference_outweighs_later_agreement(judged):
    outcomes = itertools.chain([WRONG, WRONG], itertools.repeat(RIGHT))
    cell = judged(by_build((RIGHT, lambda: next(outcomes)))).cells[0]
    assert (cell.verdict, cell.is_flaky) == ("reproduced", True)


@pytest.mark.parametrize(("new", "status"), [(RIGHT, "blocked"), (raises(), "still_broken")])
def test_an_error_of_an_old_compiler_shows_no_fix_of_a_possible_wrong_result(settle, new, status):
    report = replace(read(body()), is_surely_wrong_result=False)
    assert settle(report, BUILDS, by_build((RIGHT, raises()), (RIGHT, new)))[0].conclusion.status == status


def test_an_error_that_only_compiled_code_raises_is_a_defect(settle):
    report = replace(read(body()), is_surely_wrong_result=False, may_be_wrong_result=False)
    found = settle(report, BUILDS, by_build((RIGHT, raises())))[0]
    assert results(found) == ("fixed", "reproduced", "passed")
    assert defect_on(found.cells[0].build, found.without_controls()).headline == ERROR
    assert "the running total" in write_regression_test(found, PYTORCH, "It crashes")


def test_the_summary_says_that_no_difference_was_found_only_if_it_compiled(judged):
    for outcome, is_said in (RIGHT, True), (returns(1.0, 2.0, was_compiled=False), False):
        found = judged(by_build((RIGHT, outcome)), builds=[OLD])
        assert ("no difference" in summarize(found.conclusion)) == is_said


def test_what_varies_between_control_runs_is_no_defect(judged):
    clock = itertools.count(1000.0, 0.001)
    execute = by_build((lambda: returns(next(clock), form="float"), returns(2000.0, form="float")))
    assert results(judged(execute, builds=[OLD])) == ("blocked", "undecided")


def test_a_failed_check_keeps_deciding_and_shows_the_two_sides(judged):
    still_fails = replace(FAILS_ITS_CHECK, calls=RIGHT.calls)
    found = judged(by_build((RIGHT, FAILS_ITS_CHECK), (RIGHT, still_fails)), body(CHECKED))
    assert results(found) == ("still_broken", "reproduced", "reproduced")
    found = judged(by_build((RIGHT, FAILS_ITS_CHECK)), body(CHECKED))
    assert (results(found), found.stage) == (("fixed", "reproduced", "passed"), "inductor")
    assert found.cells[0].judgement.difference.line == 3


def test_the_reported_output_outweighs_another_difference_that_is_gone(judged):
    right, wrong = printing(RIGHT, "items kept: 2 of 2"), "items kept: 0 of 2 after 17 calls"
    execute = by_build((right, printing(WRONG, wrong)), (right, printing(RIGHT, wrong)))
    assert results(judged(execute, body(pasted=wrong))) == ("still_broken", "reproduced", "reproduced")


def test_an_error_that_became_a_wrong_result_is_not_green(judged):
    found = judged(by_build((RIGHT, raises()), (RIGHT, WRONG)), body(pasted=ERROR))
    assert results(found) == ("likely_fixed", "reproduced", "undecided")
    assert f"compiled and eager code differ on {NEW}" in summarize(found.conclusion)


def test_other_numbers_do_not_reproduce_a_reported_error(judged):
    text = f"```python\n{CODE}```\n```\n{ERROR}\n```\n"
    assert results(judged(by_build((RIGHT, WRONG)), text, "It crashes", [OLD])) == ("blocked", "undecided")
    assert results(judged(by_build((raises(), RIGHT)), text, "It crashes", [OLD])) == (
        "still_broken",
        "reproduced",
    )


def test_a_script_that_was_moved_to_the_cpu_must_fail_as_reported_and_differ(judged):
    def status(eager, compiled):
        return judged(by_build((eager, compiled)), body(ON_GPU, NOT_CLOSE), builds=[OLD]).conclusion.status

    assert status(RIGHT, FAILS_ITS_CHECK) == "still_broken"
    assert status(RIGHT, WRONG) == status(FAILS_ITS_CHECK, FAILS_ITS_CHECK) == "blocked"


def test_narrowing_compares_each_release_that_it_adds(judged):
    pasted = "tensor([1.2500, 7.7500, 3.1250])"
    right = printing(RIGHT, "tensor([1.2500, 2.0000, 3.1250])")
    found = judged(
        by_build((right, printing(WRONG, pasted)), (right, right)), body(pasted=pasted), narrow=True
    )
    assert found.conclusion.status == "fixed"
    assert [(cell.build.version, cell.verdict) for cell in found.cells[-2:]] == [
        ("2.13.0", "reproduced"),
        ("2.14.1", "passed"),
    ]
    # The report's own output shows it too, so the minimiser and the exported test can look for that.
    assert isinstance(defect_on(found.cells[0].build, found.without_controls()), Prints)
    assert "7.7500" in write_regression_test(found, PYTORCH, "A wrong result")


def test_no_test_is_exported_that_could_not_fail(judged):
    with pytest.raises(InputError, match="make the script assert"):
        write_regression_test(judged(by_build((RIGHT, WRONG))), PYTORCH, "A wrong result")


@pytest.mark.parametrize("state", [State.CANCELLED, State.WAITING])
def test_nothing_is_concluded_without_the_control_runs(settle, state):
    report = read(body(pasted=ERROR))
    runs = settle(report, BUILDS, by_build((RIGHT, raises())))[1]
    runs = [replace(run, state=state, observation=None) if run.mode is Mode.CONTROL else run for run in runs]
    assert assess(report, BUILDS, runs).conclusion.status == "blocked"


def test_a_rerun_repeats_both_sides(settle):
    report = read(body())
    runs = settle(report, BUILDS, by_build((RIGHT, WRONG)))[1]
    rerun = next(run for run in runs if (run.build_id, run.purpose) == (NEW, Purpose.CELL))
    wanted = assess(report, BUILDS, [*runs, rerun]).wanted_runs
    assert wanted == [
        Run(rerun.script_hash, NEW, Purpose.CONTROL, mode) for mode in (Mode.CONTROL, Mode.COMPARED)
    ]


@pytest.mark.parametrize(
    ("old", "new", "effect"),
    [(WRONG, RIGHT, "fixed"), (RIGHT, WRONG, "broke"), (WRONG, WRONG, "still fails")],
)
def test_two_builds_are_compared_by_their_control_runs(old, new, effect):
    report, runs, execute = read(body()), [], by_build((RIGHT, old), (RIGHT, new))
    script = report.candidates[0].script
    while True:
        comparison, wanted = compare_builds(report, *map(RELEASES.find, BUILDS), runs, RELEASES, 3)
        if not wanted:
            break
        for run in wanted:
            outcome = execute(script_for_mode(script, PYTORCH, run.mode), run.build_id)
            runs.append(replace(run, state=State.DONE, observation=observe(outcome, script.code)))
    assert comparison.effect == effect


@pytest.mark.parametrize("has_avx512", [True, False])
def test_a_defect_that_avx512_hides_is_tried_under_avx2(judged, has_avx512):
    def execute(script, build_id):
        is_lowered = script.env.get("ATEN_CPU_CAPABILITY") == "avx2"
        return replace(raises() if is_lowered else RIGHT, has_avx512=has_avx512)

    found = judged(execute, body("import torch\ntorch.ones(2).cumsum(0)\n", ERROR), "It crashes", [OLD])
    assert (found.conclusion.status == "still_broken") == has_avx512
    assert ("AVX2" in summarize(found.conclusion)) == has_avx512


def test_a_flaky_defect_is_not_blamed_on_the_instruction_set(judged):
    outcomes = itertools.chain([RIGHT, raises(), RIGHT], itertools.repeat(raises()))
    text = body("import torch\ntorch.ones(2).cumsum(0)\n", ERROR)
    found = judged(lambda *_: replace(next(outcomes), has_avx512=True), text, "It crashes", [OLD])
    assert (found.conclusion.flaky, "AVX2" in summarize(found.conclusion)) == (True, False)


def test_a_report_that_is_set_aside_has_no_stage(settle):
    pasted = "tensor([1.2500, 7.7500, 3.1250])"
    report = replace(read(body(pasted=pasted)), kind=ReportKind.PERFORMANCE)
    found = settle(report, [OLD], by_build((printing(RIGHT, pasted),) * 2))[0]
    assert (results(found), found.stage) == (("not_a_crash", "reproduced"), None)


def test_zeros_in_place_of_small_numbers_show_no_fix(judged):
    small = returns(5e-6, 9e-6)
    found = judged(by_build((small, returns("nan", "nan")), (small, returns(0.0, 0.0))))
    assert results(found)[1:] == ("reproduced", "undecided")
    assert found.conclusion.status != "fixed"
