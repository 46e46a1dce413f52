"""Draws the conclusion from a whole matrix."""

import re
from collections import Counter

from packaging.version import Version

from app.builds.build import Backend, Build
from app.libraries.registry import runtime_of
from app.reports import syntax
from app.reports.kind import ReportKind
from app.reports.needs import GPU
from app.reports.report import Candidate, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell, reproduced_cells
from app.verdicts.expectation import expectation_of, is_said_to_pass, is_script_assertion
from app.verdicts.findings import Conclusion, Fact, Finding, Status
from app.verdicts.history import History
from app.verdicts.reasons import Reason, Verdict

_SET_ASIDE = {
    ReportKind.NONE: Fact.NOT_A_DEFECT,
    ReportKind.PERFORMANCE: Fact.ABOUT_PERFORMANCE,
    ReportKind.BUILD: Fact.ABOUT_BUILDING,
}
_ERROR_TEXT = "the text of the error"


def conclude(report: Report, candidate: Candidate | None, cells: list[Cell]) -> Conclusion:
    """Conclude from the matrix of one script. `cells` go from old to new."""
    if report.fault:
        return Conclusion.of(Status.BLOCKED, Fact.UNREADABLE, text=report.fault)
    if fact := _SET_ASIDE.get(report.kind):
        return Conclusion.of(Status.NOT_A_CRASH, fact)
    if candidate and reproduced_cells(cells):
        unchecked = _unchecked_passes(cells)
        history = History([cell for cell in cells if cell not in unchecked])
        if history.could_change:
            return _pending(cells)
        if newer := [cell for cell in unchecked if cell.build.release > history.deciding.build.release]:
            passes = Finding(Fact.FAILS_THEN_PASSES, [history.last_reproduced, newer[-1]])
            return Conclusion(Status.BLOCKED, [passes, Finding(Fact.BUT_RESULT_UNCLEAR)])
        return _after_reproducing(report, candidate, history)
    if any(cell.is_active for cell in cells):
        return _pending(cells)
    return _without_reproducing(report, candidate, cells) if candidate else _without_script(report)


def _is_by_result(cell: Cell) -> bool:
    return bool(cell.settled_by and cell.settled_by.is_by_result)


def _unchecked_passes(cells: list[Cell]) -> list[Cell]:
    """If a wrong result was printed, a build shows the bug to be gone only by printing the right one."""
    is_compared = any(map(_is_by_result, reproduced_cells(cells)))
    return [
        cell for cell in cells if is_compared and cell.settled is Verdict.PASSED and not _is_by_result(cell)
    ]


def _pending(cells: list[Cell]) -> Conclusion:
    left = sum(cell.awaits_verdict for cell in cells)
    findings = [Finding(Fact.REPRODUCED, [cell]) for cell in reproduced_cells(cells)[-1:]]
    findings.append(Finding(Fact.BUILDS_LEFT if left else Fact.REPEATING, number=left))
    return Conclusion(Status.PENDING, findings)


def _without_script(report: Report) -> Conclusion:
    if language := next((r.what for r in report.requirements if r.need is Need.NON_PYTHON), None):
        return _blocked(Finding(Fact.OTHER_LANGUAGE, text=language), "the same steps in Python")
    wanted = "a complete script that shows it"
    if report.failure:
        fact = Fact.NO_SCRIPT
    elif report.kind is ReportKind.WRONG_RESULT:
        fact, wanted = Fact.NO_SCRIPT_FOR_RESULT, f"{wanted}, and the expected result"
    else:
        fact = Fact.NO_SCRIPT_IN_DOUBT if report.may_be_wrong_result else Fact.NO_SCRIPT
        wanted = f"{wanted}, and {_ERROR_TEXT}"
    problem = Finding(fact, text=report.unusable or "there is no script")
    return Conclusion(Status.NO_SCRIPT, [problem, Finding(Fact.ASK, text=wanted)])


def _blocked(why: Finding, wanted: str) -> Conclusion:
    return Conclusion(Status.BLOCKED, [why, Finding(Fact.ASK, text=wanted)])


