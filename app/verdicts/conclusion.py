"""The whole matrix in one sentence."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from app.mxnet.releases import CATALOGUE, Backend
from app.mxnet.versions import is_release
from app.reports.report import Candidate, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell
from app.verdicts.judge import Verdict

_WORST_LAST = (Verdict.PASSED, Verdict.OTHER_FAILURE, Verdict.REPRODUCED)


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


def conclude(
    report: Report, candidate: Candidate | None, cells: list[Cell], *, trying: bool = False
) -> Conclusion:
    """`cells` go from old to new. `trying` says that other candidates are still being run."""
    if candidate is None:
        return _without_script(report)
    if any(cell.settled is Verdict.REPRODUCED for cell in cells):
        return _after_reproducing(report, cells)
    if any(cell.is_active for cell in cells):
        return _pending(cells)
    if trying:
        return Conclusion(Status.PENDING, "The likeliest script did not fail as reported; trying the others.")
    return _without_reproducing(report, candidate, cells)


def _without_script(report: Report) -> Conclusion:
    if not report.failure:
        return Conclusion(Status.NOT_A_CRASH, "No failure is reported, and there is no script.")
    if language := next((r.what for r in report.requirements if r.need is Need.NON_PYTHON), None):
        return Conclusion(Status.BLOCKED, f"Its code is in {language}, and only Python can be run.")
    return Conclusion(
        Status.NO_SCRIPT, f"A failure is reported, but {report.unusable or 'there is no script'}."
    )


def _without_reproducing(report: Report, candidate: Candidate, cells: list[Cell]) -> Conclusion:
    judging = [cell for cell in cells if cell.settled in _WORST_LAST]
    failing = [cell for cell in judging if cell.settled is Verdict.OTHER_FAILURE]
    if not cells and not candidate.requirements:
        return Conclusion(Status.NOT_RUN, "There is a script, and no run has been asked for.")
    if not report.failure and not failing and not report.wrong_result and (judging or report.is_request):
        return Conclusion(Status.NOT_A_CRASH, "No failure is reported, and none was seen.")
    if not judging:
        return Conclusion(Status.BLOCKED, _why_blocked(candidate, cells))
    if report.wrong_result and len(failing) < len(judging):
        return Conclusion(
            Status.BLOCKED, "The script only prints a wrong result, so it needs an assertion to be judged."
        )
    parts = [f"Not reproduced on {_count(len(judging), 'build')}, {_span(judging)}"]
    parts += [f"it fails in another way on {_ids(failing)}"] * bool(failing)
    if report.version and not any(is_release(cell.build, report.version) for cell in judging):
        parts.append(f"the reporter's {report.version} could not be judged")
    return Conclusion(Status.NOT_REPRODUCED, "; ".join(parts) + ".")


def _why_blocked(candidate: Candidate, cells: list[Cell]) -> str:
    waiting = next((cell for cell in cells if cell.verdict is Verdict.WAITING), None)
    if candidate.requirements:
        needs = " and ".join(requirement.what for requirement in candidate.requirements)
        return f"The script needs {needs}." + (f" {waiting.reason}" if waiting else "")
    commonest = Counter(cell.verdict for cell in cells).most_common(1)[0][0]
    return (
        f"No build can judge it. {next(cell.reason for cell in reversed(cells) if cell.verdict is commonest)}"
    )


def _after_reproducing(report: Report, cells: list[Cell]) -> Conclusion:
    reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
    backends = {cell.build.backend for cell in reproduced}
    lineage = [cell for cell in cells if cell.build.backend in backends and cell.settled in _WORST_LAST]
    deciding = max(
        lineage, key=lambda cell: (cell.build.release, _WORST_LAST.index(cell.settled or Verdict.PASSED))
    )
    last = reproduced[-1]
    later = [cell for cell in lineage if cell.build.release > last.build.release]
    newer = [cell for cell in cells if cell.build.release > deciding.build.release]

    open_cells = [cell for cell in cells if cell.is_active and cell.settled is not Verdict.REPRODUCED]
    if any(
        cell.build.release > deciding.build.release
        or (later and (cell.build.release == deciding.build.release or cell.build.backend not in backends))
        for cell in open_cells
    ):
        return _pending(cells)

    regression = _regression(reproduced[0], lineage)
    if deciding.settled is Verdict.REPRODUCED:
        status, lead = Status.STILL_BROKEN, _still_broken(deciding, reproduced, regression)
    elif deciding.settled is Verdict.OTHER_FAILURE:
        status = Status.CHANGED
        lead = f"Changed after {last.build.version}: {deciding.build.id} fails in another way"
    elif slow := [cell for cell in newer if cell.settled is Verdict.TIMED_OUT]:
        status, lead = (
            Status.CHANGED,
            f"Changed: it passes on {deciding.build.id}, but times out on {_ids(slow)}",
        )
    else:
        chance = edges.luck(last, sum(cell.passes for cell in later))
        is_sure = last.runs >= edges.MIN_RUNS and chance <= edges.SURE
        if not is_sure and any(cell.is_active for cell in cells):
            return _pending(cells)
        status, lead = _fixed(last, later, deciding, chance)

    only = _only_backend(cells, backends)
    flaky = [cell for cell in reproduced if cell.is_flaky]
    parts = [lead]
    parts += [f"{only.label} only"] if only else _backend_differences(cells, backends, deciding, status)
    parts += (
        [f"flaky ({flaky[-1].reproductions} of {flaky[-1].runs} runs on {flaky[-1].build.id})"]
        if flaky
        else []
    )
    if unjudged := [
        cell
        for cell in newer
        if cell.settled not in (*_WORST_LAST, Verdict.TIMED_OUT)
        or (status is Status.STILL_BROKEN and cell.settled is Verdict.TIMED_OUT)
    ]:
        parts.append(
            ", ".join(f"{cell.build.id} could not judge it ({cell.verdict.label})" for cell in unjudged[-2:])
        )
    parts += ["the report names no failure, so there was nothing to compare it with"] * (not report.failure)
    return Conclusion(status, "; ".join(parts) + ".", bool(regression), only, bool(flaky))


def _fixed(last: Cell, later: list[Cell], deciding: Cell, chance: float) -> tuple[Status, str]:
    passes = _count(sum(cell.passes for cell in later), "pass", "es")
    if chance > edges.DOUBTFUL:
        return (
            Status.CHANGED,
            f"It passes on {deciding.build.id}, but {passes} could be luck, so it is not called fixed",
        )
    failing = [last, *(cell for cell in later if cell.settled is Verdict.OTHER_FAILURE)][-1]
    first = next(cell for cell in later if cell.build.release > failing.build.release)
    lead = f"Fixed between {failing.build.version} and {first.build.version}"
    lead += f" (it failed in another way after {last.build.version})" if failing is not last else ""
    lead += f", and passes on {deciding.build.id}"
    return Status.FIXED, lead + (f", though the evidence is thin ({passes})" if chance > edges.SURE else "")


def _regression(first: Cell, lineage: list[Cell]) -> str | None:
    earlier = [cell for cell in lineage if cell.build.release < first.build.release]
    if not earlier or earlier[-1].settled is not Verdict.PASSED:
        return None
    good, bad = earlier[-1].build, first.build
    skipped = any(good.release < build.release < bad.release for build in CATALOGUE.values())
    return f"Regressed between {good.version} and {bad.version}" if skipped else f"Regressed in {bad.version}"


def _still_broken(deciding: Cell, reproduced: list[Cell], regression: str | None) -> str:
    if regression:
        return f"{regression}, and still broken on {deciding.build.id}"
    oldest = reproduced[0].build.version
    return f"Still broken on {deciding.build.id}" + (
        f", as far back as {oldest}" * (oldest != deciding.build.version)
    )


def _only_backend(cells: list[Cell], backends: set[Backend]) -> Backend | None:
    """Said only when another backend passes within the range of releases that have the bug."""
    releases = [cell.build.release for cell in cells if cell.settled is Verdict.REPRODUCED]
    spared = any(
        cell.settled is Verdict.PASSED
        and cell.build.backend not in backends
        and releases[0] <= cell.build.release <= releases[-1]
        for cell in cells
    )
    return next(iter(backends)) if spared and len(backends) == 1 else None


def _backend_differences(
    cells: list[Cell], backends: set[Backend], deciding: Cell, status: Status
) -> list[str]:
    others = [cell for cell in cells if cell.build.backend not in backends]
    notes = []
    if failing := [cell for cell in others if cell.settled is Verdict.OTHER_FAILURE]:
        notes.append(f"it fails in another way on {_ids(failing)}")
    passing = [c for c in cells if c.settled is Verdict.PASSED and c.build.release >= deciding.build.release]
    if passing and status is not Status.FIXED and deciding not in passing:
        notes.append(f"it passes on {_ids(passing)}")
    return notes


def _pending(cells: list[Cell]) -> Conclusion:
    reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
    unsettled = sum(cell.is_active and not cell.settled for cell in cells)
    progress = f"{_count(unsettled, 'build')} to go" if unsettled else "repeating runs to be sure"
    return Conclusion(
        Status.PENDING,
        f"Reproduced on {reproduced[-1].build.id}; {progress}." if reproduced else f"Running: {progress}.",
    )


def _ids(cells: list[Cell]) -> str:
    ids = [cell.build.id for cell in cells]
    return " and ".join(ids) if len(ids) < 3 else f"{len(ids)} builds, {_span(cells)}"


def _span(cells: list[Cell]) -> str:
    old, new = cells[0].build.version, cells[-1].build.version
    return f"of {old}" if old == new else f"from {old} to {new}"


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number} {noun}{plural * (number != 1)}"
