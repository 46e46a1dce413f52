"""Decides what one build fixed or broke, compared with another. `compare` and a build's page both use this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.reports.origin import describe_origin
from app.reports.report import Candidate, Report
from app.runs.rate import Rate
from app.runs.run import STAGE_MODES, Mode, Purpose, Run
from app.verdicts.assess import Assessment, assess
from app.verdicts.cells.cell import Cell, describe_cell
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Judgement, Reason, Verdict, describe_reason
from app.verdicts.cells.repeats import MAX_CHANCE, describe_rates, fresh_runs, is_worth_repeating, next_round
from app.verdicts.conclusions.claims import ClaimState, Tried, why_unproved
from app.verdicts.conclusions.doubts import doubts_about_meaning
from app.verdicts.conclusions.findings import Finding, as_sentence, describe_finding, summarize
from app.verdicts.oracles.oracle import Oracle

_FINISHED = (Verdict.PASSED, Verdict.UNDECIDED)
_FAILING = (Verdict.REPRODUCED, Verdict.OTHER_FAILURE, Verdict.INCOMPATIBLE, Verdict.TIMED_OUT)
# If the other build passes, the script needs nothing, and this build has lost a part.
_FAILED_FOR_A_NEED = (Reason.FAILED_FOR_A_NEED, Reason.NEEDS_BUILD_OPTION, Reason.FAILED_BEFORE_IMPORT)


class Effect(StrEnum):
    BROKE = "broke"
    FIXED = "fixed"
    CHANGED = "changed"
    STILL_FAILS = "still fails"
    STILL_PASSES = "still passes"
    UNKNOWN = "cannot be compared"
    UNFINISHED = "not finished"


class Side(NamedTuple):
    """What one of the two builds does with a script."""

    verdict: Verdict
    signal: str | None = None
    has_failed: bool = False  # It failed in a way that its verdict does not show.

    @classmethod
    def of(cls, cell: Cell) -> "Side":
        """This leaves the signal out, because `compare` looks for signals in every run."""
        return cls(cell.verdict, has_failed=cell.is_at_limit or cell.judgement.reason in _FAILED_FOR_A_NEED)

    @property
    def fails(self) -> bool:
        return self.verdict in _FAILING or self.has_failed


@dataclass(frozen=True)
class Comparison:
    effect: Effect
    before: Verdict = Verdict.SKIPPED
    after: Verdict = Verdict.SKIPPED
    reason: str = ""
    may_have_broken: bool = False  # It is unknown, but something went wrong on the new build alone.


def effect_of(before: Side, after: Side, *, is_fix_in_doubt: bool) -> Effect:
    if after.verdict.is_unfinished or before.verdict.is_unfinished:
        return Effect.UNFINISHED  # one pass does not show a fix while its repeats are unfinished
    if before.verdict in _FINISHED and after.fails:
        return Effect.BROKE
    if before.fails and after.signal and not before.signal:
        return Effect.BROKE
    match before.verdict, after.verdict:
        case Verdict.PASSED, Verdict.PASSED:
            return Effect.STILL_PASSES
        case Verdict.PASSED, Verdict.UNDECIDED:  # It no longer prints the right result.
            return Effect.BROKE
        case Verdict.REPRODUCED, Verdict.PASSED:
            return Effect.CHANGED if is_fix_in_doubt else Effect.FIXED
        case Verdict.REPRODUCED | Verdict.OTHER_FAILURE, Verdict.UNDECIDED:
            return Effect.CHANGED
        case old, new if old.can_judge and new.can_judge:
            return Effect.STILL_FAILS if old is new else Effect.CHANGED
    return Effect.UNKNOWN


def compare_builds(
    report: Report, old: Build, new: Build, runs: Sequence[Run], catalogue: Catalogue, repeats: int
) -> tuple[Comparison, list[Run]]:
    """Return the comparison so far, and the runs that it still needs.

    A script must pass `repeats` times on the new build, because one pass says little about a rare crash.
    """
    assessment = assess(report, [old.id, new.id], runs, catalogue=catalogue)
    wanted = [
        run
        for run in assessment.wanted_runs
        if run.purpose is not Purpose.DIAGNOSE and run.mode not in STAGE_MODES[1:]
    ]
    if wanted or any(run.is_active for run in runs):
        return Comparison(Effect.UNFINISHED, Verdict.QUEUED, Verdict.QUEUED), wanted
    speaking = [each.tried.candidate for each in assessment.claims if each.tried]
    comparisons: list[tuple[Tried, Comparison]] = []
    # A guess that did not show the reported bug counts for nothing else, but its new signal is still a break.
    lead = assessment.candidate
    for part in sorted(
        assessment.tried, key=lambda each: (each.candidate != lead, each.candidate not in speaking)
    ):
        if not part.cells:  # It is no defect, or is about another library.
            continue
        before, after = (next(cell for cell in part.cells if cell.build == build) for build in (old, new))
        result = _compare_signals(part, before, after, runs)
        if not result and part.candidate in speaking:
            result = (
                _repeat_pass(part.candidate, before, after, runs, repeats)
                or _find_unjudged_runs(part, before, after, runs)
                or _compare_verdicts(
                    part.candidate, before, after, doubt_about_fix(report, assessment, old, new)
                )
            )
        if result:
            comparisons.append((part, result[0]))
            wanted += result[1]
    if not comparisons:
        return Comparison(Effect.UNKNOWN, reason=summarize(assessment.conclusion)), []
    # The first script speaks for the report, unless another one broke or may have.
    part, comparison = max(
        comparisons, key=lambda each: (each[1].effect is Effect.BROKE, each[1].may_have_broken)
    )
    if part.candidate != lead:  # Its verdicts would seem to contradict the matrix.
        note = f"This is another of the report's scripts, from {describe_origin(part.candidate.origin)}."
        comparison = replace(comparison, reason=f"{note} {comparison.reason}")
    return comparison, wanted


def _compare_signals(
    tried: Tried, before: Cell, after: Cell, runs: Sequence[Run]
) -> tuple[Comparison, list[Run]] | None:
    """Return None unless only the new build has died of a signal, or it does so far more often.

    If the old build never has, even one such run is a break. The repeats only give it the chance to.
    """
    old_runs, new_runs = (fresh_runs(tried.candidate, cell.build, runs) for cell in (before, after))
    if Mode.UNWAITED not in (before.mode, after.mode):  # Some releases always crash at such an exit.
        old_runs = [run for run in old_runs if run.mode is not Mode.UNWAITED]
        new_runs = [run for run in new_runs if run.mode is not Mode.UNWAITED]
    deaths = _find_deaths(new_runs, tried.oracle, after.build)
    new_rate = Rate(len(deaths), sum(map(_has_ended, new_runs)))
    old_rate = Rate(len(_find_deaths(old_runs, tried.oracle, before.build)), sum(map(_has_ended, old_runs)))
    if not deaths or not old_rate.runs:
        return None
    mode, judgement = deaths[0]
    repeats = []
    if is_worth_repeating(new_rate, old_rate):
        repeats = next_round(tried.candidate, [(before, len(old_runs), mode), (after, len(new_runs), mode)])
    if old_rate.hits and not repeats and new_rate.chance_of(old_rate) > MAX_CHANCE:
        return None
    counts = describe_rates("died of a signal", after, new_rate, before, old_rate)
    reason = f"{counts} On {after.build.id}: {as_sentence(describe_reason(judgement))}"
    effect = Effect.UNFINISHED if repeats else Effect.BROKE
    return Comparison(effect, before.verdict, after.verdict, reason + _backend_note(before, after)), repeats


def _has_ended(run: Run) -> bool:
    """Did the script run, however it ended?"""
    return bool(run.observation and not (run.observation.outcome.error or run.observation.outcome.lacks))


def _find_deaths(runs: list[Run], oracle: Oracle, build: Build) -> list[tuple[Mode, Judgement]]:
    """Return the runs in which the script or a child of it died of a signal, whatever error came before that."""
    deaths = []
    for run in runs:
        if run.observation and (run.observation.outcome.signal or run.observation.outcome.crashed):
            judgement = judge(run.observation, oracle, build.backend is Backend.GPU)
            if judgement.verdict not in (Verdict.ERROR, Verdict.SKIPPED):  # Then the host is at fault.
                deaths.append((run.mode, judgement))
    return deaths


def _repeat_pass(
    candidate: Candidate, before: Cell, after: Cell, runs: Sequence[Run], repeats: int
) -> tuple[Comparison, list[Run]] | None:
    """These repeats look for a rare signal too, so each needs a fresh process."""
    on_new = fresh_runs(candidate, after.build, runs)
    missing = repeats - sum(run.mode is not Mode.SYNCHRONOUS for run in on_new)
    if before.build == after.build or after.verdict not in _FINISHED or missing <= 0:
        return None
    run = Run(candidate.script_on(after.build).hash, after.build.id, Purpose.CONFIRM)
    return Comparison(Effect.UNFINISHED), [run] * missing


def _find_unjudged_runs(
    tried: Tried, before: Cell, after: Cell, runs: Sequence[Run]
) -> tuple[Comparison, list[Run]] | None:
    """A cell leaves out the runs that were killed or ended in an error, but the new build may be their cause."""
    if (
        not (before.can_judge or before.verdict in _FINISHED)
        or before.build == after.build
        or Side.of(after).fails
    ):
        return None
    seen = fresh_runs(tried.candidate, after.build, runs)
    judgements = [judge(run.observation, tried.oracle) for run in seen if run.observation]
    if not (errors := [each for each in judgements if each.verdict is Verdict.ERROR]):
        return None
    counts = f"{len(errors)} of {len(judgements)} runs on {after.build.id} gave no verdict."
    reason = f"{counts} {describe_reason(errors[0])}"
    return Comparison(Effect.UNKNOWN, before.verdict, after.verdict, reason, may_have_broken=True), []


def _compare_verdicts(
    candidate: Candidate, before: Cell, after: Cell, doubt: str
) -> tuple[Comparison, list[Run]]:
    # A cell shows how its last run ended, even after an earlier one timed out.
    is_unsteady = before.build != after.build and after.verdict in _FINISHED and after.passes < after.runs
    now = Side(after.verdict, has_failed=True) if is_unsteady else Side.of(after)
    effect = effect_of(Side.of(before), now, is_fix_in_doubt=bool(doubt))
    if effect in (Effect.BROKE, Effect.FIXED):
        return _rule_out_chance(candidate, effect, before, after)
    if doubt and (before.verdict, after.verdict) == (Verdict.REPRODUCED, Verdict.PASSED):
        reason = doubt
    elif describe_cell(before) == describe_cell(after):
        reason = f"On both builds: {as_sentence(describe_cell(after))}"
    else:
        reason = f"{_describe(before)} {_describe(after)}"
    return Comparison(effect, before.verdict, after.verdict, reason), []


def _rule_out_chance(
    candidate: Candidate, effect: Effect, before: Cell, after: Cell
) -> tuple[Comparison, list[Run]]:
    worse, better = (after, before) if effect is Effect.BROKE else (before, after)
    # An output that varies is never compared, so a lost right result is lost in every run.
    is_now_wrong = (better.verdict, worse.verdict) == (Verdict.PASSED, Verdict.UNDECIDED)
    worse_rate = Rate(worse.runs if is_now_wrong else worse.runs - worse.passes, worse.runs)
    better_rate = Rate(better.runs - better.passes, better.runs)
    counts = describe_rates("failed", worse, worse_rate, better, better_rate)
    repeats: list[Run] = []
    may_have_broken = False
    if worse_rate.chance_of(better_rate) > MAX_CHANCE or (better_rate.hits and effect is Effect.FIXED):
        if is_worth_repeating(worse_rate, better_rate):
            # If only an unwaited run shows the crash, only an unwaited run can show that it is gone.
            better_mode = Mode.UNWAITED if worse.mode is Mode.UNWAITED else better.mode
            sides = [(worse, worse.requested_runs, worse.mode), (better, better.requested_runs, better_mode)]
            repeats = next_round(candidate, sides)
            may_have_broken = effect is Effect.BROKE
        effect = Effect.UNFINISHED if repeats else Effect.UNKNOWN
        counts += " That could be chance."
    reason = f"{counts} {_describe(worse)}{_backend_note(before, after)}"
    return Comparison(effect, before.verdict, after.verdict, reason, may_have_broken), repeats


def _backend_note(before: Cell, after: Cell) -> str:
    is_same = before.build.backend is after.build.backend
    return "" if is_same else " The two builds have different backends, which may be the cause."


def _describe(cell: Cell) -> str:
    return f"On {cell.build.id}: {as_sentence(describe_cell(cell))}"


def doubt_about_fix(report: Report, assessment: Assessment, old: Build, new: Build) -> str:
    """The two builds may be in any order, and one may be an own build. So this does not use the issue's status."""
    if old.backend is not new.backend:
        return f"It passes on {new.id}, but that build has another backend, so this does not show a fix."
    doubts: list[Finding] = []
    for judged in (each for each in assessment.claims if each.state is not ClaimState.DISMISSED):
        cells = {cell.build: cell for cell in judged.tried.cells} if judged.tried else {}
        tried, before, after = judged.tried, cells.get(old), cells.get(new)
        if not (tried and tried.shown_in and after and after.settled is Verdict.PASSED):
            doubts += why_unproved(replace(judged, state=ClaimState.OPEN))
        elif tried.conclusion.gone_on is after:
            doubts += tried.conclusion.doubts
        elif before and before.settled is Verdict.REPRODUCED:
            doubts += doubts_about_meaning(report, tried.candidate, tried.oracle, before, after, after)
    clauses = "; ".join(dict.fromkeys(map(describe_finding, doubts)))
    return clauses and f"It passes on {new.id}. However, {clauses}."