def _without_reproducing(report: Report, candidate: Candidate, cells: list[Cell]) -> Conclusion:
    judged = [cell for cell in cells if cell.can_judge]
    failing = [cell for cell in judged if cell.settled is Verdict.OTHER_FAILURE]
    if not cells and not candidate.requirements:
        return Conclusion.of(Status.NOT_RUN, Fact.NOT_RUN)
    if not judged:
        return Conclusion(Status.BLOCKED, _why_blocked(candidate, cells))
    if not (report.failure or failing or report.has_prose):
        return Conclusion.of(Status.NOT_A_CRASH, Fact.NOTHING_FAILS)
    may_be_wrong = _may_be_a_wrong_result(report)
    if failing and report.has_prose and not report.failure and not report.is_surely_wrong_result:
        return _blocked(Finding(Fact.NO_ERROR_TO_COMPARE, failing), _ERROR_TEXT)
    not_run = []
    if report.version and not any(cell.build.is_release(report.version) for cell in judged):
        not_run = [Finding(Fact.REPORTED_VERSION_NOT_RUN, text=report.version)]
    if failing == judged and (report.has_prose or report.failure):
        ask = Finding(
            Fact.ASK, text=f"the exact script{'' if report.version else ' and version'} that failed"
        )
        return Conclusion(Status.BLOCKED, [Finding(Fact.FAILS_OTHERWISE, failing), *not_run, ask])
    if syntax.only_imports(candidate.script.code):
        return _blocked(Finding(Fact.ONLY_IMPORTS, judged), "the platform, and how the library was installed")
    unchecked = [cell for cell in judged if cell.settled is Verdict.PASSED and not _is_by_result(cell)]
    if may_be_wrong and unchecked and (not _has_assertion(candidate) or _prints_unchecked(candidate)):
        has_outputs = expectation_of(report, candidate).outputs
        why = Finding(Fact.NOT_COMPARED, unchecked) if has_outputs else Finding(Fact.ONLY_PRINTS)
        return _blocked(why, "a script that fails while the result is wrong")
    if all(_lacks_blamed_version(report, cell.build) for cell in judged):
        name = str(report.environment.blamed)
        blamed = f"{_title_of(name)} {report.environment.versions.get(name, 'in another version')}"
        return Conclusion.of(Status.BLOCKED, Fact.LACKS_VERSION, text=blamed)
    if report.needed_change:
        return _blocked(
            Finding(Fact.NEEDS_A_CHANGE, text=report.needed_change), "the exact script that fails"
        )
    has_expectation = report.failure or may_be_wrong
    findings = [Finding(Fact.NOT_REPRODUCED if has_expectation else Fact.NO_CRASH, judged)]
    if failing:
        findings.append(Finding(Fact.OTHER_FAILURE, failing))
    return Conclusion(Status.NOT_REPRODUCED, findings + not_run)


def _lacks_blamed_version(report: Report, build: Build) -> bool:
    if not (name := report.environment.blamed):
        return False
    reported = report.environment.versions.get(name, "unknown").split(".")[:2]
    return runtime_of(build).versions.get(name, "").split(".")[: len(reported)] != reported


def _title_of(package: str) -> str:
    return "NumPy" if package == "numpy" else package.capitalize()


def _may_be_a_wrong_result(report: Report) -> bool:
    return not report.failure and report.may_be_wrong_result


def _split_at_assertions(candidate: Candidate) -> list[str]:
    lines = candidate.script.code.split("\n")
    code = "\n".join(line.replace("assert", "") if is_said_to_pass(line) else line for line in lines)
    return re.split(r"\bassert", syntax.without_strings_and_comments(code))


def _has_assertion(candidate: Candidate) -> bool:
    return len(_split_at_assertions(candidate)) > 1


def _prints_unchecked(candidate: Candidate) -> bool:
    """Does it print a value after its last assertion? Then that value may be the wrong result."""
    return bool(re.search(r"\bprint\((?!\W*\))", _split_at_assertions(candidate)[-1]))


def _why_blocked(candidate: Candidate, cells: list[Cell]) -> list[Finding]:
    if candidate.requirements:
        needs = " and ".join(requirement.what for requirement in candidate.requirements)
        waiting = [Finding(Fact.WAITING, [cell]) for cell in cells if cell.verdict is Verdict.WAITING]
        ask = (
            [Finding(Fact.ASK, text="a script that needs nothing else")]
            if candidate.needs - {Need.GPU}
            else []
        )
        return [Finding(Fact.NEEDS, text=needs), *waiting[:1], *ask]
    commonest = Counter(cell.verdict for cell in cells).most_common(1)[0][0]
    alike = [cell for cell in cells if cell.verdict is commonest]
    is_missing_everywhere = commonest is Verdict.INCOMPATIBLE and len(alike) > 1
    return [Finding(Fact.API_IN_NO_BUILD if is_missing_everywhere else Fact.NO_BUILD_JUDGES, alike)]


