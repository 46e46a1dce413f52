"""Assessments made of given cells, for tests of what comes after a matrix."""

from app.mxnet.releases import Build, find_build
from app.reports.report import Candidate
from app.verdicts.assess import Assessment
from app.verdicts.cell import Cell
from app.verdicts.conclusion import Conclusion, Status
from app.verdicts.expectation import Expectation
from app.verdicts.judge import Verdict, judge
from app.verdicts.observation import observe


def cell(build, verdict, observed=None, **fields):
    build = build if isinstance(build, Build) else find_build(build)
    return Cell(build, Verdict(verdict), "", Verdict(verdict), observed, **fields)


def assessment(script, *cells, diagnosis=None):
    candidate = script and Candidate(script, "the description")
    return Assessment(candidate, Conclusion(Status.CHANGED, ""), list(cells), diagnosis=diagnosis)


def judged(outcome, failure=None, on_gpu=False):
    return judge(observe(outcome), Expectation(failure), on_gpu)
