"""Every reason and every finding can be put into words, and text from a report stays text."""

import pytest

from app.failures.failure import Failure, Kind
from app.verdicts.findings import Conclusion, Fact, Status, summarize
from app.verdicts.reasons import Judgement, Reason, Verdict, describe_reason
from tests.support.matrices import cell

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