def _after_reproducing(report: Report, candidate: Candidate, history: History) -> Conclusion:
    observed = history.last_reproduced.observed
    is_asserted = not report.failure and bool(observed and is_script_assertion(observed))
    is_marked = not report.failure and bool(
        observed and expectation_of(report, candidate).is_marked(observed)
    )
    status, findings = _decide(report, history)
    if status is Status.FIXED and (
        doubt := _doubt_from_the_report(report, candidate, history, is_asserted, is_marked)
    ):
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
    if _is_by_result(history.last_reproduced):
        findings.append(Finding(Fact.BY_WANTED_ERROR if report.wanted_error else Fact.BY_OUTPUT))
    elif not report.failure:
        other = Fact.MARKED_LINE if is_marked else Fact.NOTHING_TO_COMPARE
        findings.append(Finding(Fact.SCRIPT_ASSERTION if is_asserted else other))
    return Conclusion(status, findings, bool(history.regression), history.only_backend, bool(flaky))


def _decide(report: Report, history: History) -> tuple[Status, list[Finding]]:
    deciding = history.deciding
    if deciding.settled is Verdict.REPRODUCED:
        return Status.STILL_BROKEN, history.still_broken_findings()
    if deciding.settled is Verdict.OTHER_FAILURE:
        return Status.CHANGED, [_describe_change(history.last_reproduced, deciding)]
    if doubt := _doubt_from_the_matrix(history):
        return doubt.status, [Finding(Fact.PASSES, [deciding]), *doubt.findings]
    return Status.FIXED, history.fixed_findings(report.version)


def _describe_change(old: Cell, new: Cell) -> Finding:
    if new.signal or not new.observed:
        is_result = new.settled_by and new.settled_by.reason is Reason.OTHER_RESULT
        fact = Fact.CHANGED_TO_SIGNAL if new.signal else Fact.CHANGED_RESULT if is_result else Fact.CHANGED
        return Finding(fact, [old, new])
    return Finding(Fact.CHANGED_TO_ERROR, [old, new], new.observed.headline[:200].replace("`", "'"))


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
    if history.has_other_packages:
        return Conclusion.of(Status.CHANGED, Fact.BUT_OTHER_PACKAGES)
    if history.chance_of_luck > edges.DOUBTFUL:
        return Conclusion.of(Status.CHANGED, Fact.BUT_FEW_PASSES, number=history.passes)
    return None


def _doubt_from_the_report(
    report: Report, candidate: Candidate, history: History, is_asserted: bool, is_marked: bool
) -> Finding | None:
    """If a report names no failure, or describes a wrong result, the failure that stopped may be another bug."""
    sides = (runtime_of(cell.build).versions for cell in (history.last_reproduced, history.deciding))
    if (blamed := report.environment.blamed) and len({versions.get(blamed) for versions in sides}) > 1:
        return Finding(Fact.BUT_OTHER_VERSION, text=_title_of(blamed))
    on_gpu = [cell.settled for cell in history.cells if cell.build.backend is Backend.GPU and cell.can_judge]
    if GPU in candidate.avoided and not (Verdict.REPRODUCED in on_gpu and on_gpu[-1] is Verdict.PASSED):
        return Finding(Fact.BUT_NOT_ON_GPU)
    if report.failure and not report.may_be_wrong_result:
        return None
    if reported_on := [cell for cell in history.after_bug if cell.build.is_release(report.version)]:
        return Finding(Fact.BUT_PASSES_AS_REPORTED, reported_on[:1])
    if _is_by_result(history.last_reproduced):
        # If the two sides of a regression were mixed up, it would look like a fix before the reporter's version.
        is_later = report.version and Version(report.version) > history.after_bug[0].build.release
        return Finding(Fact.BUT_REPORTED_LATER, text=str(report.version)) if is_later else None
    if is_marked:
        return None
    may_be_a_missing_feature = not (is_asserted or history.last_reproduced.signal)
    if _may_be_a_wrong_result(report) and (may_be_a_missing_feature or _prints_unchecked(candidate)):
        return Finding(Fact.BUT_MAY_BE_RESULT)
    return None
