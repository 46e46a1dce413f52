"""Decides what one build fixed or broke, compared with another. `compare` and a build's page both use this."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from app.builds.build import Build
from app.builds.catalogue import Catalogue
from app.reports.origin import describe_origin
from app.reports.report import Report
from app.runs.rate import Rate
from app.runs.run import STAGE_MODES, Mode, Purpose, Run
from app.verdicts.assess import Assessment, assess
from app.verdicts.cells.cell import Cell, describe_cell
from app.verdicts.cells.judge import judge_runs
from app.verdicts.cells.reasons import Judgement, Reason, Verdict, describe_reason
from app.verdicts.conclusions.claims import ClaimState, why_unproved
from app.verdicts.conclusions.doubts import doubts_about_meaning
from app.verdicts.conclusions.findings import Finding, as_sentence, describe_doubts, summarize
from app.verdicts.oracles.oracle import Oracle

ROUNDS = (5, 10, 20, 40, 60)  # how many runs each build has after each round of repeats
MAX_CHANCE = 0.0025  # a difference counts once two equal builds would show it this rarely
NOTABLE_CHANCE = 0.05  # if both builds fail, a difference that is this unlikely gets more runs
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
    wanted = [run for run in assessment.wanted_runs if run.purpose is not Purpose.DIAGNOSE]
    wanted = [run for run in wanted if run.mode not in STAGE_MODES[1:]]
    if wanted or any(run.is_active for run in runs):
        return Comparison(Effect.UNFINISHED, Verdict.QUEUED, Verdict.QUEUED), wanted
    speaking = [each.tried.candidate for each in assessment.claims if each.tried]
    lead, comparisons = assessment.candidate, []
    scripts = [each for each in assessment.tried if each.cells]  # With none, it is no defect of this library.
    for tried in sorted(scripts, key=lambda each: (each.candidate != lead, each.candidate not in speaking)):
        cells = {cell.build: cell for cell in tried.cells}
        pair = _Pair(tried.oracle, cells[old], cells[new])
        # A guess that did not show the reported bug counts for nothing else, but its new signal is still a break.
        comparison = pair.compare_signals()
        if not comparison and (tried.candidate in speaking or not tried.candidate.is_guess):
            comparison = pair.repeat_pass(repeats) or pair.find_unjudged_runs()
            comparison = comparison or pair.compare_verdicts(doubt_about_fix(report, assessment, old, new))
        # Another script's verdicts would seem to contradict the matrix.
        if comparison and tried.candidate != lead:
            note = f"This is another of the report's scripts, from {describe_origin(tried.candidate.origin)}."
            comparison = replace(comparison, reason=f"{note} {comparison.reason}")
        comparisons += [comparison] if comparison else []
        wanted += pair.wanted_runs
    if not comparisons:
        return Comparison(Effect.UNKNOWN, reason=summarize(assessment.conclusion)), []
    # The first script speaks for the report, unless another one broke or may have.
    return max(comparisons, key=lambda each: (each.effect is Effect.BROKE, each.may_have_broken)), wanted


@dataclass
class _Pair:
    """One script's cells on the two builds. A method that cannot answer yet sets the runs that it needs."""

    oracle: Oracle
    before: Cell
    after: Cell
    wanted_runs: list[Run] = field(default_factory=list)

    def compare_signals(self) -> Comparison | None:
        """Return None unless only the new build has died of a signal, or it does so far more often.

        If the old build never has, even one such run is a break. The repeats only give it the chance to.
        """
        old_runs, new_runs = _fresh_runs(self.before), _fresh_runs(self.after)
        # Some releases crash at every unwaited exit, and that must not hide a signal of the other runs.
        comparison = self._compare_deaths(_waited(old_runs), _waited(new_runs))
        if not comparison and Mode.UNWAITED in (self.before.mode, self.after.mode):
            return self._compare_deaths(old_runs, new_runs)
        return comparison

    def _compare_deaths(self, old_runs: list[Run], new_runs: list[Run]) -> Comparison | None:
        before, after = self.before, self.after
        old_rate, _ = self._find_deaths(old_runs, before.build)
        new_rate, deaths = self._find_deaths(new_runs, after.build)
        if not deaths or not old_rate.runs:
            return None
        mode, judgement = deaths[0]
        if _is_worth_repeating(new_rate, old_rate):
            self.wanted_runs = _next_round((before, len(old_runs), mode), (after, len(new_runs), mode))
        if old_rate.hits and not self.wanted_runs and new_rate.chance_of(old_rate) > MAX_CHANCE:
            return None
        counts = _describe_rates("died of a signal", after, new_rate, before, old_rate)
        reason = f"{counts} On {after.build.id}: {as_sentence(describe_reason(judgement))}"
        return self._result(Effect.BROKE, reason + self._backend_note())

    def _find_deaths(self, runs: list[Run], build: Build) -> tuple[Rate, list[tuple[Mode, Judgement]]]:
        """Find the runs in which the script or a child of it died of a signal, whatever error came before that."""
        ended = [run for run in runs if run.outcome and not (run.outcome.error or run.outcome.lacks)]
        deaths = []
        for run, judgement in zip(ended, judge_runs(ended, self.oracle, build), strict=True):
            is_hosts_fault = judgement.verdict in (Verdict.ERROR, Verdict.SKIPPED)
            if (judgement.outcome.signal or judgement.outcome.crashed) and not is_hosts_fault:
                deaths.append((run.mode, judgement))
        return Rate(len(deaths), len(ended)), deaths

    def repeat_pass(self, repeats: int) -> Comparison | None:
        """These repeats look for a rare signal too, so each needs a fresh process."""
        runs, fails_only_at_exit = _fresh_runs(self.after), self.after.mode is Mode.UNWAITED
        runs = _waited(runs) if fails_only_at_exit else runs
        missing = repeats - sum(run.mode is not Mode.SYNCHRONOUS for run in runs)
        has_finished = self.after.verdict in _FINISHED or fails_only_at_exit
        if self.before is self.after or not has_finished or missing <= 0:
            return None
        self.wanted_runs = [self.after.new_run(Purpose.CONFIRM)] * missing
        return Comparison(Effect.UNFINISHED)

    def find_unjudged_runs(self) -> Comparison | None:
        """A cell leaves out the runs that were killed or ended in an error, but the new build may be their cause."""
        before, after = self.before, self.after
        if not (before.can_judge or before.verdict in _FINISHED) or before is after or Side.of(after).fails:
            return None
        judgements = judge_runs(_fresh_runs(after), self.oracle, after.build)
        if not (errors := [each for each in judgements if each.verdict is Verdict.ERROR]):
            return None
        counts = f"{len(errors)} of {len(judgements)} runs on {after.build.id} gave no verdict."
        return self._result(Effect.UNKNOWN, f"{counts} {describe_reason(errors[0])}", may_have_broken=True)

    def compare_verdicts(self, doubt: str) -> Comparison:
        before, after = self.before, self.after
        # A cell shows how its last run ended, even after an earlier one timed out.
        is_unsteady = before is not after and after.verdict in _FINISHED and after.passes < after.runs
        now = Side(after.verdict, has_failed=True) if is_unsteady else Side.of(after)
        effect = effect_of(Side.of(before), now, is_fix_in_doubt=bool(doubt))
        if effect in (Effect.BROKE, Effect.FIXED):
            return self._rule_out_chance(effect)
        if doubt and (before.verdict, after.verdict) == (Verdict.REPRODUCED, Verdict.PASSED):
            return self._result(effect, doubt)
        if describe_cell(before) == describe_cell(after):
            return self._result(effect, f"On both builds: {as_sentence(describe_cell(after))}")
        return self._result(effect, f"{_describe(before)} {_describe(after)}")

    def _rule_out_chance(self, effect: Effect) -> Comparison:
        worse, better = (self.after, self.before) if effect is Effect.BROKE else (self.before, self.after)
        # An output that varies is never compared, so a lost right result is lost in every run.
        is_now_wrong = (better.verdict, worse.verdict) == (Verdict.PASSED, Verdict.UNDECIDED)
        worse_rate = Rate(worse.runs if is_now_wrong else worse.runs - worse.passes, worse.runs)
        better_rate = Rate(better.runs - better.passes, better.runs)
        counts = _describe_rates("failed", worse, worse_rate, better, better_rate)
        details = _describe(worse) + self._backend_note()
        is_only_rarer = effect is Effect.FIXED and better_rate.hits
        if worse_rate.chance_of(better_rate) <= MAX_CHANCE and not is_only_rarer:
            return self._result(effect, f"{counts} {details}")
        is_notable = _is_worth_repeating(worse_rate, better_rate)
        if is_notable:
            # If only an unwaited run shows the crash, only an unwaited run can show that it is gone.
            better_mode = Mode.UNWAITED if worse.mode is Mode.UNWAITED else better.mode
            sides = (worse, worse.requested_runs, worse.mode), (better, better.requested_runs, better_mode)
            self.wanted_runs = _next_round(*sides)
        reason = f"{counts} That could be chance. {details}"
        return self._result(Effect.UNKNOWN, reason, may_have_broken=is_notable and effect is Effect.BROKE)

    def _result(self, effect: Effect, reason: str, may_have_broken: bool = False) -> Comparison:
        effect = Effect.UNFINISHED if self.wanted_runs else effect
        return Comparison(effect, self.before.verdict, self.after.verdict, reason, may_have_broken)

    def _backend_note(self) -> str:
        is_same = self.before.build.backend is self.after.build.backend
        return "" if is_same else " The two builds have different backends, which may be the cause."


