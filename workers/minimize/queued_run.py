"""Runs the minimiser for a run that a worker has claimed from the queue."""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext

from app.minimize.result import NothingToMinimize, Progress
from app.runs.outcome import Outcome
from app.triage.actions.minimizing import MinimizeResult
from app.triage.queue.claims import Claim
from workers.executor import Executor, Supplies
from workers.minimize.minimizer import minimize
from workers.sandbox.environment import Environment


def minimize_run(
    executor: Executor,
    environment: Environment,
    claim: Claim,
    seconds: float,
    stop: threading.Event,
    save_note: Callable[[str], None],
) -> tuple[Outcome, MinimizeResult]:
    last_note_at = 0.0

    def on_progress(progress: Progress) -> None:
        nonlocal last_note_at
        if time.monotonic() - last_note_at > 1:
            last_note_at = time.monotonic()
            save_note(f"{progress.text}.")

    supplies, build = Supplies.for_script(claim.script, (), claim.files), claim.control_build
    preparing = executor.prepare_build(build, stop=stop, supplies=supplies) if build else nullcontext()
    with preparing as control:
        try:
            result = minimize(
                environment,
                claim.script,
                claim.defect,
                executor.limits(claim.build),
                budget_seconds=seconds,
                stop=stop,
                on_progress=on_progress,
                control=control if isinstance(control, Environment) else None,
            )
        except NothingToMinimize as error:
            return error.outcome, MinimizeResult(None, str(error))
    offered = result.script if result.is_smaller and result.is_confirmed else None
    summary = " ".join([result.summary, *result.notes])
    outcome = result.outcome or Outcome(error="it was stopped")
    return outcome, MinimizeResult(offered, summary, result.control_outcome)
