"""Draws the conclusion from the matrix of one script."""

from collections import Counter
from dataclasses import replace

from packaging.version import Version

from app.builds.build import Build
from app.failures.failure import Kind
from app.libraries.registry import library_of, runtime_of
from app.reports.code import syntax
from app.reports.kind import ReportKind
from app.reports.report import Candidate, Need, Report, describe_version
from app.reports.script import SCRIPT_FILE
from app.verdicts.cells.cell import Cell, reproduced_cells, without_own_builds
from app.verdicts.cells.reasons import Reason, Verdict
from app.verdicts.conclusions import doubts
from app.verdicts.conclusions.findings import Conclusion, Fact, Finding, Status, Unproved, as_code
from app.verdicts.conclusions.history import History
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.raises import is_refusal

_ERROR_TEXT = "the text of the error"
_HOW_IT_IS_JUDGED: dict[Reason | None, Fact] = {
    Reason.WRONG_RESULT: Fact.BY_OUTPUT,
    Reason.DIFFERS: Fact.BY_CONTROL,
    Reason.NO_ERROR: Fact.BY_WANTED_ERROR,
    Reason.SCRIPT_ASSERTION: Fact.SCRIPT_ASSERTION,
    Reason.SCRIPT_EXIT: Fact.SCRIPT_ASSERTION,
    Reason.MARKED_LINE: Fact.MARKED_LINE,
    Reason.NAMED: Fact.NAMED,
    Reason.CRASH: Fact.NOTHING_TO_COMPARE,
    Reason.AS_EDITED: Fact.OVERRIDDEN,
}


def conclude(report: Report, candidate: Candidate, oracle: Oracle, cells: list[Cell]) -> Conclusion:
    """`cells` go from old to new. An own build is not merged, so it decides nothing."""
    releases, own = without_own_builds(cells), [cell for cell in cells if cell.build.name]
    if reproduced_cells(releases):
        conclusion = _after_reproducing(report, candidate, oracle, History(releases))
    elif any(cell.is_active for cell in cells):
        return _pending(cells)
    elif reproduced_cells(own) or (any(cell.can_judge for cell in own) and not releases):
        conclusion = Conclusion.of(Status.BLOCKED, Fact.ONLY_OWN_BUILDS)
    else:
        conclusion = _without_reproducing(report, candidate, releases or own)
    passing = [cell for cell in own if cell.settled is Verdict.PASSED]
    notes = [Finding(Fact.FAILS_ON_OWN_BUILD, [cell]) for cell in reproduced_cells(own)[-2:]]
    notes += [Finding(Fact.PASSES_ON_OWN_BUILD, [cell]) for cell in passing[-2:]]
    return conclusion.with_findings(*notes)


def _pending(cells: list[Cell]) -> Conclusion:
    left = sum(cell.awaits_verdict for cell in cells)
    findings = [Finding(Fact.REPRODUCED, [cell]) for cell in reproduced_cells(cells)[-1:]]
    findings.append(Finding(Fact.BUILDS_LEFT if left else Fact.REPEATING, number=left))
    return Conclusion(Status.PENDING, findings)


def conclude_without_script(report: Report) -> Conclusion:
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
    judged = [cell for cell in cells if cell.can_judge or cell.settled is Verdict.UNDECIDED]
    failing = [cell for cell in judged if cell.settled is Verdict.OTHER_FAILURE]
    if not cells and not candidate.requirements:
        return Conclusion.of(Status.NOT_RUN, Fact.NOT_RUN)
    if not judged:
        return Conclusion(Status.BLOCKED, _why_blocked(candidate, cells))
    if not (report.failure or failing or report.has_prose):
        return Conclusion.of(Status.NOT_A_CRASH, Fact.NOTHING_FAILS)
    if failing and report.has_prose and not report.failure and not report.is_surely_wrong_result:
        return _blocked(Finding(Fact.NO_ERROR_TO_COMPARE, failing), _ERROR_TEXT)
    not_run = []
    if report.version and not any(cell.build.is_release(report.version) for cell in judged):
        not_run = [Finding(Fact.REPORTED_VERSION_NOT_RUN, text=report.version)]
    if failing == judged and (report.has_prose or report.failure):
        wanted = "the exact script" if report.version else "the exact script and version"
        ask = Finding(Fact.ASK, text=f"{wanted} that failed")
        return Conclusion(Status.BLOCKED, [Finding(Fact.FAILS_OTHERWISE, failing), *not_run, ask])
    if doubt := _why_passes_prove_nothing(report, candidate, judged):
        return doubt
    fact = Fact.NOT_REPRODUCED if report.failure or report.may_be_wrong_result else Fact.NO_CRASH
    notes = [Finding(Fact.OTHER_FAILURE, failing)] if failing else []
    return Conclusion.of(Status.NOT_REPRODUCED, fact, *judged).with_findings(*notes, *not_run)


