"""Computes the matrix, the conclusion and the next runs from a report and its runs so far.

`check` and the service both call this after every outcome, until it asks for no more runs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.failures.failure import Failure
from app.libraries.registry import RELEASES, library_of, runtime_of
from app.reports.notes import Doubt
from app.reports.report import Candidate, Need, Report
from app.runs.observation import Observation
from app.runs.run import Mode, Purpose, Run
from app.verdicts import edges, forks
from app.verdicts.cell import Cell, read_cell, reproduced_cells
from app.verdicts.conclusion import conclude
from app.verdicts.diagnosis import NativeStack, diagnose, find_native_stack
from app.verdicts.expectation import Expectation, expectation_of
from app.verdicts.findings import Conclusion, Fact, Status
from app.verdicts.judge import judge
from app.verdicts.parts import Part, conclude_for_all, worst_of_each_part
from app.verdicts.reasons import Verdict
from app.verdicts.results import Match, Sample, locate


@dataclass(frozen=True)
class Assessment:
    candidate: Candidate | None
    conclusion: Conclusion
    cells: list[Cell] = field(default_factory=list)  # from old to new
    wanted_runs: list[Run] = field(default_factory=list)  # the runs to do next, the most useful first
    diagnosis: Failure | None = None  # the reproduced failure, with a trace that names the right line
    expectation: Expectation = field(default_factory=Expectation)  # it leads with the failure that was shown
    tried: list[Part] = field(default_factory=list)  # every candidate that was worth running
    native_stack: NativeStack | None = None

    @property
    def packages(self) -> tuple[str, ...]:
        """The versions in the newest run that reproduced the bug, or else in the newest run."""
        cells = [*self.cells, *reproduced_cells(self.cells)]
        return next((cell.packages[0] for cell in reversed(cells) if cell.packages and cell.packages[0]), ())

    @property
    def other_parts(self) -> list[Part]:
        """The issue's other scripts, the worst first."""
        return worst_of_each_part(self.tried)[1:]


def usual_builds(
    report: Report, configured: Sequence[str] = (), catalogue: Catalogue = RELEASES
) -> list[str]:
    """Return the builds for a report if nobody chooses any: the default set, and the reporter's release."""
    if not report.kind.is_defect:
        return []
    releases = library_of(report).releases
    configured = catalogue.of_library(report.library, configured)
    ids = list(configured or releases.default_ids)
    on_gpu = report.likeliest and Need.GPU in report.likeliest.needs
    if on_gpu and not any(build.backend is Backend.GPU for build in catalogue.in_order(ids)):
        ids.append(releases.default_gpu_id)
    may_run_on_cpu = not on_gpu or any(candidate.gpu_script for candidate in report.candidates)
    if report.version and not configured and may_run_on_cpu:
        ids += [build.id for build in releases.closest_to(report.version) if build.backend is not Backend.GPU]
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
    given = [*(build_ids if report.kind.is_defect else ()), *asked_for]
    matrices = _Matrices(report, catalogue.of_library(report.library, given), asked_for, catalogue)
    matrices.add_runs(run for run in runs if catalogue.find(run.build_id).library == report.library)
    wanted: list[Run] = []
    while True:
        tried = _try_candidates(report, matrices)
        # Two candidates may share the script for GPU builds, and then they want the same runs.
        plans = (Counter(_plan_runs(part.candidate, report, part.cells, narrow)) for part in tried)
        new_runs = list(reduce(or_, plans, Counter[Run]()).elements())
        if not new_runs:
            break
        wanted += new_runs
        matrices.add_runs(new_runs)  # the next round sees them as queued, and does not ask for them again
    parts = worst_of_each_part(tried)
    conclusion = conclude_for_all(report, parts, tried) if parts else conclude(report, None, [])
    is_final = conclusion.status in (Status.STILL_BROKEN, Status.PENDING, Status.NOT_A_CRASH)
    if not is_final and any(part.conclusion.status is Status.PENDING for part in tried):
        conclusion = Conclusion.of(Status.PENDING, Fact.TRYING_OTHER_CODE)
    if conclusion.status is Status.NOT_RUN and given:
        conclusion = Conclusion.of(Status.BLOCKED, Fact.OTHER_LIBRARY, text=library_of(report).title)
    if not parts:
        return Assessment(None, conclusion, [], wanted, expectation=expectation_of(report, None), tried=tried)
    chosen, cells = parts[0].candidate, parts[0].cells
    diagnosis, new_runs = diagnose(chosen, cells, matrices.runs_of(chosen))
    observed = next((cell.observed for cell in reversed(reproduced_cells(cells))), None)
    expected = matrices.expectation(chosen).led_by(observed)
    stack, for_stack = find_native_stack(chosen, cells, matrices.debugger_runs)
    return Assessment(
        chosen, conclusion, cells, wanted + new_runs + for_stack, diagnosis, expected, tried, stack
    )


