"""Draws the conclusion from a whole matrix."""

import re
from collections import Counter

from app.reports import syntax
from app.reports.report import Candidate, Complaint, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.expectation import is_script_assertion
from app.verdicts.findings import Conclusion, Fact, Finding, Status
from app.verdicts.history import History
from app.verdicts.reasons import Verdict


def conclude(
    report: Report, candidate: Candidate | None, cells: list[Cell], is_trying_others: bool
) -> Conclusion:
    """`cells` go from old to new. `is_trying_others` says that other candidates are still being run."""
    if report.fault:
        return Conclusion.of(Status.BLOCKED, Fact.UNREADABLE, text=report.fault)
    if candidate and reproduced_cells(cells):
        history = History(cells)
        return _pending(cells) if history.could_change else _after_reproducing(report, candidate, history)
    if any(cell.is_active for cell in cells):
        return _pending(cells)
    if is_trying_others:
        return Conclusion.of(Status.PENDING, Fact.TRYING_OTHER_CODE)
    return _without_reproducing(report, candidate, cells) if candidate else _without_script(report)


def _pending(cells: list[Cell]) -> Conclusion:
    left = sum(cell.awaits_verdict for cell in cells)
    findings = [Finding(Fact.REPRODUCED, [cell]) for cell in reproduced_cells(cells)[-1:]]
    findings.append(Finding(Fact.BUILDS_LEFT if left else Fact.REPEATING, number=left))
    return Conclusion(Status.PENDING, findings)


def _without_script(report: Report) -> Conclusion:
    problem = report.unusable or "there is no script"
    if not report.failure:
        return Conclusion.of(Status.NOT_A_CRASH, Fact.NO_FAILURE, text=problem)
    if language := next((r.what for r in report.requirements if r.need is Need.NON_PYTHON), None):
        return Conclusion.of(Status.BLOCKED, Fact.OTHER_LANGUAGE, text=language)
    return Conclusion.of(Status.NO_SCRIPT, Fact.NO_SCRIPT, text=problem)


def _without_reproducing(report: Report, candidate: Candidate, cells: list[Cell]) -> Conclusion:
    judged = [cell for cell in cells if cell.can_judge]
    failing = [cell for cell in judged if cell.settled is Verdict.OTHER_FAILURE]
    if not cells and not candidate.requirements:
        return Conclusion.of(Status.NOT_RUN, Fact.NOT_RUN)
    is_request = report.complaint is Complaint.NONE  # it asks for a feature or an answer
    may_be_wrong = _may_be_a_wrong_result(report)
    if not report.failure and not failing and (is_request or (judged and not report.complaint)):
        return Conclusion.of(Status.NOT_A_CRASH, Fact.NOTHING_FAILS)
    if not judged:
        return Conclusion(Status.BLOCKED, _why_blocked(candidate, cells))
    has_assertion = len(_split_at_assertions(candidate)) > 1
    if may_be_wrong and not has_assertion and (failing != judged or report.complaint is Complaint.RESULT):
        return Conclusion.of(Status.BLOCKED, Fact.ONLY_PRINTS)
    has_expectation = report.failure or (may_be_wrong and has_assertion)
    findings = [Finding(Fact.NOT_REPRODUCED if has_expectation else Fact.NO_CRASH, judged)]
    if failing:
        findings.append(Finding(Fact.OTHER_FAILURE, failing))
    if report.version and not any(cell.build.is_release(report.version) for cell in judged):
        findings.append(Finding(Fact.REPORTED_VERSION_NOT_RUN, text=report.version))
    return Conclusion(Status.NOT_REPRODUCED, findings)


def _may_be_a_wrong_result(report: Report) -> bool:
    return not report.failure and report.complaint in (Complaint.RESULT, Complaint.UNCLEAR)


def _split_at_assertions(candidate: Candidate) -> list[str]:
    return re.split(r"\bassert", syntax.without_strings_and_comments(candidate.script.code))


def _why_blocked(candidate: Candidate, cells: list[Cell]) -> list[Finding]:
    if candidate.requirements:
        needs = " and ".join(requirement.what for requirement in candidate.requirements)
        waiting = [Finding(Fact.WAITING, [cell]) for cell in cells if cell.verdict is Verdict.WAITING]
        return [Finding(Fact.NEEDS, text=needs), *waiting[:1]]
    commonest = Counter(cell.verdict for cell in cells).most_common(1)[0][0]
    alike = [cell for cell in cells if cell.verdict is commonest]
    is_missing_everywhere = commonest is Verdict.INCOMPATIBLE and len(alike) > 1
    return [Finding(Fact.API_IN_NO_BUILD if is_missing_everywhere else Fact.NO_BUILD_JUDGES, alike)]