def _why_passes_prove_nothing(report: Report, candidate: Candidate, judged: list[Cell]) -> Conclusion | None:
    if syntax.only_imports(candidate.script.code):
        return _blocked(Finding(Fact.ONLY_IMPORTS, judged), "the platform, and how the library was installed")
    if undecided := [cell for cell in judged if cell.settled is Verdict.UNDECIDED]:
        why = Finding(Fact.NOT_COMPARED, undecided)
        return _blocked(why, "a script that fails while the result is wrong")
    version = report.claims[0].version
    if report.version and version and not any(_is_as_new(cell.build, Version(version)) for cell in judged):
        return Conclusion.of(Status.BLOCKED, Fact.REPORTED_LATER, *judged, text=describe_version(version))
    if all(_lacks_blamed_version(report, cell.build) for cell in judged):
        name = str(report.environment.blamed)
        blamed = f"{doubts.title_of(name)} {report.environment.versions.get(name, 'in another version')}"
        return Conclusion.of(Status.BLOCKED, Fact.LACKS_VERSION, text=blamed)
    if report.needed_change:
        why = Finding(Fact.NEEDS_A_CHANGE, text=report.needed_change)
        return _blocked(why, "the exact script that fails")
    return None


def _is_as_new(build: Build, version: Version) -> bool:
    return build.release >= version or build.is_release(str(version))


def _lacks_blamed_version(report: Report, build: Build) -> bool:
    if not (name := report.environment.blamed):
        return False
    reported = report.environment.versions.get(name, "unknown").split(".")[:2]
    return runtime_of(build).versions.get(name, "").split(".")[: len(reported)] != reported


def _why_blocked(candidate: Candidate, cells: list[Cell]) -> list[Finding]:
    if candidate.requirements:
        needs = " and ".join(requirement.what for requirement in candidate.requirements)
        waiting = [Finding(Fact.WAITING, [cell]) for cell in cells if cell.verdict is Verdict.WAITING]
        findings = [Finding(Fact.NEEDS, text=needs), *waiting[:1]]
        if candidate.needs - {Need.GPU}:
            findings.append(Finding(Fact.ASK, text="a script that needs nothing else"))
        return findings
    commonest = Counter(cell.verdict for cell in cells).most_common(1)[0][0]
    alike = [cell for cell in cells if cell.verdict is commonest]
    is_missing_everywhere = commonest is Verdict.INCOMPATIBLE and len(alike) > 1
    return [Finding(Fact.API_IN_NO_BUILD if is_missing_everywhere else Fact.NO_BUILD_JUDGES, alike)]


