"""From a report and its runs so far: the matrix, the conclusion, and the runs still wanted.

`check` and the service both call this after every outcome, until it wants nothing more.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.mxnet.imports import NAIVE_ENGINE
from app.mxnet.releases import CATALOGUE, DEFAULT_BUILDS, DEFAULT_GPU_BUILD, RELEASES, Backend, Catalogue
from app.mxnet.versions import is_release
from app.reports.report import Candidate, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell, held_back, read_cell
from app.verdicts.conclusion import Conclusion, conclude
from app.verdicts.judge import Verdict, observed_failures
from app.verdicts.run import Purpose, Run


@dataclass(frozen=True)
class Assessment:
    candidate: Candidate | None
    conclusion: Conclusion
    cells: list[Cell] = field(default_factory=list)  # from old to new
    wanted: list[Run] = field(default_factory=list)  # the most telling first
    diagnosis: Failure | None = None  # the reproduced failure, with a trace that names its true line


def usual_builds(
    report: Report, configured: Sequence[str] = (), catalogue: Catalogue = RELEASES
) -> list[str]:
    """Where a report runs unless someone names builds: the default set, and the reporter's release."""
    ids = [build_id for build_id in configured or DEFAULT_BUILDS if build_id in catalogue.builds]
    on_gpu = report.likeliest and Need.GPU in report.likeliest.needs
    if on_gpu and not any(build.backend is Backend.GPU for build in catalogue.in_order(ids)):
        ids.append(DEFAULT_GPU_BUILD)
    if report.version and not configured and not on_gpu:
        own = (build for build in CATALOGUE.values() if is_release(build, report.version))
        ids += [build.id for build in own if build.backend is not Backend.GPU]
    return [build.id for build in catalogue.in_order(ids)]


def assess(
    report: Report,
    build_ids: Iterable[str],
    runs: Iterable[Run],
    *,
    narrow: bool = False,
    catalogue: Catalogue = RELEASES,
) -> Assessment:
    """With `narrow`, the releases that lie within an edge are wanted too."""
    build_ids, runs, wanted = list(build_ids), list(runs), list[Run]()
    # A wanted run shows in its cell as queued, so each round sees what the last one asked for.
    while True:
        chosen, cells, more, trying = _step(report, build_ids, runs + wanted, narrow, catalogue)
        if not more:
            break
        wanted += more
    conclusion = conclude(report, chosen, cells, trying=trying)
    diagnosis, diagnose = _diagnose(chosen, cells, runs) if chosen else (None, [])
    return Assessment(chosen, conclusion, cells, wanted + diagnose, diagnosis)


def _step(
    report: Report, build_ids: list[str], runs: list[Run], narrow: bool, catalogue: Catalogue
) -> tuple[Candidate | None, list[Cell], list[Run], bool]:
    first = report.likeliest
    cells = _matrix(first, report, build_ids, runs, catalogue) if first else []
    if first and (_reproduces(cells) or any(cell.is_active for cell in cells)):
        return first, cells, _wanted(first, report, cells, narrow), False
    # Another candidate takes the first one's place only by giving the reported failure.
    for other in report.candidates[1 if first else 0 :]:
        tried = _matrix(other, report, build_ids, runs, catalogue)
        if _reproduces(tried):
            return other, tried, _wanted(other, report, tried, narrow), False
        if any(cell.is_active for cell in tried):
            return first, cells, _wanted(other, report, tried, narrow), True
    return first, cells, [], False


def _matrix(
    candidate: Candidate, report: Report, build_ids: list[str], runs: list[Run], catalogue: Catalogue
) -> list[Cell]:
    by_build = defaultdict(list)
    for run in runs:
        if run.script_hash == candidate.script.hash and run.purpose is not Purpose.MINIMIZE:
            by_build[run.build_id].append(run)
    builds = catalogue.in_order([*build_ids, *by_build])
    return [read_cell(candidate, report.failure, build, by_build[build.id]) for build in builds]


def _reproduces(cells: list[Cell]) -> bool:
    return any(cell.settled is Verdict.REPRODUCED for cell in cells)


def _wanted(candidate: Candidate, report: Report, cells: list[Cell], narrow: bool) -> list[Run]:
    key = candidate.script.hash
    fresh = [
        cell.build for cell in reversed(cells) if not cell.asked and not held_back(candidate, cell.build)
    ]
    fresh.sort(key=lambda build: not is_release(build, report.version))
    wanted = [Run(key, build.id) for build in fresh]
    wanted += [
        Run(key, cell.build.id, Purpose.CONFIRM, naive_engine=True)
        for cell in cells
        if cell.wants_naive_engine
    ]
    if wanted or any(cell.is_active and not cell.settled for cell in cells):
        return wanted  # the edges are not known yet

    repeats: dict[Cell, int] = defaultdict(int)
    shown = {cell.build for cell in cells}
    for edge in edges.edges(cells):
        between = [build for build in edge.builds_between() if build not in shown] if narrow else []
        if between:
            wanted.append(Run(key, between[len(between) // 2].id))
            continue
        for cell, count in edges.runs_wanted(edge, cells).items():
            repeats[cell] = max(repeats[cell], count - cell.asked)
    for cell, count in repeats.items():
        wanted += [Run(key, cell.build.id, Purpose.CONFIRM, cell.needs_naive_engine)] * count
    return wanted


def _diagnose(candidate: Candidate, cells: list[Cell], runs: list[Run]) -> tuple[Failure | None, list[Run]]:
    """The threaded engine blames a later line; NaiveEngine fails on the true one."""
    reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
    if not reproduced or not (observed := reproduced[-1].observed) or observed.kind is Kind.HANG:
        return None, []
    is_naive = NAIVE_ENGINE.items() <= candidate.script.env.items()
    if observed.calls and (is_naive or (observed.kind is not Kind.SIGNAL and not observed.surfaced_late)):
        return observed, []
    diagnostic = [
        run for run in runs if run.purpose is Purpose.DIAGNOSE and run.script_hash == candidate.script.hash
    ]
    if not diagnostic and not any(cell.is_active and not cell.settled for cell in cells):
        return None, [
            Run(candidate.script.hash, reproduced[-1].build.id, Purpose.DIAGNOSE, naive_engine=True)
        ]
    seen = (failure for run in diagnostic if run.outcome for failure in observed_failures(run.outcome))
    expected = [cell.observed for cell in reproduced if cell.observed]
    return next(
        (found for found in seen if found.calls and any(is_same_failure(e, found) for e in expected)), None
    ), []
