"""The whole matrix in one sentence."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from app.mxnet.releases import Backend
from app.mxnet.versions import is_release
from app.reports import syntax
from app.reports.report import Candidate, Complaint, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell
from app.verdicts.expectation import is_own_assertion
from app.verdicts.history import History
from app.verdicts.judge import Verdict
from app.verdicts.phrases import builds, count, sentence


class Status(StrEnum):
    STILL_BROKEN = "still_broken"
    FIXED = "fixed"
    CHANGED = "changed"
    NOT_REPRODUCED = "not_reproduced"
    BLOCKED = "blocked"
    NO_SCRIPT = "no_script"
    NOT_A_CRASH = "not_a_crash"
    NOT_RUN = "not_run"
    PENDING = "pending"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


# Their sentences may quote the issue. The others are made of our own words, build ids and a version.
QUOTING = (Status.BLOCKED, Status.NO_SCRIPT, Status.NOT_A_CRASH)


@dataclass(frozen=True)
class Conclusion:
    status: Status
    summary: str
    regression: bool = False
    only_backend: Backend | None = None
    flaky: bool = False


@dataclass(frozen=True)
class Overruling:
    """A maintainer's word, which stands in for the conclusion until it is withdrawn."""

    status: Status
    note: str
    author: str

    def applied_to(self, conclusion: Conclusion) -> Conclusion:
        return replace(conclusion, status=self.status, summary=f"Overruled by {self.author}: {self.note}")


def conclude(
    report: Report, candidate: Candidate | None, cells: list[Cell], *, trying: bool = False
) -> Conclusion:
    """`cells` go from old to new. `trying` says that other candidates are still being run."""
    if report.fault:
        return Conclusion(Status.BLOCKED, f"crashgrid could not read this report: {report.fault}.")
    if candidate and any(cell.settled is Verdict.REPRODUCED for cell in cells):
        history = History(cells)
        return _pending(cells) if history.could_change else _after_reproducing(report, candidate, history)
    if any(cell.is_active for cell in cells):
        return _pending(cells)
    if trying:
        return Conclusion(Status.PENDING, "Trying whether other code in the report fails as reported.")
    return _without_reproducing(report, candidate, cells) if candidate else _without_script(report)


def _pending(cells: list[Cell]) -> Conclusion:
    reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
    unsettled = sum(cell.is_open for cell in cells)
    progress = f"{count(unsettled, 'build')} to go" if unsettled else "repeating runs to be sure"
    lead = f"Reproduced on {reproduced[-1].build.id}" if reproduced else "Running"
    return Conclusion(Status.PENDING, sentence(lead, progress))


def _without_script(report: Report) -> Conclusion:
    lack = report.unusable or "there is no script"
    if not report.failure:
        return Conclusion(Status.NOT_A_CRASH, f"No failure is reported, and {lack}.")
    if language := next((r.what for r in report.requirements if r.need is Need.NON_PYTHON), None):
        return Conclusion(Status.BLOCKED, f"Its code is in {language}, and only Python can be run.")
    return Conclusion(Status.NO_SCRIPT, f"A failure is reported, but {lack}.")


def _without_reproducing(report: Report, candidate: Candidate, cells: list[Cell]) -> Conclusion:
    judging = [cell for cell in cells if cell.judges]
    failing = [cell for cell in judging if cell.settled is Verdict.OTHER_FAILURE]
    if not cells and not candidate.requirements:
        return Conclusion(Status.NOT_RUN, "There is a script, and no run has been asked for.")
    is_request, may_be_wrong = report.complaint is Complaint.NONE, _may_be_a_wrong_result(report)
    if not report.failure and not failing and (is_request or (judging and not report.complaint)):
        return Conclusion(Status.NOT_A_CRASH, "No failure is reported, and none was seen.")
    if not judging:
        return Conclusion(Status.BLOCKED, _why_blocked(candidate, cells))
    has_assertion = re.search(r"\bassert", syntax.skeleton(candidate.script.code))
    if (
        may_be_wrong
        and not has_assertion
        and (len(failing) < len(judging) or report.complaint is Complaint.RESULT)
    ):
        return Conclusion(
            Status.BLOCKED, "The script only prints its result; with an assertion it could be judged."
        )
    is_named = report.failure or (may_be_wrong and has_assertion)
    lead = f"Not reproduced on {builds(judging)}" if is_named else f"No crash on {builds(judging)}"
    where = (
        f"on {builds(failing)}"
        if len(failing) < len(judging)
        else "on each of them"
        if failing[1:]
        else "there"
    )
    untried = report.version and not any(is_release(cell.build, report.version) for cell in judging)
    notes = (
        f"it fails in another way {where}" if failing else None,
        f"the reporter's {report.version} is not among them" if untried else None,
    )
    return Conclusion(Status.NOT_REPRODUCED, sentence(lead, *notes))


