"""The whole matrix in one sentence."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from app.mxnet.releases import Backend
from app.mxnet.versions import is_release
from app.reports.report import Candidate, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell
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
    if any(cell.settled is Verdict.REPRODUCED for cell in cells):
        history = History(cells)
        return _pending(cells) if history.could_change else _after_reproducing(report, history)
    if any(cell.is_active for cell in cells):
        return _pending(cells)
    if trying:
        return Conclusion(Status.PENDING, "Trying whether other code in the report fails as reported.")
    return _without_reproducing(report, candidate, cells) if candidate else _without_script(report)


def _pending(cells: list[Cell]) -> Conclusion:
    reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
    unsettled = sum(cell.is_active and not cell.settled for cell in cells)
    progress = f"{count(unsettled, 'build')} to go" if unsettled else "repeating runs to be sure"
    lead = f"Reproduced on {reproduced[-1].build.id}" if reproduced else "Running"
    return Conclusion(Status.PENDING, sentence(lead, progress))


def _without_script(report: Report) -> Conclusion:
    if not report.failure:
        return Conclusion(Status.NOT_A_CRASH, "No failure is reported, and there is no script.")
    if language := next((r.what for r in report.requirements if r.need is Need.NON_PYTHON), None):
        return Conclusion(Status.BLOCKED, f"Its code is in {language}, and only Python can be run.")
    lack = report.unusable or "there is no script"
    return Conclusion(Status.NO_SCRIPT, f"A failure is reported, but {lack}.")


def _without_reproducing(report: Report, candidate: Candidate, cells: list[Cell]) -> Conclusion:
    judging = [cell for cell in cells if cell.judges]
    failing = [cell for cell in judging if cell.settled is Verdict.OTHER_FAILURE]
    if not cells and not candidate.requirements:
        return Conclusion(Status.NOT_RUN, "There is a script, and no run has been asked for.")
    if not report.failure and not failing and not report.wrong_result and (judging or report.is_request):
        return Conclusion(Status.NOT_A_CRASH, "No failure is reported, and none was seen.")
    if not judging:
        return Conclusion(Status.BLOCKED, _why_blocked(candidate, cells))
    if report.wrong_result and len(failing) < len(judging):
        return Conclusion(
            Status.BLOCKED, "The script only prints its result; with an assertion it could be judged."
        )
    lead = f"Not reproduced on {builds(judging)}" if report.failure else f"No crash on {builds(judging)}"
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


def _after_reproducing(report: Report, history: History) -> Conclusion:
    status, lead = _decide(report, history)
    flaky, unjudged = history.flaky, [cell for cell in history.newer if not cell.judges]
    summary = sentence(
        lead,
        *history.backend_notes(),
        f"flaky ({flaky.reproductions} of {flaky.runs} runs on {flaky.build.id})" if flaky else None,
        ", ".join(f"{cell.build.id} could not judge it ({cell.verdict.label})" for cell in unjudged[-3:]),
        f"{history.deciding.build.id} is a maintainer's own build" if history.deciding.build.name else None,
        None if report.failure else "the report names no failure, so there was nothing to compare it with",
    )
    return Conclusion(status, summary, bool(history.regression), history.only_backend, bool(flaky))


def _decide(report: Report, history: History) -> tuple[Status, str]:
    deciding = history.deciding
    if deciding.settled is Verdict.REPRODUCED:
        return Status.STILL_BROKEN, history.still_broken()
    if deciding.settled is Verdict.OTHER_FAILURE:
        return (
            Status.CHANGED,
            f"Changed after {history.last.build.label}: {deciding.build.id} fails in another way",
        )
    if slow := history.timed_out:
        return Status.CHANGED, f"It passes on {deciding.build.id}, but {slow.build.id} times out"
    if uncured := history.uncured:
        return (
            Status.CHANGED,
            f"It passes on {deciding.build.id}, but that backend's fix did not mend {uncured.build.id}",
        )
    if history.luck > edges.DOUBTFUL:
        passes = count(history.passes, "pass", "es")
        return (
            Status.CHANGED,
            f"It passes on {deciding.build.id}, but the evidence is thin: {passes} could be luck",
        )
    return Status.FIXED, history.fixed(report.version)
