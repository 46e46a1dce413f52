"""The conclusion's rules, on matrices given as one letter for each build."""

import random
from dataclasses import replace

import pytest

from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.outcome import Limit
from app.runs.run import Mode, Purpose, Run, State
from app.verdicts.assess import assess, usual_builds
from app.verdicts.conclusions.findings import summarize
from tests.support.outcomes import made_up_outcome

BUILDS = [
    "1.3.0-cpu", "1.5.1-cpu", "1.6.0-cpu", "1.6.0-mkldnn",
    "1.7.0-mkldnn", "1.8.0-cpu", "1.9.1-mkldnn", "2.0.0b1-mkldnn",
]  # fmt: skip
CODE = "```\nimport mxnet as mx\nmx.nd.ones(1).sum()\n```\n"
REPORT = read_report(Issue("", CODE + "ValueError: the reported one"))
KEY = REPORT.likeliest.script.hash


def raised(error):
    return made_up_outcome(
        f'Traceback (most recent call last):\n  File "script.py", line 2\n{error}', 1, imported=True
    )


OUTCOMES = {
    "r": raised("ValueError: the reported one"),
    "p": made_up_outcome(exit_code=0, imported=True, finished=True),
    "o": raised("KeyError: 'another'"),
    "i": raised("AttributeError: module 'mxnet' has no attribute 'np'"),
    "t": made_up_outcome(limit=Limit.TIME, imported=True, seconds=60),
    "s": made_up_outcome(signal="SIGSEGV", imported=True),
    "e": made_up_outcome(error="the sandbox did not start"),
}


def always(letters):
    return lambda script, build: OUTCOMES[letters[BUILDS.index(build)]]


@pytest.mark.parametrize(
    ("letters", "status", "says"),
    [
        ("rrpppppp", "fixed", "Fixed between 1.5.1 and 1.6.0. It passes on 1.8.0-cpu."),
        ("rrrrpppi", "fixed", "2.0.0b1-mkldnn could not judge it (incompatible)"),
        (
            "rrooppp" + "p",
            "fixed",
            "Fixed between 1.6.0 and 1.8.0. It passes on 1.8.0-cpu. After 1.5.1, it failed in another way",
        ),
        ("ppprpppp", "fixed", "MKLDNN only"),
        ("iipppppr", "still_broken", "Regressed in 2.0.0b1"),
        ("ppppppri", "still_broken", "Regressed between 1.7.0 and 1.9.1"),
        (
            "rrrrrrre",
            "still_broken",
            "Still broken on 1.9.1-mkldnn, and as far back as 1.3.0. 2.0.0b1-mkldnn could not",
        ),
        ("rrrpirii", "still_broken", "CPU only"),
        ("rrrriiii", "still_broken", "Still broken on 1.6.0"),
        ("rrrpprpp", "still_broken", "Still broken on 1.8.0-cpu"),
        ("rprrrrro", "changed", "2.0.0b1-mkldnn fails with `KeyError: 'another'`"),
        ("rrrrpppe", "blocked", "2.0.0b1-mkldnn has given no answer (error)"),
        ("rrppppps", "changed", "2.0.0b1-mkldnn dies of SIGSEGV"),
        ("rrpspppp", "fixed", "It fails in another way on 1.6.0-mkldnn"),
        ("rrrrpppt", "changed", "times out"),
        ("rrrrrrpp", "fixed", "Fixed between 1.8.0 and 1.9.1. It passes on 2.0.0b1-mkldnn."),
        ("rrrrripp", "likely_fixed", "CPU was last judged on 1.6.0, where it still failed"),
        ("rrrrprpp", "likely_fixed", "CPU was last judged on 1.8.0, where it still failed"),
        ("rrrrrttt", "still_broken", "could not judge it (timed out)"),
        ("pppppppi", "not_reproduced", "Not reproduced on 7 builds from 1.3.0 to 1.9.1."),
        ("ooooooop", "not_reproduced", "fails in another way on 7 builds from 1.3.0 to 1.9.1"),
        (
            "oooooooo",
            "blocked",
            "never failed as reported. 2.0.0b1-mkldnn: It failed in another way: KeyError",
        ),
        ("iiiiiiii", "blocked", "has no attribute 'np'"),
        ("eeeeeeee", "blocked", "could not complete the run: the sandbox did not start"),
    ],
)
def test_matrix(settle, letters, status, says):
    conclusion = settle(REPORT, BUILDS, always(letters))[0].conclusion
    assert conclusion.status == status
    assert says in summarize(conclusion)


