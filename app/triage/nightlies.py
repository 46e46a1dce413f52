"""Keeps an issue steady as its library's nightly moves: it keeps its conclusion, and judges few old nightlies."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy.orm import Session

from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.triage.queue.requests import withdraw
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import repeating_nightlies
from app.verdicts.conclusions.findings import Status

KEPT_REPEATING = 14  # of each script's nightlies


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


def drop_repeating_nightlies(session: Session, issue: IssueRow, assessment: Assessment) -> bool:
    """Otherwise each night would make the issue slower to judge. The runs stay, and count again when asked for.

    Return whether any was dropped. A flaky script keeps them all, because each run counts against luck.
    """
    has_dropped, asked = False, {*issue.build_ids, *issue.asked_builds}
    for tried in assessment.tried:
        if any(cell.is_active or cell.is_flaky for cell in tried.cells):
            continue
        old = {cell.build.id for cell in repeating_nightlies(tried.cells)[:-KEPT_REPEATING]} - asked
        if old:
            withdraw(
                session, issue, RunRow.script_hash.in_(tried.candidate.hashes) & RunRow.build_id.in_(old)
            )
            has_dropped = True
    return has_dropped