def _after_reproducing(report: Report, candidate: Candidate, history: History) -> Conclusion:
    observed = history.last_reproduced.observed
    is_asserted = not report.failure and bool(observed and is_script_assertion(observed))
    status, findings = _decide(report, history)
    if status is Status.FIXED and (doubt := _doubt_from_the_report(report, candidate, history, is_asserted)):
        status = Status.CHANGED
        findings = [Finding(Fact.FAILS_THEN_PASSES, [history.last_reproduced, history.deciding]), doubt]
    findings += history.backend_findings()
    if flaky := history.flaky_cell:
        findings.append(Finding(Fact.FLAKY, [flaky]))
    already_named = history.unanswered_cell if status is Status.BLOCKED else None
    unjudged = [cell for cell in history.after_deciding if not cell.can_judge and cell is not already_named]
    findings += [Finding(Fact.UNJUDGED, [cell]) for cell in unjudged[-3:]]
    if history.deciding.build.name:
        findings.append(Finding(Fact.OWN_BUILD, [history.deciding]))
    if not report.failure:
        findings.append(Finding(Fact.SCRIPT_ASSERTION if is_asserted else Fact.NOTHING_TO_COMPARE))
    return Conclusion(status, findings, bool(history.regression), history.only_backend, bool(flaky))


def _decide(report: Report, history: History) -> tuple[Status, list[Finding]]:
    deciding = history.deciding
    if deciding.settled is Verdict.REPRODUCED:
        return Status.STILL_BROKEN, history.still_broken_findings()
    if deciding.settled is Verdict.OTHER_FAILURE:
        fact = Fact.CHANGED_TO_SIGNAL if deciding.signal else Fact.CHANGED
        return Status.CHANGED, [Finding(fact, [history.last_reproduced, deciding])]
    if doubt := _doubt_from_the_matrix(history):
        return doubt.status, [Finding(Fact.PASSES, [deciding]), *doubt.findings]
    return Status.FIXED, history.fixed_findings(report.version)


def _doubt_from_the_matrix(history: History) -> Conclusion | None:
    """The deciding build passes. Return the first reason why that does not show a fix."""
    if cell := history.signal_cell:
        return Conclusion.of(Status.CHANGED, Fact.BUT_DIES, cell)
    if cell := history.interrupted_cell:
        fact = Fact.BUT_REPEATS_WAIT if cell.verdict is Verdict.WAITING else Fact.BUT_REPEATS_CANCELLED
        return Conclusion.of(Status.BLOCKED, fact)
    if cell := history.unanswered_cell:
        fact = Fact.BUT_OUTDATED if cell.is_outdated else Fact.BUT_NO_ANSWER
        return Conclusion.of(Status.BLOCKED, fact, cell)
    if cell := history.timed_out_cell:
        return Conclusion.of(Status.CHANGED, Fact.BUT_TIMES_OUT, cell)
    if cell := history.unfixed_backend_cell:
        return Conclusion.of(Status.CHANGED, Fact.BUT_OTHER_BACKEND_FAILS, cell)
    if history.chance_of_luck > edges.DOUBTFUL:
        return Conclusion.of(Status.CHANGED, Fact.BUT_FEW_PASSES, number=history.passes)
    return None


def _doubt_from_the_report(
    report: Report, candidate: Candidate, history: History, is_asserted: bool
) -> Finding | None:
    """If a report names no failure, or describes a wrong result, the failure that stopped may be another bug."""
    if report.failure and not report.complaint:
        return None
    if reported_on := [cell for cell in history.after_bug if cell.build.is_release(report.version)]:
        return Finding(Fact.BUT_PASSES_AS_REPORTED, reported_on[:1])
    may_be_a_missing_feature = not (is_asserted or history.last_reproduced.signal)
    prints_unchecked = re.search(r"\bprint\((?!\W*\))", _split_at_assertions(candidate)[-1])
    if _may_be_a_wrong_result(report) and (may_be_a_missing_feature or prints_unchecked):
        return Finding(Fact.BUT_MAY_BE_RESULT)
    return None
