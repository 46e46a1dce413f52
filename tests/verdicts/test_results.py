"""Wrong results. The first tests say what each build prints, and the others ask real builds."""

import itertools
from pathlib import Path

import pytest

from app.reports.issue import Issue
from app.reports.read import read_report
from app.verdicts.conclusions.findings import summarize
from tests.support.outcomes import made_up_outcome

BUILDS = ["1.5.1-cpu", "1.8.0-cpu"]
WANTED_ERROR = Path(__file__).with_name("misleading") / "wanted-error.md"
TITLE = "sum gives the wrong result"
ONE_PRINT = "```python\nimport mxnet as mx\nprint(mx.nd.ones(2).sum())\n```\n"
TWO_PRINTS = "```python\nimport mxnet as mx\nprint(mx.nd.ones(2))\nprint(mx.nd.ones(2).sum())\n```\n"
SESSION = "```\n>>> import mxnet as mx\n>>> mx.nd.ones(2)\n[7.]\n>>> mx.nd.ones(2).sum()\n[3.]\n```\n"
CASES = {  # A build's prints begin on line 2. `?` stands for another number in each run.
    "fixed": (ONE_PRINT + "It gives 3, not 2.", "3", "2", "rp", "fixed"),
    "still wrong": (ONE_PRINT + "It gives 3, not 2.", "3", "3", "rr", "still_broken"),
    "a regression": (ONE_PRINT + "It gives 3, not 2.", "2", "3", "pr", "still_broken"),
    "wrong in another way": (ONE_PRINT + "It gives 3, not 2.", "3", "4", "ro", "changed"),
    "no right result is given": (ONE_PRINT + "It gives 3.", "3", "2", "ru", "likely_fixed"),
    "right everywhere": (ONE_PRINT + "It gives 3, not 2.", "2", "2", "pp", "not_reproduced"),
    "neither anywhere": (ONE_PRINT + "It gives 3, not 2.", "4", "4", "uu", "blocked"),
    "only the right result is given": (ONE_PRINT + "It should be 2.", "3", "2", "up", "blocked"),
    "fits both": (ONE_PRINT + "It gives 0.33, not 0.333.", "0.3331", "0.3331", "uu", "blocked"),
    "fits both on the newest": (ONE_PRINT + "It gives 0.33, not 0.333.", "0.329", "0.3331", "ru", "blocked"),
    "varies": (ONE_PRINT + "It gives 0, not 1.", "?", "?", "uu", "blocked"),
    "reported after the fix": (ONE_PRINT + "With mxnet 1.9.1 it gives 3, not 2.", "3", "2", "rp", "likely_fixed"),
    "another print, which may be an input, keeps the wrong result": (TWO_PRINTS + "It gives 3, not 2.", "3 3", "3 2", "rp", "likely_fixed"),
    "and no build is wrong": (TWO_PRINTS + "It gives 3.", "3 2", "3 2", "uu", "blocked"),
    "a reference is printed last": (TWO_PRINTS + "It gives 3, not 2.", "3 2", "2 2", "rp", "fixed"),
    "a reference hides no change": (TWO_PRINTS + "It gives 3, not 2.", "3 2", "4 2", "ro", "changed"),
    "a pasted block": (TWO_PRINTS + "```\n7\n3\n```\nExpected:\n```\n7\n2\n```", "7 3", "7 2", "rp", "fixed"),
    "both are wrong, and one is answered": (TWO_PRINTS + "```\n7\n3\n```\nBoth are wrong. The sum should be 2.", "7 3", "7 2", "rp", "likely_fixed"),
    "only a contrast is stated": (TWO_PRINTS.replace("(2))", "(2))  # correct: 1", 1), "1 3", "1 3", "uu", "blocked"),
    "an assertion checks something else": (ONE_PRINT.replace("mx\n", "mx; assert mx.nd.ones(2).size\n", 1) + "It is too large.", "3", "3", "uu", "blocked"),
    "a GPU bug whose script names no device": (ONE_PRINT + "It gives 3, not 2. It only happens on a GPU.", "2", "2", "pp", "blocked"),
    "a time in a pasted block": (TWO_PRINTS + "```\n0.25\n3\n```", "? 3", "? 3", "rr", "still_broken"),
    "two devices, one script": (ONE_PRINT + "One machine gives 2, and the other gives 3.", "2", "2", "uu", "blocked"),
    "a session": (SESSION + "It should be 2.", "7 3", "7 2", "rp", "likely_fixed"),
    "a session with its whole right output": (SESSION + "Expected:\n```\n[7.]\n[2.]\n```", "7 3", "7 2", "rp", "fixed"),
    "the sign of a zero": (ONE_PRINT + "It gives -0.0, not 0.0.", "-0.0", "0.0", "rp", "fixed"),
    "a remark in the output": (ONE_PRINT + "```\n3 -> this is 1 too many\n```", "3", "3", "rr", "still_broken"),
    "two outputs with no word on them": (ONE_PRINT + "```\n3\n```\nand\n```\n2\n```", "2", "2", "uu", "blocked"),
    "a bare value in a comment": (ONE_PRINT.replace("())", "())  # 3"), "3", "3", "uu", "blocked"),
    "that value changes": (ONE_PRINT.replace("())", "())  # 3"), "3", "2", "ru", "likely_fixed"),
    "that value comes later": (ONE_PRINT.replace("())", "())  # 2"), "3", "2", "uu", "blocked"),
    "a wish that a later version grants": (ONE_PRINT + "mxnet 1.5.1\n```\n2\n```", "3", "2", "uu", "blocked"),
    "only rounding changes": (ONE_PRINT + "It gives 0.1234567.", "0.1234567", "0.1234569", "ru", "blocked"),
    "a session with a random input": (SESSION, "? 3", "? 3", "rr", "still_broken"),
    "a session with a random result": (SESSION, "7 ?", "7 ?", "uu", "blocked"),
    "a session with another input": (SESSION, "8 3", "8 3", "uu", "blocked"),
    "a value moves to another statement": (SESSION, "3 7", "3 7", "uu", "blocked"),
    "one of two is fixed": (SESSION.replace("[7.]", "[3.]") + "They should be 2.", "3 3", "3 2", "rp", "likely_fixed"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_what_the_builds_print_decides(settle, case):
    body, *prints, letters, status = CASES[case]
    counter = itertools.count()

    def execute(script, build):
        texts = prints[BUILDS.index(build)].replace("?", str(next(counter))).split()
        printed = tuple(((line,), f"{text}\n") for line, text in enumerate(texts, 2))
        return made_up_outcome(exit_code=0, imported=True, finished=True, printed=printed)

    assessment, _ = settle(read_report(Issue(TITLE, body)), BUILDS, execute)
    verdicts = "".join(cell.verdict[0] for cell in assessment.cells)
    assert (verdicts, assessment.conclusion.status) == (letters, status), summarize(assessment.conclusion)


def test_an_outcome_without_its_prints_is_run_again(settle):
    fields = iter([{"harness": 2}, *[{"printed": (((2,), "3\n"),)}] * 2])
    assessment, runs = settle(
        read_report(Issue(TITLE, ONE_PRINT + "It gives 3.")),
        BUILDS[:1],
        lambda *_: made_up_outcome(exit_code=0, imported=True, finished=True, **next(fields)),
    )
    assert (assessment.conclusion.status, len(runs)) == ("still_broken", 3)


def verdicts(assessment):
    return [cell.verdict for cell in assessment.cells]


def test_a_wrong_result_that_was_fixed(triage):
    body = "```\n>>> import mxnet as mx\n>>> x = mx.nd.array([float('nan'), 1])\n>>> mx.nd.relu(x)\n\n[ 0.  1.]\n<NDArray 2 @cpu(0)>\n```\n"
    assessment = triage(
        body + "I expected [nan, 1].", "1.3.0-cpu", "1.8.0-cpu", title="relu gives a wrong result"
    )
    assert (verdicts(assessment), assessment.conclusion.status) == (["reproduced", "passed"], "fixed")


def test_a_wrong_result_that_is_still_wrong(triage):
    code = "import mxnet as mx\ndef show(x):\n    print('index', x.argmax(0).asscalar())\nshow(mx.nd.concat(mx.nd.zeros(2**24 + 1), mx.nd.ones(1), dim=0))\n"
    body = f"```python\n{code}```\nIt prints 16777216 instead of 16777217."
    assessment = triage(body, *BUILDS, title="argmax gives a wrong index")
    assert (verdicts(assessment), assessment.conclusion.status) == (["reproduced"] * 2, "still_broken")
    assert "by comparing its output" in summarize(assessment.conclusion)


def test_an_assertion_that_passed_for_the_reporter_does_not_show_the_bug(triage):
    code = "import mxnet as mx\nassert mx.nd.ones(2).sum().asscalar() == 3  # passes, but the sum is 2\n"
    assert triage(f"```python\n{code}```", BUILDS[0], title=TITLE).conclusion.status == "blocked"


def test_random_output_decides_nothing(triage):
    body = "```\n>>> import mxnet as mx, random\n>>> mx.nd.ones(1).asscalar() * random.random() < 2, random.random()\n(True, 0.5)\n```"
    assessment = triage(body, BUILDS[0], title=TITLE, is_random=True)
    assert (verdicts(assessment), assessment.conclusion.status) == (["undecided"], "blocked")
    assert "may be about a wrong result" in summarize(assessment.conclusion)


def test_an_error_that_the_reporter_asks_for_shows_the_fix(triage):
    title, _, body = WANTED_ERROR.read_text().partition("\n")
    assessment = triage(body, "1.6.0-cpu", "1.8.0-cpu", title=title)
    assert (verdicts(assessment), assessment.conclusion.status) == (["reproduced", "passed"], "fixed")


def test_the_wanted_error_in_other_words_is_likely_the_fix(triage):
    body = WANTED_ERROR.read_text().replace(
        "vsplit only works on arrays of 2 or more dimensions", "a vector has no rows"
    )
    assessment = triage(body, "1.6.0-cpu", "1.8.0-cpu")
    assert (verdicts(assessment), assessment.conclusion.status) == (["reproduced", "passed"], "likely_fixed")