@pytest.mark.parametrize("worst", ["o", "t"])
def test_within_one_version_the_worst_cell_counts(settle, worst):
    outcomes = {"1.5.1-cpu": "r", "1.5.1-mkldnn": "r", "1.6.0-cpu": "p", "1.6.0-mkldnn": worst}
    found, _ = settle(REPORT, outcomes, lambda _, build: OUTCOMES[outcomes[build]])
    assert found.conclusion.status == "changed"


def test_a_fix_older_than_the_report_is_questioned(settle):
    found, _ = settle(
        read_report(Issue("On mxnet 1.9.1", CODE + "ValueError: the reported one")),
        BUILDS,
        always("rrpppppp"),
    )
    assert found.conclusion.status == "likely_fixed"
    assert "reported on 1.9.1, which is not older than 1.6.0" in summarize(found.conclusion)


@pytest.mark.parametrize(
    ("issue", "builds", "status"),
    [
        (Issue("", "Segmentation fault"), BUILDS, "no_script"),
        (Issue("Docs have a typo", "See the title."), BUILDS, "not_a_crash"),
        (Issue("[Feature request] sums", CODE), BUILDS, "not_a_crash"),
        (Issue("Sum of ones", CODE), BUILDS, "blocked"),
        (Issue(body="import mxnet", is_script=True), BUILDS, "not_a_crash"),
        (Issue("", CODE + "Segmentation fault"), [], "not_run"),
    ],
)
def test_without_a_reproduction(settle, issue, builds, status):
    assert settle(read_report(issue), builds, always("p" * 8))[0].conclusion.status == status


def done(build, letter, count=1):
    return [Run(KEY, build, state=State.DONE, observation=observe(OUTCOMES[letter]))] * count


def test_no_fix_is_announced_before_its_repeats():
    found = assess(REPORT, [], done("1.5.1-cpu", "r") + done("1.8.0-cpu", "p"))
    assert found.conclusion.status == "pending"
    assert [run.build_id for run in found.wanted_runs if run.purpose is Purpose.REPEAT] == ["1.5.1-cpu"] * 2


def test_cancelled_repeats_leave_no_fix():
    cancelled = [
        Run(KEY, build, Purpose.CONFIRM, state=State.CANCELLED) for build in ["1.5.1-cpu", "1.8.0-cpu"] * 60
    ]
    conclusion = assess(REPORT, [], done("1.5.1-cpu", "r") + done("1.8.0-cpu", "p") + cancelled).conclusion
    assert conclusion.status == "blocked"
    assert "the repeats that would confirm a fix were cancelled" in summarize(conclusion)


def test_only_runs_that_could_change_the_answer_hold_it_back():
    broken = done("1.8.0-cpu", "r")
    assert assess(REPORT, [], [*broken, Run(KEY, "1.5.1-cpu")]).conclusion.status == "still_broken"
    assert assess(REPORT, [], [*broken, Run(KEY, "1.9.1-mkldnn")]).conclusion.status == "pending"
    waiting = Run(KEY, "1.9.1-gpu", state=State.WAITING, note="No GPU worker is connected.")
    assert assess(REPORT, [], [*broken, waiting]).conclusion.status == "still_broken"


def test_one_reproduction_outweighs_any_number_of_passes():
    found = assess(
        REPORT, [], done("1.8.0-cpu", "p", 30) + done("1.8.0-cpu", "r") + done("1.8.0-cpu", "p", 30)
    )
    assert (found.cells[0].verdict, found.conclusion.flaky) == ("reproduced", True)
    assert "1 of 61" in summarize(found.conclusion)


