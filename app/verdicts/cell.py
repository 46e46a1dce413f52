"""All of a script's runs on one build, as one verdict."""

from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.mxnet.imports import NAIVE_ENGINE
from app.mxnet.releases import Backend, Build
from app.reports.report import Candidate, Need
from app.verdicts.judge import Judgement, Verdict, judge
from app.verdicts.outcome import Outcome
from app.verdicts.run import Purpose, Run, State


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
    wants_naive_engine: bool = False  # to check a pass
    needs_naive_engine: bool = False  # to show its failure at all, so its repeats use it too

    @property
    def is_active(self) -> bool:
        return self.verdict.is_active

    @property
    def judges(self) -> bool:
        return bool(self.settled and self.settled.judges)

    @property
    def is_flaky(self) -> bool:
        return 0 < self.reproductions < self.runs


def held_back(candidate: Candidate, build: Build) -> str | None:
    """Why this script is not run on this build."""
    unmet = [
        r.what for r in candidate.requirements if r.need is not Need.GPU or build.backend is not Backend.GPU
    ]
    return f"It needs {' and '.join(unmet)}." if unmet else None


def is_forbidden(candidate: Candidate, build: Build) -> bool:
    """Other needs are guesses that a run can test; but a GPU script gives false passes on a CPU."""
    return Need.GPU in candidate.needs and build.backend is not Backend.GPU


def read_cell(candidate: Candidate, reported: Failure | None, build: Build, runs: list[Run]) -> Cell:
    """`runs` are this script's on this build, oldest first."""
    runs = [run for run in runs if run.purpose is not Purpose.DIAGNOSE]
    if (unmet := held_back(candidate, build)) and (not runs or is_forbidden(candidate, build)):
        return Cell(build, Verdict.SKIPPED, unmet, Verdict.SKIPPED)

    on_gpu = build.backend is Backend.GPU
    outcomes = [run.outcome for run in runs if run.outcome and not run.naive_engine]
    plain = _without_slow_runs([(outcome, judge(outcome, reported, on_gpu)) for outcome in outcomes])
    naive = [judge(run.outcome, reported, on_gpu) for run in runs if run.outcome and run.naive_engine]
    judgement = _worst(plain)
    unchecked = needs_naive_engine = False
    if judgement and judgement.verdict is Verdict.PASSED and _may_hide_errors(candidate, reported, build):
        unchecked = not naive
        # NaiveEngine hides hangs and races, so it can only expose an error, never clear one.
        exposed = _worst(naive)
        if exposed and exposed.verdict in (Verdict.REPRODUCED, Verdict.OTHER_FAILURE):
            reason = (
                f"{exposed.reason} (Only NaiveEngine shows it: this release drops errors that nobody reads.)"
            )
            judgement, plain = Judgement(exposed.verdict, reason, exposed.observed), naive
            needs_naive_engine = True
        elif exposed and exposed.verdict in (Verdict.ERROR, Verdict.TIMED_OUT):
            reason = (
                f"It passed, but this release drops errors, and the check for those failed. {exposed.reason}"
            )
            judgement = Judgement(exposed.verdict, reason)
            unchecked = not runs[-1].naive_engine and bool(runs[-1].outcome)  # a rerun is checked again

    counted = [found.verdict for found in plain if found.verdict is not Verdict.ERROR]
    reproductions = counted.count(Verdict.REPRODUCED)
    wants_naive_engine = unchecked and (bool(naive) or not any(run.naive_engine for run in runs))
    settled = None if unchecked else judgement
    verdict, reason = _progress(runs, settled, wants_naive_engine)
    if 0 < reproductions < len(counted) and verdict is Verdict.REPRODUCED:
        reason = f"In {reproductions} of {len(counted)} runs: {reason[0].lower()}{reason[1:]}"
    return Cell(
        build,
        verdict,
        reason,
        settled=settled.verdict if settled else None,
        observed=settled.observed if settled else None,
        runs=len(counted) or len(plain),
        reproductions=reproductions,
        passes=counted.count(Verdict.PASSED),
        asked=sum(run.naive_engine == needs_naive_engine for run in runs),
        wants_naive_engine=wants_naive_engine,
        needs_naive_engine=needs_naive_engine,
    )


def _without_slow_runs(judged: list[tuple[Outcome, Judgement]]) -> list[Judgement]:
    """Where a pass takes much of the time allowed, running out of it tells of a busy host and not of a hang."""
    longest = max(
        (outcome.seconds for outcome, found in judged if found.verdict is Verdict.PASSED), default=0
    )
    return [
        found
        for outcome, found in judged
        if not (found.verdict is Verdict.TIMED_OUT and 3 * longest > outcome.seconds)
    ]


def _worst(judgements: list[Judgement]) -> Judgement | None:
    """One reproduction outweighs any number of passes. Among lesser results the latest counts."""
    rank = {Verdict.REPRODUCED: 3, Verdict.OTHER_FAILURE: 2, Verdict.ERROR: 0}
    return max(reversed(judgements), key=lambda found: rank.get(found.verdict, 1), default=None)


def _may_hide_errors(candidate: Candidate, reported: Failure | None, build: Build) -> bool:
    sets_engine = any(name in candidate.script.env or name in candidate.script.code for name in NAIVE_ENGINE)
    return build.hides_async_errors and not sets_engine and not (reported and reported.kind is Kind.HANG)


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
