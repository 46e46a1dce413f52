"""All of a script's runs on one build, as one verdict."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.builds.build import Backend, Build
from app.failures.failure import Failure, Kind
from app.libraries.registry import library_of, runtime_of
from app.reports.report import Candidate, Need
from app.runs.outcome import HARNESS_VERSION
from app.runs.run import Mode, Purpose, Run, State
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Judgement, Reason, Verdict, describe_mode, describe_reason

MIN_HANGS = 2
MAX_RUNS_AFTER_A_HANG, MAX_STARVED_RUNS = 5, 3


@dataclass(frozen=True)
class Cell:
    build: Build
    judgement: Judgement  # as it is shown now, which may be queued or running
    settled: Verdict | None = None  # what the finished runs say, while others may be under way
    observed: Failure | None = None
    runs: int = 0
    reproductions: int = 0
    passes: int = 0
    asked: int = 0  # runs of any state; bounds the repeats, even if each one fails on our side
    mode: Mode = Mode.PLAIN  # in which its failure shows, so its repeats use that too
    next_mode: Mode | None = None  # of the run that it needs before it can be believed
    is_outdated: bool = False  # an older harness made its outcomes
    is_interrupted: bool = False  # some of its runs were cancelled, or wait
    is_at_limit: bool = False
    is_hidden: bool = False
    failed_check: Mode | None = None  # it passed, but the run in this mode gave no answer

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def is_active(self) -> bool:
        return self.verdict.is_active

    @property
    def is_open(self) -> bool:
        """Its first trustworthy verdict is still to come."""
        return self.is_active and (not self.settled or self.is_outdated)

    @property
    def judges(self) -> bool:
        return bool(self.settled and self.settled.judges)

    @property
    def is_flaky(self) -> bool:
        return 0 < self.reproductions < self.runs

    @property
    def signal(self) -> str | None:
        return self.observed.signal if self.observed and self.judges else None


def reproduced(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.settled is Verdict.REPRODUCED]


def describe_cell(cell: Cell) -> str:
    """Put the reason for a cell's verdict into words."""
    text, library = describe_reason(cell.judgement), library_of(cell.build)
    if cell.verdict is not cell.settled:
        return text
    if cell.failed_check:
        return (
            f"It passed, but a second run {describe_mode(cell.failed_check, library)} gave no answer. {text}"
        )
    lead = {
        Mode.SYNCHRONOUS: f"Only a run {describe_mode(cell.mode, library)} shows this, because this release "
        "drops errors that a script does not read. ",
        Mode.UNWAITED: "This happens only when the script ends with work still pending. ",
    }.get(cell.mode, "")
    return f"{lead}{f'This happened in {cell.reproductions} of {cell.runs} runs. ' if cell.is_flaky else ''}{text}"


def unmet_needs(candidate: Candidate, build: Build) -> str:
    """Return what keeps this script from running on this build, as the end of the sentence "It needs …"."""
    has_gpu = build.backend is Backend.GPU
    return " and ".join(r.what for r in candidate.requirements if not (has_gpu and r.need is Need.GPU))


def is_forbidden(candidate: Candidate, build: Build) -> bool:
    """Other needs are guesses that a run can test; but a GPU script gives false passes on a CPU."""
    return Need.GPU in candidate.needs and build.backend is not Backend.GPU


def read_cell(
    candidate: Candidate,
    expected: Expectation,
    build: Build,
    runs: list[Run],
    is_asked_for: bool,
    slowest_pass: float,
) -> Cell:
    """`runs` are this script's on this build, oldest first. `slowest_pass` is in seconds, on any build."""
    runs = [run for run in runs if run.purpose is not Purpose.DIAGNOSE]
    unmet = unmet_needs(candidate, build)
    if unmet and (not (runs or is_asked_for) or is_forbidden(candidate, build)):
        return Cell(build, Judgement(Verdict.SKIPPED, Reason.NEEDS, detail=unmet), Verdict.SKIPPED)
    current = [run for run in runs if not _is_outdated(run)]
    is_outdated = len(current) < len(runs) and not any(run.observation for run in current)
    runs = runs if is_outdated else current
    tries = {
        mode: _Tries(mode, [run for run in runs if run.mode is mode], expected, build, slowest_pass)
        for mode in Mode
    }
    telling = tries[Mode.PLAIN]
    judgement, next_mode = telling.judgement, Mode.PLAIN if telling.is_unsure else None
    failed_check = None
    if judgement and judgement.verdict is Verdict.PASSED:
        checks = [tries[mode] for mode in _checks(candidate, expected, build)]
        check, next_mode = _deciding_check(checks, runs[-1], is_outdated)
        if check and check.judgement:
            judgement = check.judgement
            telling, failed_check = (check, None) if judgement.verdict.judges else (telling, check.mode)
    counted = [found.verdict for found in telling.judged if found.verdict is not Verdict.ERROR]
    asked = len(telling.runs)
    if judgement and judgement.verdict is Verdict.PASSED:
        counted += [found.verdict for found in tries[Mode.UNWAITED].judged if found.verdict is Verdict.PASSED]
        asked += len(tries[Mode.UNWAITED].runs)
    settled = None if next_mode and not is_outdated else judgement
    if is_outdated:
        next_mode = None if current else Mode.PLAIN
    elif next_mode and any(not run.observation for run in tries[next_mode].runs):
        next_mode = None  # it has been asked for
    return Cell(
        build,
        _progress(runs, settled, bool(next_mode)),
        settled=settled.verdict if settled else None,
        observed=settled.observed if settled and not failed_check else None,
        runs=len(counted) or len(telling.judged),
        reproductions=counted.count(Verdict.REPRODUCED),
        passes=counted.count(Verdict.PASSED),
        asked=asked,
        mode=telling.mode,
        next_mode=next_mode,
        is_outdated=is_outdated,
        is_interrupted=any(run.state in (State.CANCELLED, State.WAITING) for run in runs),
        is_at_limit=bool(settled and settled.is_at_limit and not failed_check),
        is_hidden=bool(settled and settled.is_hidden),
        failed_check=failed_check,
    )


