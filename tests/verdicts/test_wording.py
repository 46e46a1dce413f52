"""Every reason and every finding can be put into words, and text from a report stays text."""

import pytest

from app.failures.failure import Failure, Kind
from app.runs.observation import observe
from app.runs.signs import unmet_need
from app.verdicts.cells.reasons import Judgement, Reason, Verdict, describe_reason
from app.verdicts.cells.withholding import without_error_text
from app.verdicts.conclusions.findings import Conclusion, Fact, Finding, Status, summarize
from tests.support.matrices import cell, judged
from tests.support.outcomes import made_up_outcome
from tests.support.scripted import raised

HOSTILE = "{0} {run.output} %s"
FAILURE = Failure(Kind.CHECK, HOSTILE)


@pytest.mark.parametrize("reason", Reason)
def test_a_reason(reason):
    text = describe_reason(Judgement(Verdict.ERROR, reason, FAILURE, HOSTILE))
    assert (HOSTILE in text) == ("{failure}" in reason.value or "{detail}" in reason.value)
    assert "{" not in text.replace(HOSTILE, "")


@pytest.mark.parametrize("fact", Fact)
def test_a_finding(fact):
    cells = cell("1.5.1-cpu", "reproduced", FAILURE), cell("1.8.0-cpu", "other_failure", FAILURE)
    text = summarize(Conclusion.of(Status.CHANGED, fact, *cells, text=HOSTILE))
    assert (HOSTILE in text) == ("{text}" in fact.value or "headline" in fact.value)
    assert "{" not in text.replace(HOSTILE, "")


def test_no_two_have_the_same_sentence():
    """Python would silently make one an alias of the other."""
    assert (len(Reason.__members__), len(Fact.__members__)) == (len(Reason), len(Fact))


@pytest.mark.parametrize(
    ("message", "end"), [("bad shape [6, 5]", "[6, 5]. Ask"), ("Be positive!", "positive! Ask")]
)
def test_an_errors_message_does_not_run_into_the_next_sentence(message, end):
    failing = cell("1.8.0-cpu", "other_failure", Failure(Kind.CHECK, message))
    findings = [Finding(Fact.API_IN_NO_BUILD, [failing]), Finding(Fact.ASK, text="a script")]
    assert end in summarize(Conclusion(Status.BLOCKED, findings))


@pytest.mark.parametrize(
    ("message", "need"),
    [
        ("'return' outside function", "the rest of the function or loop"),
        ("'continue' not properly in loop", "the rest of the function or loop"),
        ("invalid syntax", "a newer Python"),
    ],
)
def test_only_syntax_that_some_python_accepts_is_blamed_on_the_builds_python(message, need):
    output = f'  File "script.py", line 3\n    x\n    ^\nSyntaxError: {message}\n'
    assert need in unmet_need(observe(made_up_outcome(output, 1)).failures[0], on_gpu=False)


@pytest.mark.parametrize("error", ["CUDA tensor Secret is out of memory", "compiled without Secret"])
def test_a_withheld_error_leaves_none_of_its_words_in_the_reason(error):
    judgement = judged(raised(f"RuntimeError: {error}", library="pytorch"))
    assert "Secret" in describe_reason(judgement)
    assert "Secret" not in describe_reason(without_error_text(judgement))
