"""Computes the matrix, the conclusion and the next runs from a report and its runs so far.

`check` and the service both call this after every outcome, until it asks for no more runs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.failures.failure import Failure
from app.libraries.registry import RELEASES, library_of
from app.reports.report import Candidate, Need, Report
from app.runs.run import Mode, Purpose, Run
from app.verdicts import edges
from app.verdicts.cell import Cell, read_cell, reproduced_cells
from app.verdicts.conclusion import conclude
from app.verdicts.diagnosis import diagnose
from app.verdicts.expectation import Expectation, expectation_of
from app.verdicts.findings import Conclusion
from app.verdicts.judge import judge
from app.verdicts.reasons import Verdict


@dataclass(frozen=True)
class Assessment:
    candidate: Candidate | None
    conclusion: Conclusion
    cells: list[Cell] = field(default_factory=list)  # from old to new
    wanted_runs: list[Run] = field(default_factory=list)  # the runs to do next, the most useful first
    diagnosis: Failure | None = None  # the reproduced failure, with a trace that names the right line
    expectation: Expectation = field(default_factory=Expectation)


def usual_builds(
    report: Report, configured: Sequence[str] = (), catalogue: Catalogue = RELEASES
) -> list[str]:
    """Return the builds for a report if nobody chooses any: the default set, and the reporter's release."""
    releases = library_of(report).releases
    ids = [build_id for build_id in configured or releases.default_ids if build_id in catalogue.builds]
    on_gpu = report.likeliest and Need.GPU in report.likeliest.needs
    if on_gpu and not any(build.backend is Backend.GPU for build in catalogue.in_order(ids)):
        ids.append(releases.default_gpu_id)
    if report.version and not configured and not on_gpu:
        reported = (build for build in releases.builds if build.is_release(report.version))
        ids += [build.id for build in reported if build.backend is not Backend.GPU]
    return [build.id for build in catalogue.in_order(ids)]


def assess(
    report: Report,
    build_ids: Iterable[str],
    runs: Iterable[Run],
    *,
    asked_for: Collection[str] = (),
    narrow: bool = False,
    catalogue: Catalogue = RELEASES,
) -> Assessment:
    """`asked_for` are builds that a maintainer chose. The script runs there even if it seems to need something.

    With `narrow`, this also asks for the releases that lie within an edge or that would confirm a fix.
    """
    matrices = _Matrices(report, [*build_ids, *asked_for], asked_for, catalogue)
    matrices.add_runs(runs)
    wanted: list[Run] = []
    while True:
        chosen, cells, new_runs, is_trying_others = _choose_candidate(report, matrices, narrow)
        if not new_runs:
            break
        wanted += new_runs
        matrices.add_runs(new_runs)  # the next round sees them as queued, and does not ask for them again
    conclusion = conclude(report, chosen, cells, is_trying_others)
    if not chosen:
        return Assessment(None, conclusion, cells, wanted)
    diagnosis, new_runs = diagnose(chosen, cells, matrices.runs[chosen.script.hash])
    return Assessment(chosen, conclusion, cells, wanted + new_runs, diagnosis, matrices.expectation(chosen))


@dataclass
class _Matrices:
    """Makes the matrix of each candidate from the runs of its script."""

    report: Report
    build_ids: list[str]
    asked_for: Collection[str]
    catalogue: Catalogue
    runs: dict[str, list[Run]] = field(default_factory=lambda: defaultdict(list))  # by the script's hash

    def add_runs(self, runs: Iterable[Run]) -> None:
        for run in runs:
            if run.purpose is not Purpose.MINIMIZE:
                self.runs[run.script_hash].append(run)

    def expectation(self, candidate: Candidate) -> Expectation:
        """If a run reproduced the failure without doing any work in the library, a pass needs no work either."""
        expected = expectation_of(self.report, candidate)
        observations = (run.observation for run in self.runs[candidate.script.hash] if run.observation)
        idle = (each for each in observations if each.outcome.was_idle and each.outcome.limit is None)
        fails_idle = any(judge(each, expected).verdict is Verdict.REPRODUCED for each in idle)
        return replace(expected, needs_work=False) if fails_idle else expected

    def cells(self, candidate: Candidate) -> list[Cell]:
        runs, expected = self.runs[candidate.script.hash], self.expectation(candidate)
        by_build = defaultdict(list)
        for run in runs:
            by_build[run.build_id].append(run)
        outcomes = (run.observation.outcome for run in runs if run.observation)
        # The time that a run waited for a CPU says nothing about the script.
        slowest = max((each.seconds - each.starved_seconds for each in outcomes if each.finished), default=0)
        return [
            read_cell(candidate, expected, build, by_build[build.id], build.id in self.asked_for, slowest)
            for build in self.catalogue.in_order([*self.build_ids, *by_build])
        ]


def _choose_candidate(
    report: Report, matrices: _Matrices, narrow: bool
) -> tuple[Candidate | None, list[Cell], list[Run], bool]:
    """Return the candidate to show, its cells, the next runs, and whether another candidate is being tried."""
    likeliest = report.likeliest
    cells = matrices.cells(likeliest) if likeliest else []
    if likeliest and (reproduced_cells(cells) or any(cell.is_active for cell in cells)):
        return likeliest, cells, _plan_runs(likeliest, report, cells, narrow), False
    # Another candidate replaces the likeliest one only if it reproduces the reported failure.
    for other in report.candidates[1 if likeliest else 0 :]:
        other_cells = matrices.cells(other)
        if reproduced_cells(other_cells):
            return other, other_cells, _plan_runs(other, report, other_cells, narrow), False
        if any(cell.is_active for cell in other_cells):
            return likeliest, cells, _plan_runs(other, report, other_cells, narrow), True
    return likeliest, cells, [], False


def _plan_runs(candidate: Candidate, report: Report, cells: list[Cell], narrow: bool) -> list[Run]:
    """First give every cell a verdict. Then narrow each edge, and repeat the runs on both sides of it."""
    new_run = partial(Run, candidate.script.hash)
    untried = [
        cell.build for cell in reversed(cells) if not cell.requested_runs and cell.verdict is Verdict.QUEUED
    ]
    untried.sort(key=lambda build: not build.is_release(report.version))  # the reporter's release goes first
    wanted = [new_run(build.id) for build in untried]
    wanted += [new_run(cell.build.id, Purpose.CONFIRM, cell.next_mode) for cell in cells if cell.next_mode]
    if wanted or any(cell.awaits_verdict for cell in cells):
        return wanted  # the edges are not known yet
    if narrow and (confirming := edges.builds_to_confirm_fix(cells)):
        return [new_run(build.id) for build in confirming]
    repeats: dict[Cell, tuple[int, Mode]] = {}
    in_matrix = {cell.build for cell in cells}
    for edge in edges.find_edges([cell for cell in cells if not cell.is_outdated]):
        between = [build for build in edge.builds_between() if build not in in_matrix] if narrow else []
        if between:
            wanted.append(new_run(between[len(between) // 2].id))
            continue
        for cell, total in edges.runs_wanted(edge, cells).items():
            # If only an unwaited run shows the crash, only an unwaited run can show that it is gone.
            mode = Mode.UNWAITED if cell.passes and edge.failing.mode is Mode.UNWAITED else cell.mode
            repeats[cell] = max(repeats.get(cell, (0, mode)), (total - cell.requested_runs, mode))
    for cell, (count, mode) in repeats.items():
        wanted += [new_run(cell.build.id, Purpose.CONFIRM, mode)] * count
    return wanted
