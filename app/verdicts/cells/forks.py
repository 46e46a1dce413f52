"""Decides when a repeat may run in a fork, and when such runs count.

Forks of one process share its memory layout and its hash seed, and skip its exit. So they can only repeat an
ordinary error or a pass that a fresh process has already shown.
"""

import re

from app.builds.build import Backend, Build
from app.libraries.registry import runtime_of
from app.runs.run import CELL_PURPOSES, Mode, Run
from app.verdicts.cells.judge import judge, judge_runs
from app.verdicts.cells.reasons import Verdict
from app.verdicts.oracles.oracle import Oracle

MAX_SECONDS = 20  # A longer run would gain little, and its repeats would keep one slot busy for long.
# Such code may depend on what happens before the import or at the exit, or on what forks share.
_NEEDS_ITS_OWN_PROCESS = re.compile(
    r"environ|putenv|sys\.(?:path|modules)|atexit|fork|multiprocessing|subprocess|num_workers|\b(?:hash|id|set)\("
)


def is_steady(runs: list[Run], oracle: Oracle, build: Build) -> bool:
    """Has every run on this build ended in an ordinary way, and agreed with the others in its mode?"""
    finished = [run for run in runs if run.observation and run.purpose in CELL_PURPOSES]
    verdicts: dict[Mode, Verdict] = {}
    for run, judgement in zip(finished, judge_runs(finished, oracle, build), strict=True):
        outcome, verdict = judgement.outcome, judgement.verdict
        if outcome.signal or outcome.crashed or outcome.limit:
            return False
        if verdict is not Verdict.ERROR and verdicts.setdefault(run.mode, verdict) is not verdict:
            return False
    return True


def without_forks(runs: list[Run], oracle: Oracle) -> list[Run]:
    """Once a script is not steady, only fresh processes count. But a fork that showed the bug is never ignored."""
    kept = []
    for run in runs:
        seen = run.observation
        if not (seen and seen.outcome.forked) or judge(seen, oracle).verdict is Verdict.REPRODUCED:
            kept.append(run)
    return kept


def may_fork(code: str, build: Build, runs: list[Run]) -> bool:
    """`runs` are those of a steady script on this build."""
    fresh = [run.outcome for run in runs if run.outcome and not run.outcome.forked]
    if not fresh or build.backend is Backend.GPU or not runtime_of(build).can_fork:
        return False
    is_quick = all(outcome.seconds - outcome.starved_seconds < MAX_SECONDS for outcome in fresh)
    return is_quick and not _NEEDS_ITS_OWN_PROCESS.search(code)