def _fresh_runs(cell: Cell) -> list[Run]:
    """Forked runs are left out, because they say nothing about a signal."""
    runs = (run for run in cell.all_runs if run.mode not in STAGE_MODES)
    return [run for run in runs if not (run.outcome and run.outcome.forked)]


def _waited(runs: list[Run]) -> list[Run]:
    return [run for run in runs if run.mode is not Mode.UNWAITED]


def _is_worth_repeating(worse: Rate, better: Rate) -> bool:
    chance = worse.chance_of(better)
    return chance > MAX_CHANCE and (not better.hits or chance < NOTABLE_CHANCE)


def _next_round(*sides: tuple[Cell, int, Mode]) -> list[Run]:
    """Each side has its cell, the number of its runs so far, and the mode to repeat."""
    fewest = min(count for _, count, _ in sides)
    total = next((total for total in ROUNDS if total > fewest), 0)
    return [run for cell, count, mode in sides for run in cell.repeats(mode, total - count)]


def _describe_rates(ending: str, worse: Cell, worse_rate: Rate, better: Cell, better_rate: Rate) -> str:
    return (
        f"It {ending} in {worse_rate.hits} of {worse_rate.runs} runs on {worse.build.id}, "
        f"and in {better_rate.hits} of {better_rate.runs} on {better.build.id}."
    )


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
    return f"It passes on {new.id}. However, {describe_doubts(doubts)}." if doubts else ""
