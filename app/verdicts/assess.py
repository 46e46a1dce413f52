"""From a report and its runs so far: the matrix, the conclusion, and the runs still wanted.

`check` and the service both call this after every outcome, until it wants nothing more.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.failures.failure import Failure
from app.libraries.registry import RELEASES, library_of
from app.reports.report import Candidate, Need, Report
from app.runs.run import Mode, Purpose, Run
from app.verdicts import edges
from app.verdicts.cell import Cell, read_cell, reproduced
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
    wanted: list[Run] = field(default_factory=list)  # the most telling first
    diagnosis: Failure | None = None  # the reproduced failure, with a trace that names its true line
    expectation: Expectation = field(default_factory=Expectation)


def usual_builds(
    report: Report, configured: Sequence[str] = (), catalogue: Catalogue = RELEASES
) -> list[str]:
    """Where a report runs unless someone names builds: the default set, and the reporter's release."""
    releases = library_of(report).releases
    ids = [build_id for build_id in configured or releases.default_ids if build_id in catalogue.builds]
    on_gpu = report.likeliest and Need.GPU in report.likeliest.needs
    if on_gpu and not any(build.backend is Backend.GPU for build in catalogue.in_order(ids)):
        ids.append(releases.default_gpu_id)
    if report.version and not configured and not on_gpu:
        own = (build for build in releases.builds if build.is_release(report.version))
        ids += [build.id for build in own if build.backend is not Backend.GPU]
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
    """A maintainer has `asked_for` some builds: the script runs there even if it seems to need something.

    With `narrow`, the releases that would settle a fix or lie within an edge are wanted too.
    """
    matrices, wanted = _Matrices(report, [*build_ids, *asked_for], asked_for, catalogue), list[Run]()
    matrices.add(runs)
    # A wanted run shows in its cell as queued, so each round sees what the last one asked for.
    while True:
        chosen, cells, more, trying = _step(report, matrices, narrow)
        if not more:
            break
        wanted += more
        matrices.add(more)
    conclusion = conclude(report, chosen, cells, trying=trying)
    if not chosen:
        return Assessment(None, conclusion, cells, wanted)
    diagnosis, more = diagnose(chosen, cells, matrices.runs[chosen.script.hash])
    return Assessment(chosen, conclusion, cells, wanted + more, diagnosis, matrices.expected(chosen))


@dataclass
class _Matrices:
    """The cells of each candidate."""

    report: Report
    build_ids: list[str]
    asked_for: Collection[str]
    catalogue: Catalogue
    runs: dict[str, list[Run]] = field(default_factory=lambda: defaultdict(list))

    def add(self, runs: Iterable[Run]) -> None:
        for run in runs:
            if run.purpose is not Purpose.MINIMIZE:
                self.runs[run.script_hash].append(run)

    def expected(self, candidate: Candidate) -> Expectation:
        """If the failure has come without any work in the library, a pass needs none either."""
        expected = expectation_of(self.report, candidate)
        seen = (run.observation for run in self.runs[candidate.script.hash] if run.observation)
        idle = (each for each in seen if each.outcome.was_idle and each.outcome.limit is None)
        fails_idle = any(judge(each, expected).verdict is Verdict.REPRODUCED for each in idle)
        return replace(expected, needs_work=False) if fails_idle else expected

    def cells(self, candidate: Candidate) -> list[Cell]:
        runs, expected = self.runs[candidate.script.hash], self.expected(candidate)
        by_build = defaultdict(list)
        for run in runs:
            by_build[run.build_id].append(run)
        outcomes = (run.observation.outcome for run in runs if run.observation)
        # Less the time that it waited for a core, which says nothing about the script.
        slowest = max((each.seconds - each.starved_seconds for each in outcomes if each.finished), default=0)
        return [
            read_cell(candidate, expected, build, by_build[build.id], build.id in self.asked_for, slowest)
            for build in self.catalogue.in_order([*self.build_ids, *by_build])
        ]


def _step(
    report: Report, matrices: _Matrices, narrow: bool
) -> tuple[Candidate | None, list[Cell], list[Run], bool]:
    first = report.likeliest
    cells = matrices.cells(first) if first else []
    if first and (reproduced(cells) or any(cell.is_active for cell in cells)):
        return first, cells, _wanted(first, report, cells, narrow), False
    # Another candidate takes the first one's place only by giving the reported failure.
    for other in report.candidates[1 if first else 0 :]:
        tried = matrices.cells(other)
        if reproduced(tried):
            return other, tried, _wanted(other, report, tried, narrow), False
        if any(cell.is_active for cell in tried):
            return first, cells, _wanted(other, report, tried, narrow), True
    return first, cells, [], False


def _wanted(candidate: Candidate, report: Report, cells: list[Cell], narrow: bool) -> list[Run]:
    key = candidate.script.hash
    fresh = [cell.build for cell in reversed(cells) if not cell.asked and cell.verdict is Verdict.QUEUED]
    fresh.sort(key=lambda build: not build.is_release(report.version))
    wanted = [Run(key, build.id) for build in fresh]
    wanted += [Run(key, cell.build.id, Purpose.CONFIRM, cell.next_mode) for cell in cells if cell.next_mode]
    if wanted or any(cell.is_open for cell in cells):
        return wanted  # the edges are not known yet
    if narrow and (settling := edges.builds_to_confirm_fix(cells)):
        return [Run(key, build.id) for build in settling]
    repeats: dict[Cell, tuple[int, Mode]] = {}
    shown = {cell.build for cell in cells}
    for edge in edges.edges([cell for cell in cells if not cell.is_outdated]):
        between = [build for build in edge.builds_between() if build not in shown] if narrow else []
        if between:
            wanted.append(Run(key, between[len(between) // 2].id))
            continue
        for cell, count in edges.runs_wanted(edge, cells).items():
            # A pass says nothing about a crash at exit unless it had the same chance to crash.
            mode = Mode.UNWAITED if cell.passes and edge.failing.mode is Mode.UNWAITED else cell.mode
            repeats[cell] = max(repeats.get(cell, (0, mode)), (count - cell.asked, mode))
    for cell, (count, mode) in repeats.items():
        wanted += [Run(key, cell.build.id, Purpose.CONFIRM, mode)] * count
    return wanted
