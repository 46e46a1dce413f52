"""All of a script's runs on one build, as one verdict."""

from dataclasses import dataclass, replace

from app.failures.failure import Failure, Kind
from app.mxnet.imports import NAIVE_ENGINE
from app.mxnet.releases import Backend, Build
from app.reports.report import Candidate, Need
from app.verdicts.expectation import Expectation
from app.verdicts.judge import Judgement, Verdict, judge, was_asleep
from app.verdicts.outcome import HARNESS_VERSION, Outcome
from app.verdicts.run import Mode, Purpose, Run, State

MIN_HANGS = 2
MAX_RUNS_AFTER_A_HANG, MAX_STARVED_RUNS = 5, 3
_WHY_ONLY_THERE = {
    Mode.SYNCHRONOUS: "Only NaiveEngine shows it: this release drops errors that nobody reads.",
    Mode.UNWAITED: "It shows only when the script ends with work still pending.",
}


@dataclass(frozen=True)
class Cell:
    build: Build
    verdict: Verdict
    reason: str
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


def held_back(candidate: Candidate, build: Build) -> str | None:
    """Why this script is not run on this build."""
    unmet = [
        r.what for r in candidate.requirements if r.need is not Need.GPU or build.backend is not Backend.GPU
    ]
    return f"It needs {' and '.join(unmet)}." if unmet else None


def is_forbidden(candidate: Candidate, build: Build) -> bool:
    """Other needs are guesses that a run can test; but a GPU script gives false passes on a CPU."""
    return Need.GPU in candidate.needs and build.backend is not Backend.GPU


