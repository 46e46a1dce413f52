"""Decides when a repeat may run in a fork, and when such runs count.

Forks of one process share its memory layout and its hash seed, and skip its exit. So they can only repeat an
ordinary error or a pass that a fresh process has already shown.
"""

import re
from collections import defaultdict

from app.builds.build import Backend, Build
from app.libraries.registry import runtime_of
from app.runs.run import CELL_PURPOSES, Run
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Verdict
from app.verdicts.oracles.oracle import Oracle

MAX_SECONDS = 20  # A longer run would gain little, and its repeats would keep one slot busy for long.
# Such code may depend on what happens before the import or at the exit, or on what forks share.
_NEEDS_ITS_OWN_PROCESS = re.compile(
    r"environ|putenv|sys\.(?:path|modules)|atexit|fork|multiprocessing|subprocess|num_workers|\b(?:hash|id|set)\("
)


def is_steady(runs: list[Run], oracle: Oracle) -> bool:
    """Has every run of the script ended in an ordinary way, and agreed with the others of its cell?"""
    verdicts = defaultdict(set)
    for run in runs:
        if run.observation and run.purpose in CELL_PURPOSES:
            outcome = run.observation.outcome
            if outcome.signal or outcome.crashed or outcome.limit:
                return False
            verdicts[run.build_id, run.mode].add(judge(run.observation, oracle.on(run.build_id)).verdict)
    return all(len(seen - {Verdict.ERROR}) <= 1 for seen in verdicts.values())


def without_forks(runs: list[Run], oracle: Oracle) -> list[Run]:
    """Once a script is not steady, only fresh processes count. But a fork that showed the bug is never ignored."""

    def counts(run: Run) -> bool:
        seen = run.observation
        return (
            not (seen and seen.outcome.forked)
            or judge(seen, oracle.on(run.build_id)).verdict is Verdict.REPRODUCED
        )

    return list(filter(counts, runs))


def may_fork(code: str, build: Build, runs: list[Run]) -> bool:
    """`runs` are those of a steady script on this build."""
    fresh = [
        run.observation.outcome for run in runs if run.observation and not run.observation.outcome.forked
    ]
    if not fresh or build.backend is Backend.GPU or not runtime_of(build).can_fork:
        return False
    is_quick = all(outcome.seconds - outcome.starved_seconds < MAX_SECONDS for outcome in fresh)
    return is_quick and not _NEEDS_ITS_OWN_PROCESS.search(code)