def _may_be_a_wrong_result(report: Report) -> bool:
    return not report.failure and report.complaint in (Complaint.RESULT, Complaint.UNCLEAR)


def _why_blocked(candidate: Candidate, cells: list[Cell]) -> str:
    if candidate.requirements:
        needs = " and ".join(requirement.what for requirement in candidate.requirements)
        waiting = [cell.reason for cell in cells if cell.verdict is Verdict.WAITING]
        return " ".join([f"The script needs {needs}.", *waiting[:1]])
    commonest = Counter(cell.verdict for cell in cells).most_common(1)[0][0]
    reasons = [cell.reason for cell in cells if cell.verdict is commonest]
    if commonest is Verdict.INCOMPATIBLE and len(reasons) > 1:
        return f"No build has all that it uses, so it may hold a slip. On the newest: {reasons[-1].partition(': ')[2]}"
    return f"No build can judge it. {reasons[-1]}"


def _after_reproducing(report: Report, candidate: Candidate, history: History) -> Conclusion:
    is_asserted = not report.failure and bool(
        history.last.observed and is_own_assertion(history.last.observed)
    )
    status, lead = _decide(report, history)
    if status is Status.FIXED and (not report.failure or report.complaint):
        status, lead = _doubt_of_a_fix(report, candidate, history, is_asserted) or (status, lead)
    flaky, unjudged = history.flaky, [cell for cell in history.newer if not cell.judges]
    unjudged = [cell for cell in unjudged if status is not Status.BLOCKED or cell is not history.unanswered]
    summary = sentence(
        lead,
        *history.backend_notes(),
        f"flaky ({flaky.reproductions} of {flaky.runs} runs on {flaky.build.id})" if flaky else None,
        ", ".join(f"{cell.build.id} could not judge it ({cell.verdict.label})" for cell in unjudged[-3:]),
        f"{history.deciding.build.id} is a maintainer's own build" if history.deciding.build.name else None,
        "it is judged by the script's own assertion" if is_asserted else None,
        None
        if report.failure or is_asserted
        else "the report names no failure, so there was nothing to compare it with",
    )
    return Conclusion(status, summary, bool(history.regression), history.only_backend, bool(flaky))


def _doubt_of_a_fix(
    report: Report, candidate: Candidate, history: History, is_asserted: bool
) -> tuple[Status, str] | None:
    """Where a report names no failure, or tells of a wrong result, what stopped may not be what it is about."""
    lead = f"It fails on {history.last.build.id} and passes on {history.deciding.build.id}"
    if own := next((cell for cell in history.later if is_release(cell.build, report.version)), None):
        return Status.CHANGED, f"{lead}, but it also passes on the reporter's own {own.build.label}"
    is_refusal = not (is_asserted or history.last.signal)  # an older build may merely lack the feature
    if _may_be_a_wrong_result(report) and (is_refusal or _prints_unchecked(candidate)):
        return Status.CHANGED, f"{lead}, but the report may be about its result"
    return None


def _prints_unchecked(candidate: Candidate) -> bool:
    """Does it print a value after its last assertion?"""
    ending = re.split(r"\bassert", syntax.skeleton(candidate.script.code))[-1]
    return bool(re.search(r"\bprint\((?!\W*\))", ending))


def _decide(report: Report, history: History) -> tuple[Status, str]:
    deciding = history.deciding
    if deciding.settled is Verdict.REPRODUCED:
        return Status.STILL_BROKEN, history.still_broken()
    if deciding.settled is Verdict.OTHER_FAILURE:
        how = f"dies of {deciding.signal}" if deciding.signal else "fails in another way"
        return (
            Status.CHANGED,
            f"Changed after {history.last.build.label}: {deciding.build.id} {how}",
        )
    lead = f"It passes on {deciding.build.id}"
    if dying := history.dying:
        return Status.CHANGED, f"{lead}, but {dying.build.id} dies of {dying.signal}"
    if interrupted := history.interrupted:
        fate = "are waiting" if interrupted.verdict is Verdict.WAITING else "were stopped"
        return Status.BLOCKED, f"{lead}, but the repeats that would confirm a fix {fate}"
    if unanswered := history.unanswered:
        why = "it has to be run again" if unanswered.is_outdated else unanswered.verdict.label
        return Status.BLOCKED, f"{lead}, but {unanswered.build.id} has given no answer ({why})"
    if slow := history.timed_out:
        return Status.CHANGED, f"{lead}, but {slow.build.id} times out"
    if uncured := history.uncured:
        return (
            Status.CHANGED,
            f"{lead}, but that backend's fix did not mend {uncured.build.id}",
        )
    if history.luck > edges.DOUBTFUL:
        passes = count(history.passes, "pass", "es")
        return (
            Status.CHANGED,
            f"{lead}, but the evidence is thin: {passes} could be luck",
        )
    return Status.FIXED, history.fixed(report.version)
