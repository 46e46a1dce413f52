"""What a comparison of two builds concludes, with dice in place of the builds."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from app.builds.catalogue import Catalogue
from app.libraries.registry import RELEASES
from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.outcome import Limit
from app.runs.run import Mode, State
from app.verdicts.comparison import compare_builds
from tests.support.outcomes import made_up_outcome
from tests.support.reports import NEEDS_GPU, POOLING_ERROR, TOPK, TOPK_ERROR, issue
from tests.support.scripted import BUILDS, A, by_operator, code, read

OLD, NEW = RELEASES.find("1.5.1-cpu"), RELEASES.find("1.6.0-cpu")
REPORT = read_report(issue(1, TOPK))
OUTCOMES = {
    "pass": made_up_outcome("", 0, imported=True, finished=True),
    "bug": made_up_outcome(TOPK_ERROR, 1, imported=True),
    "other": made_up_outcome(POOLING_ERROR, 1, imported=True),
    "no API": made_up_outcome(
        "Traceback (most recent call last):\n  File \"script.py\", line 3, in <module>\n    y = mx.nd.topk(x, k=2)\nAttributeError: module 'mxnet.ndarray' has no attribute 'topk'",
        1,
        imported=True,
    ),
    "no module": made_up_outcome("ModuleNotFoundError: No module named 'graphviz'", 1, imported=True),
    **{
        text: made_up_outcome(text, 0, imported=True, finished=True, printed=(((2,), text),))
        for text in ("3.0", "4.0", "7.0")
    },
    "signal": made_up_outcome(signal="SIGSEGV", imported=True),
    "slow": made_up_outcome(limit=Limit.TIME, imported=True, seconds=60),
    "memory": made_up_outcome(limit=Limit.MEMORY, imported=True),
    "our fault": made_up_outcome(error="the sandbox did not start"),
}
SEEN = {name: observe(outcome) for name, outcome in OUTCOMES.items()}


def compare(ending_on, old=OLD, new=NEW, report=REPORT, key=lambda run: run.build_id, repeats=10):
    runs, catalogue = [], Catalogue({*RELEASES.builds.values(), old, new})
    while True:
        comparison, wanted = compare_builds(report, old, new, runs, catalogue, repeats)
        if not wanted:
            return comparison
        runs += [replace(run, state=State.DONE, observation=SEEN[ending_on(key(run))]) for run in wanted]


@pytest.mark.parametrize(
    ("before", "after", "effect"),
    [
        *(
            ("pass", after, "broke")
            for after in ("bug", "other", "no API", "signal", "slow", "memory", "no module")
        ),
        *((before, "signal", "broke") for before in ("bug", "other", "no API", "slow")),
        ("bug", "pass", "fixed"),
        ("other", "pass", "changed"),
        ("signal", "other", "still fails"),
        ("signal", "signal", "still fails"),
        ("pass", "pass", "still passes"),
        ("no API", "pass", "cannot be compared"),
        ("bug", "no API", "cannot be compared"),
        ("pass", "our fault", "cannot be compared"),
        ("our fault", "signal", "cannot be compared"),
    ],
)
def test_the_effect(before, after, effect):
    assert compare({OLD.id: before, NEW.id: after}.get).effect == effect


@pytest.mark.parametrize("ending", ["bug", "signal"])
@pytest.mark.parametrize("rate", [0.2, 0.5])
def test_a_crash_that_is_equally_flaky_on_both_is_rarely_blamed(ending, rate):
    dice, usual = random.Random(1), "pass" if ending == "bug" else "other"
    effects = Counter(
        compare(lambda build: ending if dice.random() < rate else usual).effect for _ in range(100)
    )
    assert effects["broke"] + effects["fixed"] <= 1


def test_a_new_crash_in_half_of_the_runs_is_blamed_once_it_is_seen():
    dice = random.Random(2)
    results = [
        compare(lambda build: "bug" if build == NEW.id and dice.random() < 0.5 else "pass") for _ in range(40)
    ]
    effects = Counter(result.effect for result in results if result.after == "reproduced")
    assert effects["broke"] >= 0.9 * effects.total() > 0


@pytest.mark.parametrize("builds", [(OLD, NEW), (NEW, OLD)])
def test_a_script_that_was_moved_to_the_cpu_is_never_fixed(builds):
    report = read_report(issue(1, NEEDS_GPU))
    comparison = compare({builds[0].id: "bug", builds[1].id: "pass"}.get, *builds, report)
    assert (comparison.before, comparison.after, comparison.effect) == ("reproduced", "passed", "changed")


def test_a_right_result_that_becomes_an_unknown_one_broke():
    text = "```python\nimport mxnet as mx\nprint(mx.nd.ones(3).sum().asscalar())\n```\nOutput:\n```\n7.0\n```\nExpected:\n```\n3.0\n```"
    report = read_report(issue(1, title="sum gives the wrong result", body=text))
    assert compare({OLD.id: "3.0", NEW.id: "4.0"}.get, report=report).effect == "broke"
    assert compare({OLD.id: "4.0", NEW.id: "4.0"}.get, report=report).effect == "cannot be compared"


SUM = "```python\nimport mxnet as mx\nprint(mx.nd.ones(3).sum().asscalar())\n```"
NO_RIGHT_RESULT = [
    f"{SUM}\nOutput:\n```\n7.0\n```",
    f"With MXNet 1.3.0:\n{SUM}\n```\n7.0\n```",
    f"With MXNet 1.5.1:\n{SUM}\nIt prints 7.0, which is wrong.",
]


@pytest.mark.parametrize("text", NO_RIGHT_RESULT)
@pytest.mark.parametrize("builds", [(OLD, NEW), (NEW, OLD)], ids=["newer", "older"])
@pytest.mark.parametrize(
    ("before", "after", "effect"),
    [
        *(("3.0", after, "broke") for after in ("7.0", "other", "signal", "slow")),
        ("3.0", "3.0", "cannot be compared"),
        ("3.0", "4.0", "cannot be compared"),
        ("7.0", "3.0", "changed"),
        ("7.0", "7.0", "still fails"),
    ],
)
def test_a_wrong_result_is_gated_without_the_right_one(text, builds, before, after, effect):
    report = read_report(issue(1, title="sum gives the wrong result", body=text))
    comparison = compare({builds[0].id: before, builds[1].id: after}.get, *builds, report)
    assert comparison.effect == effect
    assert before != "3.0" or comparison.before == "undecided"


@pytest.mark.parametrize("version", ["1.3.0-cpu", "1.5.1-cpu", "1.6.0-cpu"])
def test_an_own_build_of_any_version_can_fix_and_break(version):
    own = replace(RELEASES.find(version), name="mine")
    report = read_report(issue(1, body=f"MXNet 1.5.1\n```\n{TOPK}\n```\n```\n{TOPK_ERROR}\n```"))
    assert compare({OLD.id: "bug", own.id: "pass"}.get, OLD, own, report).effect == "fixed"
    assert compare({OLD.id: "pass", own.id: "bug"}.get, OLD, own, report).effect == "broke"


@pytest.mark.parametrize("new", [NEW, replace(OLD, name="mine")], ids=["a release", "an own build"])
@pytest.mark.parametrize("word", ["topk", "sum"])
def test_a_fix_of_one_claim_of_two_is_no_fix(new, word):
    second = "import mxnet as mx\nmx.nd.ones(3).sum().asnumpy()"
    text = f"```\n{TOPK}\n```\n```\n{TOPK_ERROR}\n```\nThis also crashes:\n```\n{second}\n```"
    report = read_report(issue(1, body=text))
    fixed = {each.script.hash for each in report.candidates if word in each.script.code}

    def ending_of(run):
        return "pass" if run.build_id == new.id and run.script_hash in fixed else "bug"

    assert compare(ending_of, OLD, new, report, key=lambda run: run).effect in ("changed", "still fails")


def test_a_pass_before_the_reported_version_is_no_fix():
    report = read_report(issue(1, body=f"MXNet 1.9.1\n```\n{TOPK}\n```\n```\n{TOPK_ERROR}\n```"))
    assert compare({OLD.id: "bug", NEW.id: "pass"}.get, report=report).effect == "changed"


def test_a_reason_that_both_builds_share_is_given_once():
    reason = compare(lambda build: "bug").reason
    assert reason.startswith("On both builds: It failed as reported")
    assert reason.count("It failed") == 1


def test_another_backend_shows_no_fix_and_is_named_as_a_cause_of_a_break():
    new = RELEASES.find("1.6.0-mkldnn")
    passing = compare({OLD.id: "bug", new.id: "pass"}.get, new=new)
    assert (passing.effect, "another backend" in passing.reason) == ("changed", True)
    failing = compare({OLD.id: "pass", new.id: "bug"}.get, new=new)
    assert (failing.effect, "different backends" in failing.reason) == ("broke", True)
    assert "backend" not in compare({OLD.id: "pass", NEW.id: "bug"}.get).reason


def test_a_break_in_another_script_than_the_matrix_shows_is_named():
    second = "import mxnet as mx\nmx.nd.ones(3).sum().asnumpy()"
    text = f"```\n{TOPK}\n```\n```\n{TOPK_ERROR}\n```\nThis also crashes:\n```\n{second}\n```"
    report = read_report(issue(1, body=text))
    failing = {each.script.hash for each in report.candidates if "topk" in each.script.code}

    def ending_of(run):
        return "no API" if run.build_id == NEW.id else "bug" if run.script_hash in failing else "pass"

    comparison = compare(ending_of, report=report, key=lambda run: run)
    assert (comparison.effect, comparison.before) == ("broke", "passed")
    assert comparison.reason.startswith(
        "This is another of the report's scripts, from a code block in the description."
    )
    assert "another of" not in compare({OLD.id: "pass", NEW.id: "bug"}.get).reason


def endings_by_turn(**by_build):
    """Each build goes through its endings, and then repeats the last one."""
    turns = {OLD.id: iter(by_build["old"]), NEW.id: iter(by_build["new"])}
    return lambda build: next(turns[build], by_build["old" if build == OLD.id else "new"][-1])


@pytest.mark.parametrize("usual", ["pass", "other", "bug"])
def test_one_new_signal_is_a_break(usual):
    comparison = compare(endings_by_turn(old=[usual], new=["signal", usual]))
    assert (comparison.effect, "signal in 1 of 60 runs on 1.6.0-cpu" in comparison.reason) == ("broke", True)


def test_a_signal_that_the_old_build_shows_later_is_not_new():
    assert (
        compare(endings_by_turn(old=["pass"] * 30 + ["signal", "pass"], new=["signal", "pass"])).effect
        != "broke"
    )


@pytest.mark.parametrize(("repeats", "effect"), [(6, "still passes"), (7, "broke")])
def test_a_passing_script_is_repeated_on_the_new_build(repeats, effect):
    assert (
        compare(endings_by_turn(old=["pass"], new=["pass"] * 6 + ["signal"]), repeats=repeats).effect
        == effect
    )


@pytest.mark.parametrize("ending", ["signal", "bug", "slow"])
def test_a_new_crash_in_one_run_of_four_is_mostly_caught(ending):
    dice = random.Random(3)
    results = [
        compare(lambda build: ending if build == NEW.id and dice.random() < 0.25 else "pass")
        for _ in range(20)
    ]
    assert sum(result.effect == "broke" for result in results) >= 17


def test_a_rare_error_on_the_new_build_alone_stays_in_doubt():
    comparison = compare(endings_by_turn(old=["pass"], new=["other", "pass"]))
    assert (comparison.effect, comparison.may_have_broken) == ("cannot be compared", True)


def test_a_stray_failure_of_the_old_build_does_not_excuse_a_constant_one():
    for stray, crash in [("signal", "signal"), ("slow", "bug")]:
        assert compare(endings_by_turn(old=["pass", "pass", stray, "pass"], new=[crash])).effect == "broke"


@pytest.mark.parametrize("ending", ["memory", "our fault"])
def test_repeats_that_give_no_verdict_are_not_passes(ending):
    comparison = compare(endings_by_turn(old=["pass"], new=["pass", ending]))
    assert (comparison.may_have_broken, comparison.reason[:20]) == (True, "9 of 10 runs on 1.6.")


@pytest.mark.parametrize(
    "text",
    [f"How do I call topk?\n```\n{TOPK}```", "It crashes.\n```\nimport torch\ntorch.ones(1).sum()\n```"],
    ids=["a question", "another library"],
)
def test_a_script_that_is_not_run_is_unknown(text):
    report = read_report(issue(1, title="How do I do this?" if "How" in text else "Crash", body=text))
    assert (bool(report.candidates), compare(pytest.fail, report=report).effect) == (
        True,
        "cannot be compared",
    )


def test_a_crash_of_both_builds_at_exit_hides_no_new_signal():
    on_new = iter(["pass", "pass", "pass", *["signal", "pass"] * 100])

    def ending_on(run):
        if run.mode is Mode.UNWAITED:
            return "signal"
        return next(on_new) if run.build_id == NEW.id else "pass"

    report = read_report(Issue("topk.py", TOPK, is_script=True))
    assert compare(ending_on, report=report, key=lambda run: run).effect == "broke"


def test_a_script_that_breaks_counts_although_another_shows_its_claim():
    report = read(code("relu") + A, code("tanh") + A)
    execute = by_operator(relu="pb", tanh="aa")
    old, new = map(RELEASES.find, BUILDS)
    scripts, runs = {each.script.hash: each.script for each in report.candidates}, []
    while wanted := (result := compare_builds(report, old, new, runs, RELEASES, 1))[1]:
        seen = (observe(execute(scripts[run.script_hash], run.build_id)) for run in wanted)
        runs += [
            replace(run, state=State.DONE, observation=each) for run, each in zip(wanted, seen, strict=True)
        ]
    assert result[0].effect == "broke"