def _after_reproducing(report: Report, candidate: Candidate, oracle: Oracle, history: History) -> Conclusion:
    if history.could_change:
        return _pending(history.cells)
    failing, deciding, regression = history.last_reproduced, history.deciding, history.regression
    if regression:
        good, bad = regression.cells
        if changed := doubts.changed_dependencies(report, bad, good, candidate.script.code):
            regression = Finding(Fact.OTHER_DEPENDENCY, regression.cells, changed)
    further = [cell for cell in history.after_deciding if _gets_further(failing, cell)]
    if deciding.is_clear:
        conclusion = _after_clearing(report, candidate, oracle, history)
    elif deciding.settled is Verdict.OTHER_FAILURE:
        conclusion = _after_changing(failing, deciding)
    elif unclear := [cell for cell in history.after_deciding if cell.settled is Verdict.UNDECIDED]:
        conclusion = Conclusion.of(Status.BLOCKED, Fact.UNCLEAR_LATER, failing, unclear[-1])
    elif further:
        conclusion = _likely_fixed(failing, further[0], Finding(Unproved.STOPS_LATER))
    elif regression or history.reproduced[0].build.label == deciding.build.label:
        findings = [regression] if regression else []
        conclusion = Conclusion(Status.STILL_BROKEN, [*findings, Finding(Fact.STILL_BROKEN, [deciding])])
    else:
        conclusion = Conclusion.of(Status.STILL_BROKEN, Fact.BROKEN_SINCE, history.reproduced[0], deciding)
    named = [cell for finding in (*conclusion.findings, *conclusion.doubts) for cell in finding.cells]
    unjudged = [cell for cell in history.after_deciding if not cell.can_judge and cell not in named]
    notes = history.backend_findings()
    notes += [Finding(Fact.FLAKY, [history.flaky_cell])] if history.flaky_cell else []
    notes += [Finding(Fact.UNJUDGED, [cell]) for cell in unjudged[-3:]]
    notes += [Finding(fact)] if (fact := _HOW_IT_IS_JUDGED.get(failing.reason)) else []
    return replace(
        conclusion.with_findings(*notes),
        regression=bool(regression and regression.fact is not Fact.OTHER_DEPENDENCY),
        only_backend=history.only_backend,
        flaky=bool(history.flaky_cell),
    )


def _likely_fixed(failing: Cell, first_without: Cell, doubt: Finding) -> Conclusion:
    findings = [Finding(Fact.FIXED, [failing, first_without])]
    return Conclusion(Status.LIKELY_FIXED, findings, doubts=[doubt], gone_on=first_without)


def _is_unreleased(history: History, first_clear: Cell) -> bool:
    """A release that is older than a failing nightly may have the fix too, as a backport."""
    releases = [cell for cell in history.cells if cell.can_judge and not cell.build.is_nightly]
    is_backported = releases and releases[-1].is_clear and reproduced_cells(releases)
    newest = library_of(first_clear.build).releases.published[-1]
    return first_clear.build.release > newest.release and not is_backported


def _after_clearing(report: Report, candidate: Candidate, oracle: Oracle, history: History) -> Conclusion:
    (last_failing, first_clear), failing, deciding = history.fix, history.last_reproduced, history.deciding
    fact = Fact.FIXED_ON_MAIN if _is_unreleased(history, first_clear) else Fact.FIXED
    findings = [Finding(fact, [last_failing, first_clear])]
    findings += [Finding(Fact.PASSES, [deciding])] if deciding.settled is Verdict.PASSED else []
    findings += [Finding(Fact.CHANGED_BEFORE_FIX, [failing])] if last_failing is not failing else []
    weaknesses = list(doubts.doubts_about_evidence(history))
    unproved = [doubt for _, doubt in weaknesses]
    unproved += doubts.doubts_about_meaning(report, candidate, oracle, failing, deciding, first_clear)
    status = weaknesses[0][0] if weaknesses else Status.FIXED
    return Conclusion(status, findings, gone_on=first_clear).with_doubts(unproved)


def _after_changing(old: Cell, new: Cell) -> Conclusion:
    """A crash that has become an ordinary error is the usual fix for a bad input."""
    before, now = old.observed, new.observed
    was_crash = before and before.kind in (Kind.SIGNAL, Kind.CHECK) and not is_refusal(before)
    if was_crash and now and is_refusal(now):
        return _likely_fixed(old, new, Finding(Unproved.REFUSED, [new], as_code(now.headline)))
    if new.signal:
        return Conclusion.of(Status.CHANGED, Fact.CHANGED_TO_SIGNAL, old, new)
    if now:
        return Conclusion.of(Status.CHANGED, Fact.CHANGED_TO_ERROR, old, new, text=as_code(now.headline))
    fact = Fact.CHANGED_RESULT if new.reason is Reason.OTHER_RESULT else Fact.CHANGED
    return Conclusion.of(Status.CHANGED, fact, old, new)


def _gets_further(failing: Cell, later: Cell) -> bool:
    """Does a later build get past the failing line, and then meet something that the script lacks?"""
    return later.reason is Reason.FAILED_FOR_A_NEED and 0 < _last_line(failing) < _last_line(later)


def _last_line(cell: Cell) -> int:
    calls = cell.observed.calls if cell.observed else ()
    lines = (call.line for call in calls if call.file == SCRIPT_FILE and call.function == "<module>")
    return max(lines, default=0)
