"""Decides what one build fixed or broke, compared with another. `compare` and a build's page both use this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.reports.origin import describe_origin
from app.reports.report import Candidate, Report
from app.runs.run import Mode, Purpose, Run
from app.verdicts.assess import Assessment, assess
from app.verdicts.cell import Cell, describe_cell
from app.verdicts.findings import Status, as_sentence, summarize
from app.verdicts.parts import Part, worst_of_each_part
from app.verdicts.reasons import Reason, Verdict

ROUNDS = (5, 10, 20)  # how many runs each build has after each round of repeats
MAX_CHANCE = 0.005  # a difference counts once two equal builds would show it this rarely
FIX_IN_DOUBT = (Status.CHANGED, Status.BLOCKED)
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
        return cls(cell.verdict, cell.signal, cell.is_at_limit or cell.judgement.reason in _FAILED_FOR_A_NEED)

    @property
    def fails(self) -> bool:
        return self.verdict in _FAILING or self.has_failed


@dataclass(frozen=True)
class Comparison:
    effect: Effect
    before: Verdict = Verdict.SKIPPED
    after: Verdict = Verdict.SKIPPED
    reason: str = ""


def effect_of(before: Side, after: Side, *, is_fix_in_doubt: bool) -> Effect:
    if after.verdict.is_unfinished or before.verdict.is_unfinished:
        return Effect.UNFINISHED  # one pass does not show a fix while its repeats are unfinished
    if before.verdict is Verdict.PASSED:
        if after.fails:
            return Effect.BROKE
        return Effect.STILL_PASSES if after.verdict is Verdict.PASSED else Effect.UNKNOWN
    if before.fails and after.signal and not before.signal:
        return Effect.BROKE
    if not (before.verdict.can_judge and after.verdict.can_judge):
        return Effect.UNKNOWN
    if before.verdict is after.verdict:
        return Effect.STILL_FAILS
    is_fixed = (before.verdict, after.verdict) == (Verdict.REPRODUCED, Verdict.PASSED)
    return Effect.FIXED if is_fixed and not is_fix_in_doubt else Effect.CHANGED


def compare_builds(
    report: Report, old: Build, new: Build, runs: Sequence[Run], catalogue: Catalogue
) -> tuple[Comparison, list[Run]]:
    """Return the comparison so far, and the runs that it still needs."""
    assessment = assess(report, [old.id, new.id], runs, catalogue=catalogue)
    wanted = [run for run in assessment.wanted_runs if run.purpose is not Purpose.DIAGNOSE]
    if wanted or any(run.is_active for run in runs):
        return Comparison(Effect.UNFINISHED, Verdict.QUEUED, Verdict.QUEUED), wanted
    if not assessment.cells:
        return Comparison(Effect.UNKNOWN, reason=summarize(assessment.conclusion)), []
    parts = worst_of_each_part(assessment.tried)
    results = [_compare_part(part, assessment, old, new, runs) for part in parts]
    # The first script speaks for the report, unless another one broke.
    index = next((index for index, (each, _) in enumerate(results) if each.effect is Effect.BROKE), 0)
    comparison = results[index][0]
    if index:  # Its verdicts are not those of the matrix, and would seem to contradict it.
        origin = describe_origin(parts[index].candidate.origin)
        note = f"This is another of the report's scripts, from {origin}."
        comparison = replace(comparison, reason=f"{note} {comparison.reason}")
    return comparison, [run for _, repeats in results for run in repeats]


def _compare_part(
    part: Part, assessment: Assessment, old: Build, new: Build, runs: Sequence[Run]
) -> tuple[Comparison, list[Run]]:
    before, after = (next(cell for cell in part.cells if cell.build == build) for build in (old, new))
    doubt = _doubt_about_fix(part.candidate, before, after, assessment)
    # A passing cell may have printed a result that the report does not know. After the right one, that is wrong.
    is_now_wrong = (before.judgement.reason, after.judgement.reason) == (
        Reason.RIGHT_RESULT,
        Reason.UNKNOWN_RESULT,
    )
    now = Side(after.verdict, has_failed=True) if is_now_wrong else Side.of(after)
    effect = effect_of(Side.of(before), now, is_fix_in_doubt=bool(doubt))
    reason = f"{_describe(before)} {_describe(after)}"
    if describe_cell(before) == describe_cell(after):
        reason = f"On both builds: {as_sentence(describe_cell(after))}"
    repeats: list[Run] = []
    if effect in (Effect.BROKE, Effect.FIXED):
        worse, better = (after, before) if effect is Effect.BROKE else (before, after)
        is_by_signal = better.verdict is not Verdict.PASSED
        worse_count, better_count = (
            _count(part.candidate, cell, runs, is_by_signal) for cell in (worse, better)
        )
        if is_now_wrong:  # Had its output varied, the cell would have another reason.
            worse_count = _Count(worse.runs, worse.runs)
        counts = (
            f"It {'died of a signal' if is_by_signal else 'failed'} in {worse_count.failures} of {worse_count.runs} "
            f"runs on {worse.build.id}, and in {better_count.failures} of {better_count.runs} on {better.build.id}."
        )
        if better_count.failures or _chance_of_luck(worse_count, better_count) > MAX_CHANCE:
            repeats = [] if better_count.failures else _next_round(part.candidate, worse, better)
            effect = Effect.UNFINISHED if repeats else Effect.UNKNOWN
            counts += " That could be chance."
        reason = f"{counts} {_describe(worse)}"
        if old.backend is not new.backend:
            reason += " The two builds have different backends, which may be the cause."
    elif doubt and (before.verdict, after.verdict) == (Verdict.REPRODUCED, Verdict.PASSED):
        reason = doubt
    return Comparison(effect, before.verdict, after.verdict, reason), repeats


def _describe(cell: Cell) -> str:
    return f"On {cell.build.id}: {as_sentence(describe_cell(cell))}"


def _doubt_about_fix(candidate: Candidate, before: Cell, after: Cell, assessment: Assessment) -> str | None:
    """A conclusion checks a fix only from an older release to a newer one, so some of its checks are repeated here."""
    if before.build.backend is not after.build.backend:
        return (
            f"It passes on {after.build.id}, but that build has another backend, so this does not show a fix."
        )
    status = assessment.conclusion.status
    if status is Status.FIXED:
        return None
    if status in FIX_IN_DOUBT:
        return summarize(assessment.conclusion)
    if candidate.avoided:
        return "It passes now, but the script is not the reporter's own, so this does not show a fix."
    if before.judgement.is_by_result and not after.judgement.is_by_result:
        return "It passes now, but its output does not show that the result is right."
    return None


class _Count(NamedTuple):
    failures: int
    runs: int


def _count(candidate: Candidate, cell: Cell, runs: Sequence[Run], is_by_signal: bool) -> _Count:
    if not is_by_signal:
        return _Count(cell.runs - cell.passes, cell.runs)
    key = candidate.script_on(cell.build).hash, cell.build.id, cell.mode
    seen = [run.observation for run in runs if (run.script_hash, run.build_id, run.mode) == key]
    outcomes = [each.outcome for each in seen if each and not each.outcome.error]
    return _Count(sum(bool(outcome.signal) for outcome in outcomes), len(outcomes))


def _chance_of_luck(worse: _Count, better: _Count) -> float:
    """Fisher's exact test: if the builds were equal, how often would all these failures fall on one of them?"""
    return math.comb(worse.runs, worse.failures) / math.comb(worse.runs + better.runs, worse.failures)


def _next_round(candidate: Candidate, worse: Cell, better: Cell) -> list[Run]:
    fewest = min(worse.requested_runs, better.requested_runs)
    total = next((total for total in ROUNDS if total > fewest), 0)
    repeats = []
    for cell in (worse, better):
        # If only an unwaited run shows the crash, only an unwaited run can show that it is gone.
        mode = Mode.UNWAITED if cell.passes and worse.mode is Mode.UNWAITED else cell.mode
        run = Run(candidate.script_on(cell.build).hash, cell.build.id, Purpose.CONFIRM, mode)
        repeats += [run] * (total - cell.requested_runs)
    return repeats