@dataclass
class _Matrices:
    """Makes the matrix of each candidate from the runs of its script."""

    report: Report
    build_ids: list[str]
    asked_for: Collection[str]
    catalogue: Catalogue
    runs: dict[str, list[Run]] = field(default_factory=lambda: defaultdict(list))  # by the script's hash
    debugger_runs: list[Run] = field(default_factory=list)  # kept apart, so that they change no cell

    def add_runs(self, runs: Iterable[Run]) -> None:
        for run in runs:
            if run.mode is Mode.DEBUGGER:
                self.debugger_runs.append(run)
            elif run.purpose is not Purpose.MINIMIZE:
                self.runs[run.script_hash].append(run)

    def runs_of(self, candidate: Candidate) -> list[Run]:
        if not candidate.gpu_script:
            return self.runs[candidate.script.hash]
        runs = (run for script_hash in sorted(candidate.hashes) for run in self.runs[script_hash])
        return [
            run
            for run in runs
            if candidate.script_on(self.catalogue.find(run.build_id)).hash == run.script_hash
        ]

    def expectation(self, candidate: Candidate) -> Expectation:
        """A run that reproduced the failure shows what the failure does not need."""
        expected = expectation_of(self.report, candidate)
        runs = [(run, run.observation) for run in self.runs_of(candidate) if run.observation]
        library = library_of(self.report)
        if expected.outputs:
            samples = (
                Sample((run.build_id, run.mode, run.pins), seen.outcome.printed, seen.outcome.finished)
                for run, seen in runs
                if seen.outcome.printed
            )
            expected = replace(
                expected, results=locate(expected.outputs, tuple(dict.fromkeys(samples)), library)
            )
            has_shown_wrong = any(expected.match_printed(seen) is Match.WRONG for _, seen in runs)
            expected = replace(expected, has_shown_wrong=has_shown_wrong)

        def reproduces(observations: Iterable[Observation]) -> bool:
            return any(judge(each, expected).verdict is Verdict.REPRODUCED for each in observations)

        if reproduces(seen for _, seen in runs if seen.outcome.was_idle and seen.outcome.limit is None):
            expected = replace(expected, needs_work=False)
        if any(
            library.signs.missing_feature.search(each.message) for _, seen in runs for each in seen.failures
        ):
            plain = {build.id for build in library.releases.builds if build.backend is Backend.CPU}
            if reproduces(seen for run, seen in runs if run.build_id in plain):
                expected = replace(expected, may_need_build_option=False)
        return expected

    def cells(self, candidate: Candidate) -> list[Cell]:
        runs, expected = self.runs_of(candidate), self.expectation(candidate)
        is_steady = forks.is_steady(runs, expected)
        runs = runs if is_steady else forks.without_forks(runs, expected)
        by_build = defaultdict(list)
        for run in runs:
            by_build[run.build_id].append(run)
        outcomes = (run.observation.outcome for run in runs if run.observation)
        # The time that a run waited for a CPU says nothing about the script.
        slowest = max((each.seconds - each.starved_seconds for each in outcomes if each.finished), default=0)
        cells = []
        for build in self.catalogue.in_order([*self.build_ids, *by_build]):
            cell = read_cell(
                candidate, expected, build, by_build[build.id], build.id in self.asked_for, slowest
            )
            may_fork = is_steady and forks.may_fork(candidate.script.code, build, by_build[build.id])
            cells.append(replace(cell, may_fork=True) if may_fork else cell)
        return cells


