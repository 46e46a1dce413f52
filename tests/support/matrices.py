"""Assessments made of given cells, for tests of what comes after a matrix."""

from app.builds.build import Build
from app.libraries.registry import RELEASES
from app.reports.origin import Origin, OriginKind
from app.reports.report import Candidate
from app.runs.observation import observe
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.conclusions.findings import Conclusion, Status
from app.verdicts.oracles.fails import Fails


def cell(build, verdict, observed=None, **fields):
    build = build if isinstance(build, Build) else RELEASES.find(build)
    judgement = Judgement(Verdict(verdict), Reason.PASSED, observed)
    return Cell(build, judgement, judgement, **fields)


def assessment(script, *cells, diagnosis=None):
    candidate = script and Candidate(script, Origin(OriginKind.CODE_BLOCK, (0,)))
    return Assessment(candidate, Conclusion(Status.CHANGED, []), list(cells), diagnosis=diagnosis)


def judged(outcome, failure=None, on_gpu=False):
    return judge(
        observe(outcome),
        Fails((failure,) if failure else (), counts_assertion=not failure, counts_any_crash=not failure),
        on_gpu,
    )