def test_a_failure_that_only_naive_engine_shows_is_repeated_with_it(settle):
    def execute(script, build):
        return OUTCOMES["r" if script.env and build == "1.3.0-cpu" else "p"]

    found, _ = settle(REPORT, ["1.3.0-cpu", "1.5.1-cpu"], execute)
    assert (found.cells[0].reproductions, found.cells[0].runs, found.conclusion.status) == (3, 3, "fixed")


@pytest.mark.parametrize(("letter", "verdict"), [("e", "error"), ("t", "timed_out")])
def test_a_pass_whose_check_failed_is_no_pass_until_a_rerun_is_checked(settle, letter, verdict):
    def execute(script, build):
        return OUTCOMES["r" if build == "1.1.0-cpu" else letter if script.env else "p"]

    found, runs = settle(REPORT, ["1.1.0-cpu", "1.3.0-cpu"], execute)
    assert (found.cells[1].verdict, found.conclusion.status) == (verdict, "still_broken")
    runs += done("1.3.0-cpu", "p")
    [check] = assess(REPORT, [], runs).wanted_runs
    runs.append(replace(check, state=State.DONE, observation=observe(OUTCOMES["p"])))
    assert assess(REPORT, [], runs).cells[1].settled == "passed"


@pytest.mark.parametrize(("seconds", "verdict"), [(2, "timed_out"), (40, "passed")])
def test_a_timeout_after_a_pass_counts_unless_that_pass_was_slow_too(seconds, verdict):
    passed = Run(
        KEY, "1.8.0-cpu", state=State.DONE, observation=observe(replace(OUTCOMES["p"], seconds=seconds))
    )
    assert assess(REPORT, [], [passed, *done("1.8.0-cpu", "t")]).cells[0].verdict == verdict


def test_a_diagnostic_run_never_changes_a_cell():
    diagnostic = Run(KEY, "1.8.0-cpu", Purpose.DIAGNOSE, Mode.SYNCHRONOUS, State.DONE, observe(OUTCOMES["r"]))
    assert assess(REPORT, [], [*done("1.8.0-cpu", "p"), diagnostic]).cells[0].verdict == "passed"


def test_the_rarer_a_crash_the_more_passes_its_fix_needs(settle):
    def passes_needed(period):
        count = iter(range(1000))

        def execute(script, build):
            return OUTCOMES["r" if build == "1.5.1-cpu" and next(count) % period == 0 else "p"]

        return settle(REPORT, ["1.5.1-cpu", "1.6.0-cpu"], execute)[0]

    steady, half, rare, rarest = map(passes_needed, (1, 2, 6, 500))
    assert steady.cells[1].passes < half.cells[1].passes < rare.cells[1].passes
    assert [found.conclusion.status for found in (steady, half, rare, rarest)] == ["fixed"] * 3 + [
        "likely_fixed"
    ]
    assert "could be luck" in summarize(rarest.conclusion)


def test_a_fix_on_thin_evidence_says_so():
    found = assess(
        REPORT, [], done("1.5.1-cpu", "r", 3) + done("1.8.0-cpu", "p", 3) + done("1.8.0-cpu", "e", 2)
    )
    assert found.conclusion.status == "likely_fixed"
    assert "so few passes (3) could be luck" in summarize(found.conclusion)


@pytest.mark.long
@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_an_unfixed_flaky_crash_is_hardly_ever_called_fixed(settle, rate):
    dice = random.Random(rate)

    def execute(script, build):
        return OUTCOMES["r" if dice.random() < rate else "p"]

    statuses = [settle(REPORT, usual_builds(REPORT), execute)[0].conclusion.status for _ in range(100)]
    assert statuses.count("fixed") <= 1