def _is_outdated(run: Run) -> bool:
    return bool(run.observation and run.observation.outcome.harness < HARNESS_VERSION)


class _Tries:
    """A cell's runs in one mode."""

    def __init__(
        self, mode: Mode, runs: list[Run], expected: Expectation, build: Build, slowest_pass: float
    ) -> None:
        self.mode, self.runs = mode, runs
        seen = [run.observation for run in runs if run.observation]
        judged = [judge(each, expected, build.backend is Backend.GPU) for each in seen]
        self.judged = _without_slow_runs(judged, slowest_pass)
        hangs = sum(map(_is_hang, self.judged))
        if 0 < hangs < MIN_HANGS:
            once = Judgement(Verdict.TIMED_OUT, Reason.HUNG_ONCE, number=len(self.judged))
            self.judged = [*(found for found in self.judged if not _is_hang(found)), once]
            self.is_unsure = len(seen) < MAX_RUNS_AFTER_A_HANG
        else:
            is_starved = bool(self.judged) and all(found.reason is Reason.BUSY_HOST for found in self.judged)
            self.is_unsure = is_starved and len(seen) < MAX_STARVED_RUNS

    @property
    def judgement(self) -> Judgement | None:
        """One reproduction outweighs any number of passes. Among lesser results the latest counts."""
        rank = {Verdict.REPRODUCED: 3, Verdict.OTHER_FAILURE: 2, Verdict.ERROR: 0}
        return max(reversed(self.judged), key=lambda found: rank.get(found.verdict, 1), default=None)


def _is_hang(judgement: Judgement) -> bool:
    return bool(judgement.observed and judgement.observed.kind is Kind.HANG)


def _without_slow_runs(judged: list[Judgement], slowest_pass: float) -> list[Judgement]:
    """Where a pass takes much of the time allowed, running out of it tells of a slow run and not of a hang."""
    own = max((found.outcome.seconds for found in judged if found.verdict is Verdict.PASSED), default=0)
    kept = []
    for found in judged:
        outcome = found.outcome
        if _is_hang(found) and not outcome.was_asleep and 3 * slowest_pass > outcome.seconds:
            found = Judgement(Verdict.TIMED_OUT, Reason.STILL_COMPUTING, number=slowest_pass, outcome=outcome)
        if not (found.verdict is Verdict.TIMED_OUT and 3 * own > outcome.seconds):
            kept.append(found)
    return kept


def _checks(candidate: Candidate, expected: Expectation, build: Build) -> list[Mode]:
    """The modes that may show a failure which a plain run hides."""
    is_hang = expected.failure and expected.failure.kind is Kind.HANG
    is_synchronous = library_of(build).is_synchronous(candidate.script.env)
    needed = {
        Mode.SYNCHRONOUS: runtime_of(build).hides_async_errors and not is_hang,
        Mode.UNWAITED: expected.may_come_at_exit,
    }
    return [mode for mode, is_needed in needed.items() if is_needed and not is_synchronous]


def _deciding_check(
    checks: list[_Tries], latest: Run, is_outdated: bool
) -> tuple[_Tries | None, Mode | None]:
    """Return the check that overrules a pass, and the mode of a check that has still to be run.

    Each mode also hides some failures, so a check can expose a failure but never clear one.
    """
    for check in checks:
        if not (found := check.judgement):
            if not is_outdated:
                return None, check.mode
        elif check.is_unsure:
            return None, check.mode
        # Some releases crash at any exit with work pending, which is not this script's bug.
        elif found.verdict is Verdict.REPRODUCED or (
            found.verdict is Verdict.OTHER_FAILURE and check.mode is Mode.SYNCHRONOUS
        ):
            return check, None
        elif found.verdict in (Verdict.ERROR, Verdict.TIMED_OUT):
            was_rerun = latest.mode is Mode.PLAIN or (latest.mode is check.mode and not latest.observation)
            return check, check.mode if was_rerun else None
    return None, None


def _progress(runs: list[Run], settled: Judgement | None, wants_more: bool) -> Judgement:
    latest = {run.state: run for run in runs}
    if running := latest.get(State.RUNNING):
        # A cell's run has a note only while its build is being installed.
        return Judgement(
            Verdict.RUNNING, Reason.INSTALLING if running.note else Reason.RUNNING, detail=running.note or ""
        )
    if State.QUEUED in latest or wants_more or not runs:
        return Judgement(Verdict.QUEUED, Reason.QUEUED)
    if waiting := latest.get(State.WAITING):
        return Judgement(Verdict.WAITING, Reason.WAITING, detail=waiting.note or "It is waiting.")
    return settled or Judgement(Verdict.CANCELLED, Reason.CANCELLED)
