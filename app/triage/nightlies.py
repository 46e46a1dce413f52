"""Keeps an issue's conclusion while a new nightly waits for its first result, which may take hours."""

from collections.abc import Callable
from dataclasses import replace

from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import Status


def keep_conclusion_during_nightly(
    stored: Status, assess_without: Callable[[set[str]], Assessment]
) -> Assessment:
    """`assess_without` takes the ids of builds, and judges the issue without their unfinished runs."""
    whole = assess_without(set())
    if whole.conclusion.status is not Status.PENDING or stored is Status.PENDING:
        return whole
    cells = (cell for each in whole.tried for cell in each.cells)
    awaited = {
        cell.build.id for cell in cells if cell.build.is_nightly and cell.is_active and not cell.settled
    }
    earlier = assess_without(awaited) if awaited else whole
    lead = next((each for each in whole.tried if each.candidate == earlier.candidate), None)
    # Leaving out a nightly must never give a new conclusion, such as a fix that the nightly would refute.
    if earlier.conclusion.status is not stored or not lead:
        return whole
    return replace(
        earlier, cells=lead.cells, oracle=lead.oracle, tried=whole.tried, wanted_runs=whole.wanted_runs
    )
