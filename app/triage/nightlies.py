"""Keeps an issue steady as its library's nightly moves: it keeps its conclusion, and judges few old nightlies."""

from collections.abc import Callable
from dataclasses import replace

from app.builds.build import Build
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell, without_own_builds, without_quiet_nightlies
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions.edges import find_edges
from app.verdicts.conclusions.findings import Status

KEPT_QUIET = 14  # of each script's nightlies
_NOT_RUN = (Verdict.SKIPPED, Verdict.ERROR)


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


def find_old_quiet_runs(issue: IssueRow, assessment: Assessment, runs: list[RunRow]) -> set[RunRow]:
    """Return the runs on old nightlies that tell nothing new. With them, each night would make judging slower."""
    old = set()
    for tried in assessment.tried:
        # For a flaky script, each run counts against luck.
        if not any(cell.is_active or cell.is_flaky for cell in tried.cells):
            ids = {build.id for build in _quiet_builds(tried.cells)[:-KEPT_QUIET]}
            ids -= {*issue.build_ids, *issue.asked_builds}
            old |= {run for run in runs if run.build_id in ids and run.script_hash in tried.candidate.hashes}
    return old


def _quiet_builds(cells: list[Cell]) -> list[Build]:
    """Narrowing would ask again for a build within an edge, and for one in place of a build that did not run."""
    shown = {cell.build for cell in without_quiet_nightlies(cells)}
    quiet = [cell.build for cell in cells if cell.build not in shown and cell.settled not in _NOT_RUN]
    for edge in find_edges(without_own_builds(cells)) if quiet else ():
        low, high = sorted([edge.failing.build.release, edge.passing.build.release])
        quiet = [build for build in quiet if not low <= build.release <= high]
    return quiet
