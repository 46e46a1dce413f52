"""From a report and its runs so far: the matrix, the conclusion, and the runs still wanted.

`check` and the service both call this after every outcome, until it wants nothing more.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.mxnet.imports import NAIVE_ENGINE
from app.mxnet.releases import CATALOGUE, DEFAULT_BUILDS, DEFAULT_GPU_BUILD, RELEASES, Backend, Catalogue
from app.mxnet.versions import is_release
from app.reports.report import Candidate, Need, Report
from app.verdicts import edges
from app.verdicts.cell import Cell, read_cell
from app.verdicts.conclusion import Conclusion, conclude
from app.verdicts.expectation import Expectation, expectation_of
from app.verdicts.judge import Verdict, judge
from app.verdicts.run import Mode, Purpose, Run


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
    diagnosis, diagnose = _diagnose(chosen, cells, matrices.runs[chosen.script.hash])
    return Assessment(chosen, conclusion, cells, wanted + diagnose, diagnosis, matrices.expected(chosen))


class _Matrices:
    """The cells of each candidate."""

    def __init__(
        self, report: Report, build_ids: list[str], asked_for: Collection[str], catalogue: Catalogue
    ) -> None:
        self._report, self._build_ids, self._asked_for, self._catalogue = (
            report,
            build_ids,
            asked_for,
            catalogue,
        )
        self.runs: dict[str, list[Run]] = defaultdict(list)

    def add(self, runs: Iterable[Run]) -> None:
        for run in runs:
            if run.purpose is not Purpose.MINIMIZE:
                self.runs[run.script_hash].append(run)

    def expected(self, candidate: Candidate) -> Expectation:
        """If the failure has come without any work in MXNet, a pass needs none either."""
        expected = expectation_of(self._report, candidate)
        seen = (run.observation for run in self.runs[candidate.script.hash] if run.observation)
        idle = (each for each in seen if each.outcome.was_idle and each.outcome.limit is None)
        fails_idle = any(judge(each, expected).verdict is Verdict.REPRODUCED for each in idle)
        return replace(expected, needs_work=False) if fails_idle else expected

    def cells(self, candidate: Candidate) -> list[Cell]:
        runs, expected, by_build = (
            self.runs[candidate.script.hash],
            self.expected(candidate),
            defaultdict(list),
        )
        for run in runs:
            by_build[run.build_id].append(run)
        outcomes = (run.observation.outcome for run in runs if run.observation)
        # Less the time that it waited for a core, which says nothing about the script.
        slowest = max((each.seconds - each.starved_seconds for each in outcomes if each.finished), default=0)
        return [
            read_cell(
                candidate,
                expected,
                build,
                by_build[build.id],
                is_asked_for=build.id in self._asked_for,
                slowest_pass=slowest,
            )
            for build in self._catalogue.in_order([*self._build_ids, *by_build])
        ]


def _step(
    report: Report, matrices: _Matrices, narrow: bool
) -> tuple[Candidate | None, list[Cell], list[Run], bool]:
    first = report.likeliest
    cells = matrices.cells(first) if first else []
    if first and (_reproduces(cells) or any(cell.is_active for cell in cells)):
        return first, cells, _wanted(first, report, cells, narrow), False
    # Another candidate takes the first one's place only by giving the reported failure.
    for other in report.candidates[1 if first else 0 :]:
        tried = matrices.cells(other)
        if _reproduces(tried):
            return other, tried, _wanted(other, report, tried, narrow), False
        if any(cell.is_active for cell in tried):
            return first, cells, _wanted(other, report, tried, narrow), True
    return first, cells, [], False


def _reproduces(cells: list[Cell]) -> bool:
    return any(cell.settled is Verdict.REPRODUCED for cell in cells)


def _wanted(candidate: Candidate, report: Report, cells: list[Cell], narrow: bool) -> list[Run]:
    key = candidate.script.hash
    fresh = [cell.build for cell in reversed(cells) if not cell.asked and cell.verdict is Verdict.QUEUED]
    fresh.sort(key=lambda build: not is_release(build, report.version))
    wanted = [Run(key, build.id) for build in fresh]
    wanted += [Run(key, cell.build.id, Purpose.CONFIRM, cell.next_mode) for cell in cells if cell.next_mode]
    if wanted or any(cell.is_open for cell in cells):
        return wanted  # the edges are not known yet
    if narrow and (settling := edges.settling_builds(cells)):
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


def _diagnose(candidate: Candidate, cells: list[Cell], runs: list[Run]) -> tuple[Failure | None, list[Run]]:
    """The threaded engine blames a later line; NaiveEngine fails on the true one."""
    reproduced = [cell for cell in cells if cell.settled is Verdict.REPRODUCED]
    if not reproduced or not (observed := reproduced[-1].observed) or observed.kind is Kind.HANG:
        return None, []
    is_naive = NAIVE_ENGINE.items() <= candidate.script.env.items()
    if observed.calls and (is_naive or (observed.kind is not Kind.SIGNAL and not observed.surfaced_late)):
        return observed, []
    diagnostic = [run for run in runs if run.purpose is Purpose.DIAGNOSE]
    if not diagnostic and not any(cell.is_open for cell in cells):
        return None, [Run(candidate.script.hash, reproduced[-1].build.id, Purpose.DIAGNOSE, Mode.SYNCHRONOUS)]
    observations = (run.observation for run in diagnostic if run.observation)
    seen = (failure for each in observations for failure in (*each.failures, *each.hidden))
    expected = [cell.observed for cell in reproduced if cell.observed]
    return next(
        (found for found in seen if found.calls and any(is_same_failure(e, found) for e in expected)), None
    ), []
