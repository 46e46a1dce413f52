"""Assessments made of given cells, for tests of what comes after a matrix."""

from app.mxnet.releases import Build, find_build
from app.reports.report import Candidate
from app.verdicts.assess import Assessment
from app.verdicts.cell import Cell
from app.verdicts.conclusion import Conclusion, Status
from app.verdicts.judge import Verdict


def cell(build, verdict, observed=None, **fields):
    build = build if isinstance(build, Build) else find_build(build)
    return Cell(build, Verdict(verdict), "", Verdict(verdict), observed, **fields)


def assessment(script, *cells, diagnosis=None):
    candidate = script and Candidate(script, "the description")
    return Assessment(candidate, Conclusion(Status.CHANGED, ""), list(cells), diagnosis=diagnosis)
