"""Collects what a build fixed and broke, from `crashgrid compare` or else from the issues' own cells."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, case, cast, func, null, select
from sqlalchemy.orm import Session, aliased

from app.builds.build import Build
from app.store.queries.used_builds import builds_with_cells
from app.store.tables.builds import ComparisonRow, catalogue_of
from app.store.tables.issues import CellRow, IssueRow
from app.verdicts.cells.reasons import JUDGING_VERDICTS, Verdict
from app.verdicts.comparison import Comparison, Effect, Side, effect_of
from app.verdicts.conclusions.findings import Status

# An undecided run has at least ended with no failure, so a later build can break it.
_BASELINE_VERDICTS = (*JUDGING_VERDICTS, Verdict.UNDECIDED)
MAX_BASELINES, MAX_NIGHTLY_BASELINES = 120, 20  # An SQLite function takes at most 127 arguments.
DoubtsFix = Callable[[int, str], bool]  # takes the id of an issue, and that of the build which fails


class Compared(NamedTuple):
    baseline_id: str | None  # the build that it is compared with
    comparison: Comparison


def earlier_releases(builds: Iterable[Build], build: Build) -> list[Build]:
    alike = (other for other in builds if other.library == build.library and other.backend is build.backend)
    return [other for other in alike if other.release <= build.release and not other.name and other != build]


def compared_issues(session: Session, build: Build, doubts_fix: DoubtsFix) -> dict[int, Compared]:
    """Return each issue's comparison by the issue's id."""
    stored = select(ComparisonRow).filter_by(build_id=build.id).join(IssueRow)
    stored = stored.where(ComparisonRow.revision_id == IssueRow.revision_id)
    by_issue = _compare_cells(session, build, doubts_fix)
    for row in session.scalars(stored):
        if row.effect is not Effect.UNKNOWN or row.issue_id not in by_issue:
            by_issue[row.issue_id] = Compared(row.baseline_id, row.as_comparison())
    return by_issue


def _compare_cells(session: Session, build: Build, doubts_fix: DoubtsFix) -> dict[int, Compared]:
    """Compare each cell with that of the latest earlier release that judged the issue on the same backend."""

    @cache  # It is loaded on first use, because most builds fix nothing.
    def fixed_statuses() -> dict[int, Status]:
        is_gone = IssueRow.status.in_([Status.FIXED, Status.LIKELY_FIXED])
        return dict(session.execute(select(IssueRow.id, IssueRow.status).where(is_gone)).all())

    def is_in_doubt(issue_id: int, baseline_id: str) -> bool:
        # A status says nothing about an own build, nor about a fix that a later release has undone.
        status = None if build.name else fixed_statuses().get(issue_id)
        return status is Status.LIKELY_FIXED if status else doubts_fix(issue_id, baseline_id)

    compared: dict[int, Compared] = {}
    for verdict, signal, baseline, ids in _group_pairs(session, build):
        baseline_id, before, after = None, Side(Verdict.SKIPPED, ""), Side(verdict, signal)
        if baseline:
            baseline_id, old_verdict, old_signal = baseline.split("|")
            before = Side(Verdict(old_verdict), old_signal)
        reason = f"It dies of {signal}." if signal else ""
        by_doubt = {}
        for doubt in (False, True):
            effect = effect_of(before, after, is_fix_in_doubt=doubt)
            by_doubt[doubt] = Compared(baseline_id, Comparison(effect, before.verdict, verdict, reason))
        may_be_fixed = by_doubt[False].comparison.effect is Effect.FIXED
        for issue_id in map(int, ids.split()):
            compared[issue_id] = by_doubt[may_be_fixed and is_in_doubt(issue_id, str(baseline_id))]
    return compared


def _group_pairs(session: Session, build: Build) -> Iterable[Any]:
    """Thousands of issues have the same pair of cells, so each pair comes once, with the ids of its issues."""
    baselines = _baselines(session, build)
    baseline = _latest_judged_cell(baselines)
    if nightly_ids := [each.id for each in baselines if each.is_nightly]:
        # Most issues ran on none of these nightlies, and need no lookup for each.
        on_nightly = aliased(CellRow)
        has_one = CellRow.issue_id.in_(
            select(on_nightly.issue_id).where(on_nightly.build_id.in_(nightly_ids))
        )
        releases = [each for each in baselines if not each.is_nightly]
        baseline = case((has_one, baseline), else_=_latest_judged_cell(releases))
    issue_ids = func.aggregate_strings(cast(CellRow.issue_id, Text), " ")
    pairs = select(CellRow.verdict, CellRow.signal, baseline.label("baseline"), issue_ids)
    pairs = pairs.where(CellRow.build_id == build.id, CellRow.issue_id.in_(select(IssueRow.id)))
    return session.execute(pairs.group_by(CellRow.verdict, CellRow.signal, "baseline"))


def _latest_judged_cell(builds: list[Build]) -> ColumnElement[str]:
    """The cell comes as one text, because joining it would look up each issue several times."""
    old = aliased(CellRow)
    as_text = old.build_id + "|" + cast(old.settled, Text) + "|" + func.coalesce(old.signal, "")
    judged = select(as_text).where(old.issue_id == CellRow.issue_id, old.settled.in_(_BASELINE_VERDICTS))
    # COALESCE stops at the first release that has judged the issue, which is usually the first one that it tries.
    latest_first = [
        judged.where(old.build_id == build.id).correlate(CellRow).scalar_subquery()
        for build in reversed(builds)
    ]
    return func.coalesce(*latest_first, null(), "")


def _baselines(session: Session, build: Build) -> list[Build]:
    """Each costs a lookup for many issues, so only the latest count. They go from old to new."""
    earlier = earlier_releases(catalogue_of(session).builds.values(), build)
    too_old = set([each.id for each in earlier if each.is_nightly][:-MAX_NIGHTLY_BASELINES])
    used = builds_with_cells(session, [each for each in earlier if each.id not in too_old])
    return used[-MAX_BASELINES:]
