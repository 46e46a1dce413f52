"""Plans the repeats that tell whether the difference between two builds could be chance."""

from collections.abc import Sequence

from app.builds.build import Build
from app.reports.report import Candidate
from app.runs.rate import Rate
from app.runs.run import STAGE_MODES, Mode, Run
from app.verdicts.cells.cell import Cell

ROUNDS = (5, 10, 20, 40, 60)  # how many runs each build has after each round of repeats
MAX_CHANCE = 0.0025  # a difference counts once two equal builds would show it this rarely
NOTABLE_CHANCE = 0.05  # if both builds fail, a difference that is this unlikely gets more runs


def describe_rates(ending: str, worse: Cell, worse_rate: Rate, better: Cell, better_rate: Rate) -> str:
    return (
        f"It {ending} in {worse_rate.hits} of {worse_rate.runs} runs on {worse.build.id}, "
        f"and in {better_rate.hits} of {better_rate.runs} on {better.build.id}."
    )


def fresh_runs(candidate: Candidate, build: Build, runs: Sequence[Run]) -> list[Run]:
    """Forked runs are left out, because they say nothing about a signal."""
    script_hash = candidate.script_on(build).hash
    of_cell = [run for run in runs if (run.script_hash, run.build_id) == (script_hash, build.id)]
    return [
        run
        for run in of_cell
        if run.mode not in STAGE_MODES and not (run.observation and run.observation.outcome.forked)
    ]


def is_worth_repeating(worse: Rate, better: Rate) -> bool:
    chance = worse.chance_of(better)
    return chance > MAX_CHANCE and (not better.hits or chance < NOTABLE_CHANCE)


def next_round(candidate: Candidate, sides: list[tuple[Cell, int, Mode]]) -> list[Run]:
    """Each side has its cell, the number of its runs so far, and the mode to repeat."""
    fewest = min(count for _, count, _ in sides)
    total = next((total for total in ROUNDS if total > fewest), 0)
    repeats = []
    for cell, count, mode in sides:
        run = Run(candidate.script_on(cell.build).hash, cell.build.id, cell.purpose_of_repeat(mode), mode)
        repeats += [run] * (total - count)
    return repeats
