"""A run whose purpose is to minimise, as a worker does it."""

import contextlib
import threading
import time
from collections.abc import Callable

from app.minimize.result import NothingToMinimize, Progress
from app.runs.outcome import Outcome
from app.triage.actions.minimizing import MinimizeResult
from app.triage.queue.claims import Claim
from workers.executor import Executor
from workers.minimize.minimizer import minimize
from workers.sandbox.bubblewrap import Environment


def minimize_run(
    executor: Executor,
    environment: Environment,
    claim: Claim,
    seconds: float,
    stop: threading.Event,
    tell: Callable[[str], None],
) -> tuple[Outcome, MinimizeResult]:
    told = 0.0

    def on_progress(progress: Progress) -> None:
        nonlocal told
        if time.monotonic() - told > 1:
            told = time.monotonic()
            tell(f"{progress.text}.")

    with executor.ready(claim.control, stop=stop) if claim.control else contextlib.nullcontext() as control:
        try:
            result = minimize(
                environment,
                claim.script,
                claim.to_keep,
                executor.limits(claim.build),
                budget_seconds=seconds,
                stop=stop,
                on_progress=on_progress,
                control=control if isinstance(control, Environment) else None,
            )
        except NothingToMinimize as nothing:
            return nothing.outcome, MinimizeResult(None, str(nothing))
    offered = result.script if result.is_smaller and result.is_confirmed else None
    return result.outcome or Outcome(error="it was stopped"), MinimizeResult(
        offered, " ".join([result.summary, *result.notes])
    )