def _try_candidates(report: Report, matrices: _Matrices) -> list[Part]:
    """Return the candidates that are worth running now, with their matrices.

    Each script of the description is run at once, because each may show another bug. The rest follow one at a
    time, until the issue is still broken.
    """
    tried: list[Part] = []
    for candidate in report.candidates:
        is_new_part = all(part.candidate.part != candidate.part for part in tried)
        if tried and not (is_new_part and candidate.is_in_description):
            must_wait = any(part.conclusion.status in (Status.PENDING, Status.STILL_BROKEN) for part in tried)
            if must_wait and not matrices.runs[candidate.script.hash]:
                continue
            if (
                is_new_part
                and any(part.reproduces for part in tried)
                and not _may_overturn(report, candidate)
            ):
                continue
        if not candidate.is_guess or expectation_of(report, candidate).is_specific:
            cells = matrices.cells(candidate)
            tried.append(Part(candidate, cells, conclude(report, candidate, cells)))
    return tried


def _may_overturn(report: Report, candidate: Candidate) -> bool:
    """Could this script show that a bug is still there, after another script has shown that it is gone?"""
    repeats_a_script = candidate.doubt in (Doubt.BEGINNING, Doubt.IN_TRACEBACK)
    if repeats_a_script or (candidate.is_guess and candidate.origin.uses_comments):
        return False
    # Otherwise it may show another bug that fails in the same general way.
    return expectation_of(report, candidate).is_specific


def _plan_runs(candidate: Candidate, report: Report, cells: list[Cell], narrow: bool) -> list[Run]:
    """First give every cell a verdict. Then narrow each edge, and repeat the runs on both sides of it."""

    def new_run(
        build: Build, purpose: Purpose = Purpose.CELL, mode: Mode = Mode.PLAIN, pins: tuple[str, ...] = ()
    ) -> Run:
        return Run(candidate.script_on(build).hash, build.id, purpose, mode, pins=pins)

    untried = [
        cell.build for cell in reversed(cells) if not cell.requested_runs and cell.verdict is Verdict.QUEUED
    ]
    untried.sort(key=lambda build: not build.is_release(report.version))  # the reporter's release goes first
    wanted = [new_run(build) for build in untried]
    wanted += [new_run(cell.build, Purpose.CONFIRM, cell.next_mode) for cell in cells if cell.next_mode]
    if wanted or any(cell.awaits_verdict for cell in cells):
        return wanted  # the edges are not known yet
    if narrow and (confirming := edges.builds_to_confirm_fix(cells)):
        return [new_run(build) for build in confirming]
    repeats: dict[Cell, tuple[int, Mode]] = {}
    in_matrix = {cell.build for cell in cells}
    for edge in edges.find_edges([cell for cell in cells if not cell.is_outdated]):
        between = [build for build in edge.builds_between() if build not in in_matrix] if narrow else []
        if between:
            wanted.append(new_run(between[len(between) // 2]))
            continue
        if side := edge.side_to_run_again():
            cell, pins = side
            mode = Mode.SYNCHRONOUS if runtime_of(cell.build).hides_async_errors else edge.failing.mode
            wanted.append(new_run(cell.build, Purpose.SAME_PACKAGES, mode, pins))
        for cell, total in edges.runs_wanted(edge, cells).items():
            # If only an unwaited run shows the crash, only an unwaited run can show that it is gone.
            mode = Mode.UNWAITED if cell.passes and edge.failing.mode is Mode.UNWAITED else cell.mode
            repeats[cell] = max(repeats.get(cell, (0, mode)), (total - cell.requested_runs, mode))
    for cell, (count, mode) in repeats.items():
        wanted += [new_run(cell.build, cell.purpose_of_repeat(mode), mode)] * count
    return wanted
