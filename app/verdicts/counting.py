"""Counts the failures of two builds for a comparison, and tells whether their difference could be chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from app.builds.build import Backend, Build
from app.reports.report import Candidate
from app.runs.run import Mode, Run
from app.verdicts.cell import Cell
from app.verdicts.expectation import Expectation
from app.verdicts.judge import judge
from app.verdicts.reasons import Judgement, Verdict

ROUNDS = (5, 10, 20, 40, 60)  # how many runs each build has after each round of repeats
MAX_CHANCE = 0.005  # a difference counts once two equal builds would show it this rarely
MISS_CHANCE = 0.05  # of missing a crash that `caught_rate` says is caught
NOTABLE_CHANCE = 0.1  # if both builds fail, a difference that is this unlikely gets more runs


class Count(NamedTuple):
    failures: int
    runs: int


def describe_counts(ending: str, worse: Cell, worse_count: Count, better: Cell, better_count: Count) -> str:
    return (
        f"It {ending} in {worse_count.failures} of {worse_count.runs} runs on {worse.build.id}, "
        f"and in {better_count.failures} of {better_count.runs} on {better.build.id}."
    )


def fresh_runs(candidate: Candidate, build: Build, runs: Sequence[Run]) -> list[Run]:
    """Forked runs are left out, because they say nothing about a signal."""
    script_hash = candidate.script_on(build).hash
    of_cell = [run for run in runs if (run.script_hash, run.build_id) == (script_hash, build.id)]
    return [run for run in of_cell if not (run.observation and run.observation.outcome.forked)]


def has_ended(run: Run) -> bool:
    """Did the script run, however it ended?"""
    return bool(run.observation and not (run.observation.outcome.error or run.observation.outcome.lacks))


def find_deaths(runs: list[Run], expected: Expectation, build: Build) -> list[tuple[Mode, Judgement]]:
    """Return the runs in which the script or a child of it died of a signal, whatever error came before that."""
    deaths = []
    for run in runs:
        if run.observation and (run.observation.outcome.signal or run.observation.outcome.crashed):
            judgement = judge(run.observation, expected, build.backend is Backend.GPU)
            if judgement.verdict not in (Verdict.ERROR, Verdict.SKIPPED):  # Then the host is at fault.
                deaths.append((run.mode, judgement))
    return deaths


def chance_of_luck(worse: Count, better: Count) -> float:
    """Fisher's exact test: if the builds were equal, how often would at least so many failures fall on one of them?"""
    failures = worse.failures + better.failures
    ways = sum(
        math.comb(worse.runs, count) * math.comb(better.runs, failures - count)
        for count in range(worse.failures, failures + 1)
    )
    return ways / math.comb(worse.runs + better.runs, failures)


def is_worth_repeating(worse: Count, better: Count) -> bool:
    chance = chance_of_luck(worse, better)
    return chance > MAX_CHANCE and (not better.failures or chance < NOTABLE_CHANCE)


def next_round(candidate: Candidate, sides: list[tuple[Cell, int, Mode]]) -> list[Run]:
    """Each side has its cell, the number of its runs so far, and the mode to repeat."""
    fewest = min(count for _, count, _ in sides)
    total = next((total for total in ROUNDS if total > fewest), 0)
    repeats = []
    for cell, count, mode in sides:
        run = Run(candidate.script_on(cell.build).hash, cell.build.id, cell.purpose_of_repeat(mode), mode)
        repeats += [run] * (total - count)
    return repeats


def caught_rate(repeats: int) -> float:
    """Return the lowest rate of a crash that so many runs will very likely show."""
    return float(1 - MISS_CHANCE ** (1 / repeats))