def test_an_edge_is_narrowed_to_neighbouring_releases(settle):
    def execute(script, build):
        return OUTCOMES["r" if build < "1.4.2" else "p"]

    found, runs = settle(REPORT, ["1.0.0-cpu", "1.8.0-cpu"], execute, narrow=True)
    assert summarize(found.conclusion).startswith("Fixed between 1.4.1 and 1.5.0")
    assert len({run.build_id for run in runs}) <= 6  # of the eleven in that range


def test_the_reporters_release_is_run_first_unless_builds_are_configured():
    report = replace(REPORT, version="1.4.1")
    assert assess(report, usual_builds(report), []).wanted_runs[0].build_id.startswith("1.4.1-")
    assert usual_builds(report, ["1.8.0-cpu"]) == ["1.8.0-cpu"]


HANGS = read_report(Issue("It hangs", CODE))
ASLEEP = made_up_outcome(limit=Limit.TIME, imported=True, seconds=20, silent_seconds=19, idle_seconds=18)
BUSY = replace(ASLEEP, idle_seconds=0)


@pytest.mark.parametrize(
    ("outcomes", "verdict", "runs"),
    [
        ([ASLEEP, ASLEEP], "reproduced", 2),
        ([replace(ASLEEP, starved_seconds=8)] * 2, "reproduced", 2),
        ([BUSY, BUSY], "reproduced", 2),
        ([replace(BUSY, starved_seconds=8)] * 3, "timed_out", 3),
        ([ASLEEP, *[OUTCOMES["p"]] * 4], "timed_out", 5),
    ],
    ids=["asleep", "asleep after a slow start", "spinning", "starved", "once"],
)
def test_a_hang_has_to_show_twice_with_enough_cpu(settle, outcomes, verdict, runs):
    remaining = iter(outcomes)
    found, made = settle(HANGS, ["1.8.0-cpu"], lambda script, build: next(remaining))
    assert (found.cells[0].verdict, len(made)) == (verdict, runs)


def test_a_script_that_is_slow_where_it_passes_did_not_hang_where_it_is_slower(settle):
    slow = replace(OUTCOMES["p"], seconds=15)
    found, _ = settle(HANGS, ["1.5.1-cpu", "1.8.0-cpu"], lambda _, build: BUSY if build < "1.6" else slow)
    assert [cell.verdict for cell in found.cells] == ["timed_out", "passed"]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("It crashes.", "fixed"),
        ("It loses precision.", "likely_fixed"),
        ("It crashes on mxnet 1.8.0.", "likely_fixed"),
    ],
)
def test_a_report_that_names_no_failure_is_fixed_only_if_it_is_about_the_crash(settle, words, status):
    report = read_report(Issue("A report", f"{words}\n```\nimport mxnet as mx\nprint(mx.nd.ones(1))\n```"))
    found, _ = settle(
        report, ["1.5.1-cpu", "1.8.0-cpu"], lambda _, build: OUTCOMES["s" if build < "1.6" else "p"]
    )
    assert found.conclusion.status == status


def test_the_build_that_would_settle_a_fix_is_run(settle):
    builds = ["1.5.1-cpu", "1.6.0-mkldnn", "1.9.1-mkldnn"]
    found, _ = settle(REPORT, builds, lambda _, build: OUTCOMES["r" if build < "1.6" else "p"], narrow=True)
    assert summarize(found.conclusion).startswith("Fixed between 1.5.1 and 1.6.0")


@pytest.mark.parametrize(("old", "new"), ["rp", "pr"])
def test_an_outcome_of_an_older_harness_is_run_again_and_superseded(old, new):
    runs = [Run(KEY, "1.8.0-cpu", state=State.DONE, observation=observe(replace(OUTCOMES[old], harness=1)))]
    assert (len(assess(REPORT, [], runs).wanted_runs), assess(REPORT, [], runs).conclusion.status) == (
        1,
        "pending",
    )
    [cell] = assess(REPORT, [], runs + done("1.8.0-cpu", new)).cells
    assert (cell.verdict[0], cell.runs) == (new, 1)
