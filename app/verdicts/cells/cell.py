"""Combines all the runs of one script on one build into one cell of the matrix."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.builds.build import Backend, Build
from app.failures.failure import Failure, Kind
from app.failures.matching import is_memory_damage
from app.libraries.registry import library_of, runtime_of
from app.reports.report import Candidate, Need
from app.runs.outcome import HARNESS_VERSION, Outcome, oldest_trusted_harness
from app.runs.rate import Rate
from app.runs.run import Mode, Purpose, Run, State
from app.verdicts.cells.judge import judge_runs
from app.verdicts.cells.reasons import Judgement, Reason, Verdict, describe_mode, describe_reason
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.prints import Prints

MIN_HANGS = 2  # a hang counts only if this many runs show it
MAX_RUNS_AFTER_A_HANG = 5
MAX_RUNS_ON_A_BUSY_HOST = 3
MIN_RUNS_TO_COMPARE = 2  # a second run shows whether the output varies
MIN_RUNS_FOR_MEMORY_DAMAGE = 3  # a write to the wrong address often does no visible harm


@dataclass(frozen=True)
class Cell:
    build: Build
    judgement: Judgement  # what the matrix shows now, which may be "queued" or "running"
    settled_by: Judgement | None = None  # that of the finished runs, even while repeats are running
    runs: int = 0  # the finished runs that count for the verdict
    reproductions: int = 0
    passes: int = 0
    requested_runs: int = 0  # runs in any state; this limits the repeats, even if every one ends in an error
    mode: Mode = Mode.PLAIN  # the mode that shows the failure, which the repeats must use too
    next_mode: Mode | None = None  # the mode of a run to ask for before the verdict can be trusted
    is_outdated: bool = False  # all its outcomes come from an older harness
    is_interrupted: bool = False  # some of its runs were cancelled or are waiting
    inconclusive_mode: Mode | None = None  # it passed, but the recheck in this mode gave no answer
    # Each set of versions that gave its verdict, its usual one first.
    packages: tuple[tuple[str, ...], ...] = ()
    may_fork: bool = False
    script_hash: str = field(default="", compare=False)
    all_runs: Sequence[Run] = field(default=(), compare=False, repr=False)  # also those that do not count

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def settled(self) -> Verdict | None:
        return self.settled_by.verdict if self.settled_by else None

    @property
    def observed(self) -> Failure | None:
        return self.settled_by.observed if self.settled_by and not self.inconclusive_mode else None

    @property
    def is_at_limit(self) -> bool:
        return self.reason in (Reason.LIMIT, Reason.OUT_OF_MEMORY) and not self.inconclusive_mode

    @property
    def is_active(self) -> bool:
        return self.verdict.is_active

    @property
    def awaits_verdict(self) -> bool:
        """Is it active for its first verdict on the current harness, and not only for repeats?"""
        return self.is_active and (not self.settled or self.is_outdated)

    @property
    def can_judge(self) -> bool:
        return bool(self.settled and self.settled.can_judge) or self.is_clear

    @property
    def reason(self) -> Reason | None:
        return self.settled_by.reason if self.settled_by else None

    @property
    def is_clear(self) -> bool:
        """Is the defect gone here, or likely gone?"""
        is_likely_gone = self.reason in (Reason.WRONG_RESULT_GONE, Reason.STILL_DIFFERS)
        return self.settled is Verdict.PASSED or is_likely_gone

    @property
    def rate(self) -> Rate:
        return Rate(self.reproductions, self.runs)

    @property
    def is_flaky(self) -> bool:
        return self.rate.is_flaky

    @property
    def signal(self) -> str | None:
        return self.observed.signal if self.observed and self.can_judge else None

    def runs_in(self, mode: Mode) -> list[Run]:
        return [run for run in self.all_runs if run.mode is mode]

    def new_run(self, purpose: Purpose, mode: Mode = Mode.PLAIN, pins: tuple[str, ...] = ()) -> Run:
        return Run(self.script_hash, self.build.id, purpose, mode, pins=pins)

    def repeats(self, mode: Mode, count: int) -> list[Run]:
        purpose = Purpose.REPEAT if self.may_fork and mode is not Mode.UNWAITED else Purpose.CONFIRM
        return [self.new_run(purpose, mode)] * count


def reproduced_cells(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.settled is Verdict.REPRODUCED]


def without_own_builds(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if not cell.build.name]


def without_quiet_nightlies(cells: list[Cell]) -> list[Cell]:
    """Leave out each nightly that only repeats the verdict of both its neighbours, so that a matrix stays narrow."""
    quiet = set()
    for backend in Backend:
        row = [cell for cell in without_own_builds(cells) if cell.build.backend is backend]
        judging = [cell for cell in row if cell.can_judge]
        quiet |= {cell.build for cell in row[:-1] if not (cell.can_judge or cell.verdict.is_unfinished)}
        for before, cell, after in zip(judging, judging[1:], judging[2:], strict=False):
            if before.verdict is cell.verdict is after.verdict:
                quiet.add(cell.build)
    return [cell for cell in cells if not (cell.build.is_nightly and cell.build in quiet)]


def describe_cell(cell: Cell) -> str:
    text, library = describe_reason(cell.judgement), library_of(cell.build)
    if cell.verdict is not cell.settled:
        return text
    if mode := cell.inconclusive_mode:
        return f"It passed, but a second run {describe_mode(mode, library)} gave no answer. {text}"
    mode_notes = {
        Mode.SYNCHRONOUS: f"Only a run {describe_mode(cell.mode, library)} shows this, because this release "
        "drops errors that a script does not read. ",
        Mode.UNWAITED: "This happens only when the script ends with work still pending. ",
    }
    flaky_note = f"This happened in {cell.reproductions} of {cell.runs} runs. " if cell.is_flaky else ""
    return mode_notes.get(cell.mode, "") + flaky_note + text


def describe_unmet_needs(candidate: Candidate, build: Build) -> str:
    """Return what keeps this script from running on this build, as the end of the sentence "It needs …"."""
    has_gpu = build.backend is Backend.GPU
    return " and ".join(r.what for r in candidate.requirements if not (has_gpu and r.need is Need.GPU))


def is_missing_gpu(candidate: Candidate, build: Build) -> bool:
    """A GPU script would give false passes on a CPU. Any other need is only a guess, which a run can test."""
    return Need.GPU in candidate.needs and build.backend is not Backend.GPU


def read_cell(
    candidate: Candidate, oracle: Oracle, build: Build, runs: list[Run], is_asked_for: bool, slowest: float
) -> Cell:
    """`runs` are the script's runs on this build, oldest first.

    `slowest` is the most seconds that the script took to finish on any build.
    """
    pinned = [run for run in runs if run.purpose is Purpose.SAME_PACKAGES]
    runs = [run for run in runs if run.purpose not in (Purpose.DIAGNOSE, Purpose.SAME_PACKAGES)]
    unmet, script_hash = describe_unmet_needs(candidate, build), candidate.script_on(build).hash
    if unmet and (not (runs or is_asked_for) or is_missing_gpu(candidate, build)):
        skipped = Judgement(Verdict.SKIPPED, Reason.NEEDS, detail=unmet)
        return Cell(build, skipped, skipped, script_hash=script_hash)
    # Outcomes from an older harness count only until the current harness gives one.
    trusted = oldest_trusted_harness(candidate.script.code)
    current = [run for run in runs if not (run.outcome and _is_outdated(run.outcome, oracle, trusted))]
    is_outdated = len(current) < len(runs) and not any(run.observation for run in current)
    runs = runs if is_outdated else current
    modes = (oracle.mode, Mode.SYNCHRONOUS, Mode.UNWAITED)
    by_mode = {mode: _RunsInMode(mode, runs, oracle, build, slowest) for mode in modes}

    deciding = by_mode[oracle.mode]
    judgement, inconclusive_mode = deciding.judgement, None
    next_mode = oracle.mode if deciding.needs_repeat else None
    if judgement and judgement.verdict in (Verdict.PASSED, Verdict.UNDECIDED) and not next_mode:
        rechecks = [by_mode[mode] for mode in _recheck_modes(candidate, oracle, build)]
        recheck, next_mode = _recheck_pass(rechecks, runs[-1], is_outdated)
        if recheck and recheck.judgement:
            judgement = recheck.judgement
            if judgement.verdict.can_judge:
                deciding = recheck
            else:
                inconclusive_mode = recheck.mode

    counted = [verdict for verdict in deciding.verdicts if verdict is not Verdict.ERROR]
    requested_runs = len(deciding.runs)
    if judgement and judgement.verdict is Verdict.PASSED:  # the repeats of a pass may be unwaited runs
        counted += [verdict for verdict in by_mode[Mode.UNWAITED].verdicts if verdict is Verdict.PASSED]
        requested_runs += len(by_mode[Mode.UNWAITED].runs)
    settled = None if next_mode and not is_outdated else judgement
    if is_outdated:
        next_mode = None if current else Mode.PLAIN
    elif next_mode and any(not run.observation for run in by_mode[next_mode].runs):
        next_mode = None  # that run has already been asked for
    judged = [settled, *judge_runs(pinned, oracle, build)] if settled else []
    return Cell(
        build,
        _shown_judgement(runs + pinned, settled, needs_run=bool(next_mode)),
        settled,
        runs=len(counted) or len(deciding.verdicts),
        reproductions=counted.count(Verdict.REPRODUCED),
        passes=counted.count(Verdict.PASSED) + counted.count(Verdict.UNDECIDED),
        requested_runs=requested_runs,
        mode=deciding.mode,
        next_mode=next_mode,
        is_outdated=is_outdated,
        is_interrupted=any(run.state in (State.CANCELLED, State.WAITING) for run in runs),
        inconclusive_mode=inconclusive_mode,
        packages=tuple(each.outcome.packages for each in judged if each.reason is judged[0].reason),
        script_hash=script_hash,
    )


def _is_outdated(outcome: Outcome, oracle: Oracle, oldest_trusted: int) -> bool:
    needs_prints = isinstance(oracle, Prints) or (isinstance(oracle, Fails) and not oracle.is_conclusive)
    lacks_prints = outcome.harness < HARNESS_VERSION and outcome.printed is None and needs_prints
    return outcome.harness < oldest_trusted or lacks_prints


class _RunsInMode:
    def __init__(self, mode: Mode, runs: list[Run], oracle: Oracle, build: Build, slowest_pass: float):
        self.mode = mode
        self.runs = [run for run in runs if run.mode is mode]
        judgements = judge_runs(self.runs, oracle, build)
        finished = len(judgements)
        # A build that can no longer be installed, such as a vanished nightly, keeps its results.
        if any(each.verdict.can_judge or each.verdict is Verdict.UNDECIDED for each in judgements):
            judgements = [each for each in judgements if not each.outcome.lacks]
        judgements = _discount_slow_runs(judgements, slowest_pass)
        if 0 < sum(map(_is_hang, judgements)) < MIN_HANGS:
            hung_once = Judgement(Verdict.TIMED_OUT, Reason.HUNG_ONCE, number=len(judgements))
            judgements = [*(each for each in judgements if not _is_hang(each)), hung_once]
            self.needs_repeat = finished < MAX_RUNS_AFTER_A_HANG
        else:
            was_busy = bool(judgements) and all(each.reason is Reason.BUSY_HOST for each in judgements)
            self.needs_repeat = was_busy and finished < MAX_RUNS_ON_A_BUSY_HOST
            if isinstance(oracle, Prints) and mode is Mode.PLAIN and finished < MIN_RUNS_TO_COMPARE:
                self.needs_repeat |= any(each.lines or each.outcome.finished for each in judgements)
            # An asynchronous build gets its second chance from the unwaited run.
            if any(map(is_memory_damage, _failures_of(oracle))) and not runtime_of(build).is_asynchronous:
                has_only_passed = {each.verdict for each in judgements} == {Verdict.PASSED}
                self.needs_repeat |= has_only_passed and finished < MIN_RUNS_FOR_MEMORY_DAMAGE
        self.verdicts = [each.verdict for each in judgements]
        # One reproduction outweighs any number of passes. Among verdicts of equal rank, the latest counts.
        ranks = {Verdict.REPRODUCED: 3, Verdict.OTHER_FAILURE: 2, Verdict.ERROR: 0}
        self.judgement = max(reversed(judgements), key=lambda each: ranks.get(each.verdict, 1), default=None)


def _failures_of(oracle: Oracle) -> tuple[Failure, ...]:
    return oracle.failures if isinstance(oracle, Fails) else ()


def _is_hang(judgement: Judgement) -> bool:
    return bool(judgement.observed and judgement.observed.kind is Kind.HANG)


def _discount_slow_runs(judgements: list[Judgement], slowest_pass: float) -> list[Judgement]:
    """If a pass takes over a third of the time limit, a run that reaches the limit may only be slow.

    After such a pass on any build, a run that was still computing is not a hang.
    After such a pass among `judgements`, a timeout is left out.
    """
    pass_seconds = [each.outcome.seconds for each in judgements if each.verdict is Verdict.PASSED]
    slowest_pass_here = max(pass_seconds, default=0)
    kept = []
    for each in judgements:
        outcome = each.outcome
        if _is_hang(each) and not outcome.was_asleep and 3 * slowest_pass > outcome.seconds:
            each = Judgement(Verdict.TIMED_OUT, Reason.STILL_COMPUTING, number=slowest_pass, outcome=outcome)
        if not (each.verdict is Verdict.TIMED_OUT and 3 * slowest_pass_here > outcome.seconds):
            kept.append(each)
    return kept


def _recheck_modes(candidate: Candidate, oracle: Oracle, build: Build) -> list[Mode]:
    """A plain run can hide a failure. Return the modes in which a pass must be run again to rule that out."""
    is_hang = any(failure.kind is Kind.HANG for failure in _failures_of(oracle)[:1])
    runtime, modes = runtime_of(build), []
    if runtime.hides_async_errors and not is_hang:
        modes.append(Mode.SYNCHRONOUS)
    if runtime.is_asynchronous and isinstance(oracle, Fails) and oracle.may_come_at_exit:
        modes.append(Mode.UNWAITED)
    may_hide = oracle.mode is Mode.PLAIN and not library_of(build).is_synchronous(candidate.script.env)
    return modes if may_hide else []


def _recheck_pass(
    rechecks: list[_RunsInMode], latest: Run, is_outdated: bool
) -> tuple[_RunsInMode | None, Mode | None]:
    """Return the recheck that replaces a plain pass, and the mode of a recheck that must still be run.

    Every mode hides some failures, so a recheck can turn a pass into a failure, but never the reverse.
    """
    for recheck in rechecks:
        verdict = recheck.judgement.verdict if recheck.judgement else None
        if verdict is None and is_outdated:
            continue
        if verdict is None or recheck.needs_repeat:
            return None, recheck.mode
        # In an unwaited run, only the reported failure counts: some releases always crash at such an exit.
        is_other_failure = verdict is Verdict.OTHER_FAILURE and recheck.mode is Mode.SYNCHRONOUS
        if verdict is Verdict.REPRODUCED or is_other_failure:
            return recheck, None
        if verdict in (Verdict.ERROR, Verdict.TIMED_OUT):  # try it again only after the cell was rerun
            was_rerun = latest.mode is Mode.PLAIN or (latest.mode is recheck.mode and not latest.observation)
            return recheck, recheck.mode if was_rerun else None
    return None, None


def _shown_judgement(runs: list[Run], settled: Judgement | None, needs_run: bool) -> Judgement:
    latest = {run.state: run for run in runs}
    if running := latest.get(State.RUNNING):
        reason = Reason.INSTALLING if running.note else Reason.RUNNING  # only an install leaves a note here
        return Judgement(Verdict.RUNNING, reason, detail=running.note or "")
    if State.QUEUED in latest or needs_run or not runs:
        return Judgement(Verdict.QUEUED, Reason.QUEUED)
    if waiting := latest.get(State.WAITING):
        return Judgement(Verdict.WAITING, Reason.WAITING, detail=waiting.note or "It is waiting.")
    return settled or Judgement(Verdict.CANCELLED, Reason.CANCELLED)