def read_cell(
    candidate: Candidate,
    expected: Expectation,
    build: Build,
    runs: list[Run],
    *,
    is_asked_for: bool = False,
    slowest_pass: float = 0,
) -> Cell:
    """`runs` are this script's on this build, oldest first. `slowest_pass` is in seconds, on any build."""
    runs = [run for run in runs if run.purpose is not Purpose.DIAGNOSE]
    if (unmet := held_back(candidate, build)) and (
        not (runs or is_asked_for) or is_forbidden(candidate, build)
    ):
        return Cell(build, Verdict.SKIPPED, unmet, Verdict.SKIPPED)
    current = [run for run in runs if not _is_outdated(run)]
    is_outdated = len(current) < len(runs) and not any(run.observation for run in current)
    runs = runs if is_outdated else current
    tries = {
        mode: _Tries(mode, [run for run in runs if run.mode is mode], expected, build, slowest_pass)
        for mode in Mode
    }
    telling = tries[Mode.PLAIN]
    judgement, next_mode = telling.judgement, Mode.PLAIN if telling.is_unsure else None
    if judgement and judgement.verdict is Verdict.PASSED:
        checks = [tries[mode] for mode in _checks(candidate, expected, build)]
        telling, judgement, next_mode = _check_pass(telling, judgement, checks, runs[-1], is_outdated)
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
    verdict, reason = _progress(runs, settled, bool(next_mode))
    reproductions = counted.count(Verdict.REPRODUCED)
    if 0 < reproductions < len(counted) and verdict is Verdict.REPRODUCED:
        reason = f"In {reproductions} of {len(counted)} runs: {reason[0].lower()}{reason[1:]}"
    return Cell(
        build,
        verdict,
        reason,
        settled=settled.verdict if settled else None,
        observed=settled.observed if settled else None,
        runs=len(counted) or len(telling.judged),
        reproductions=reproductions,
        passes=counted.count(Verdict.PASSED),
        asked=asked,
        mode=telling.mode,
        next_mode=next_mode,
        is_outdated=is_outdated,
        is_interrupted=any(run.state in (State.CANCELLED, State.WAITING) for run in runs),
        is_at_limit=bool(settled and settled.is_at_limit),
        is_hidden=bool(settled and settled.is_hidden),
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
        judged = [(each.outcome, judge(each, expected, build.backend is Backend.GPU)) for each in seen]
        self.judged = _without_slow_runs(judged, slowest_pass)
        hangs = sum(map(_is_hang, self.judged))
        if 0 < hangs < MIN_HANGS:
            reason = f"It seemed to hang in one run of {len(self.judged)}, and a hang has to show twice."
            once = Judgement(Verdict.TIMED_OUT, reason)
            self.judged = [*(found for found in self.judged if not _is_hang(found)), once]
            self.is_unsure = len(seen) < MAX_RUNS_AFTER_A_HANG
        else:
            is_starved = bool(self.judged) and all(found.is_starved for found in self.judged)
            self.is_unsure = is_starved and len(seen) < MAX_STARVED_RUNS

    @property
    def judgement(self) -> Judgement | None:
        """One reproduction outweighs any number of passes. Among lesser results the latest counts."""
        rank = {Verdict.REPRODUCED: 3, Verdict.OTHER_FAILURE: 2, Verdict.ERROR: 0}
        return max(reversed(self.judged), key=lambda found: rank.get(found.verdict, 1), default=None)


def _is_hang(judgement: Judgement) -> bool:
    return bool(judgement.observed and judgement.observed.kind is Kind.HANG)


def _without_slow_runs(judged: list[tuple[Outcome, Judgement]], slowest_pass: float) -> list[Judgement]:
    """Where a pass takes much of the time allowed, running out of it tells of a slow run and not of a hang."""
    own = max((outcome.seconds for outcome, found in judged if found.verdict is Verdict.PASSED), default=0)
    kept = []
    for outcome, found in judged:
        if _is_hang(found) and not was_asleep(outcome) and 3 * slowest_pass > outcome.seconds:
            reason = f"It was still computing after {outcome.seconds:.0f} s, and a pass takes {slowest_pass:.0f} s."
            found = Judgement(Verdict.TIMED_OUT, reason)
        if not (found.verdict is Verdict.TIMED_OUT and 3 * own > outcome.seconds):
            kept.append(found)
    return kept


def _checks(candidate: Candidate, expected: Expectation, build: Build) -> list[Mode]:
    """The modes that may show a failure which a plain run hides."""
    is_hang = expected.failure and expected.failure.kind is Kind.HANG
    is_synchronous = NAIVE_ENGINE.items() <= candidate.script.env.items()
    needed = {
        Mode.SYNCHRONOUS: build.hides_async_errors and not is_hang,
        Mode.UNWAITED: expected.may_come_at_exit,
    }
    return [mode for mode, is_needed in needed.items() if is_needed and not is_synchronous]


def _check_pass(
    plain: _Tries, passed: Judgement, checks: list[_Tries], latest: Run, is_outdated: bool
) -> tuple[_Tries, Judgement, Mode | None]:
    """Return the runs that tell, what they say, and the mode of a check that is still to be made.

    Each mode hides some failures too, so a check can only expose one, and never clear one.
    """
    for check in checks:
        if not (found := check.judgement):
            if not is_outdated:
                return plain, passed, check.mode
        elif check.is_unsure:
            return plain, passed, check.mode
        # Some releases crash at any exit with work pending, which is not this script's bug.
        elif found.verdict is Verdict.REPRODUCED or (
            found.verdict is Verdict.OTHER_FAILURE and check.mode is Mode.SYNCHRONOUS
        ):
            return check, replace(found, reason=f"{found.reason} ({_WHY_ONLY_THERE[check.mode]})"), None
        elif found.verdict in (Verdict.ERROR, Verdict.TIMED_OUT):
            reason = f"It passed, but the check {check.mode.note} failed. {found.reason}"
            was_rerun = latest.mode is Mode.PLAIN or (latest.mode is check.mode and not latest.observation)
            return plain, Judgement(found.verdict, reason), check.mode if was_rerun else None
    return plain, passed, None


def _progress(runs: list[Run], settled: Judgement | None, wants_more: bool) -> tuple[Verdict, str]:
    latest = {run.state: run for run in runs}
    if running := latest.get(State.RUNNING):
        return Verdict.RUNNING, running.note or "It is running."
    if State.QUEUED in latest or wants_more or not runs:
        return Verdict.QUEUED, "It is waiting for its turn."
    if waiting := latest.get(State.WAITING):
        return Verdict.WAITING, waiting.note or "It is waiting."
    if settled:
        return settled.verdict, settled.reason
    return Verdict.CANCELLED, "A maintainer stopped it."
