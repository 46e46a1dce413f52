"""Computes the matrix, the conclusion and the next runs from a report and its runs so far.

`check` and the service both call this after every outcome, until it asks for no more runs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from operator import or_

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.builds.commits import FindCommits
from app.errors import InputError
from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.libraries.registry import BUILT_IN, RELEASES, library_of
from app.reports.kind import ReportKind
from app.reports.notes import Doubt
from app.reports.report import Candidate, Claim, Need, Report
from app.runs.run import STAGE_MODES, Mode, Purpose, Run
from app.verdicts import controls
from app.verdicts.bisection import Turn, find_turns, narrow_turn
from app.verdicts.cells import forks
from app.verdicts.cells.cell import Cell, read_cell, reproduced_cells
from app.verdicts.cells.reasons import Reason
from app.verdicts.conclusions import edges
from app.verdicts.conclusions.claims import (
    ClaimState,
    JudgedClaim,
    Tried,
    conclude_issue,
    judge_claims,
    leading_script,
)
from app.verdicts.conclusions.conclusion import conclude, conclude_without_script
from app.verdicts.conclusions.findings import Conclusion, Fact, Finding, Status
from app.verdicts.diagnosis import NativeStack, diagnose, find_native_stack
from app.verdicts.oracles.agrees import Agrees
from app.verdicts.oracles.choice import choose_oracle
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.transcripts import Sample

RUNS_WITH_AVX512 = 5
_SET_ASIDE = {
    ReportKind.NONE: Fact.NOT_A_DEFECT,
    ReportKind.PERFORMANCE: Fact.ABOUT_PERFORMANCE,
    ReportKind.BUILD: Fact.ABOUT_BUILDING,
}


@dataclass(frozen=True)
class Assessment:
    candidate: Candidate | None
    conclusion: Conclusion
    cells: list[Cell] = field(default_factory=list)  # from old to new
    wanted_runs: list[Run] = field(default_factory=list)  # the runs to do next, the most useful first
    diagnosis: Failure | None = None  # the reproduced failure, with a trace that names the right line
    oracle: Oracle = field(default_factory=Oracle)  # of `candidate`
    failure: Failure | None = None  # in the report's words: the one that was shown, or else the main one
    claims: list[JudgedClaim] = field(default_factory=list)
    tried: list[Tried] = field(default_factory=list)  # every candidate that was worth running
    native_stack: NativeStack | None = None
    stage: str | None = None  # the first stage of compiling that shows the defect
    introduced: Turn | None = None
    resolved: Turn | None = None

    @property
    def turns(self) -> list[Turn]:
        return list(filter(None, [self.introduced, self.resolved]))

    @property
    def packages(self) -> tuple[str, ...]:
        """The versions in the newest run that reproduced the bug, or else in the newest run."""
        cells = [*self.cells, *reproduced_cells(self.cells)]
        return next((cell.packages[0] for cell in reversed(cells) if cell.packages and cell.packages[0]), ())

    def without_controls(self) -> "Assessment":
        """Return it as single runs show it, for the minimiser and an exported test, which have no control run."""
        if not isinstance(self.oracle, Agrees):
            return self
        if tried := next(each.by_report for each in self.tried if each.oracle is self.oracle):
            return replace(self, oracle=tried.oracle, cells=tried.cells, conclusion=tried.conclusion)
        shown = reproduced_cells(self.cells)
        errors = tuple(cell.observed for cell in shown if cell.observed)  # Only compiled code raises these.
        if len(errors) < len(shown):
            raise InputError(
                "Only a second run with no compiling shows this defect, so first make the script assert that "
                "the compiled result equals the eager one."
            )
        cells = [replace(cell, mode=Mode.PLAIN) for cell in self.cells]
        return replace(self, oracle=Fails(errors), cells=cells)

    @property
    def listed_claims(self) -> list[JudgedClaim]:
        """A question or a request claims nothing."""
        is_set_aside = self.conclusion.status is Status.NOT_A_CRASH
        return [each for each in self.claims if each.claim.is_dismissed or not is_set_aside]

    @property
    def has_open_claim(self) -> bool:
        """Would a new script help? That is not known before the issue's own scripts have run."""
        is_unknown = any(finding.fact is Fact.UNKNOWN_LIBRARY for finding in self.conclusion.findings)
        if is_unknown or self.conclusion.status in (Status.PENDING, Status.NOT_RUN):
            return False
        return any(each.state is ClaimState.OPEN for each in self.listed_claims)

    @property
    def is_edited(self) -> bool:
        """Is `candidate` a maintainer's script? Another claim may speak for an issue that has an edit."""
        edited = (each.claim for each in self.claims if each.claim.is_edited)
        return any(self.candidate in claim.candidates[:1] for claim in edited)


def usual_builds(
    report: Report, configured: Sequence[str] = (), catalogue: Catalogue = RELEASES
) -> list[str]:
    """Return the builds for a report if nobody chooses any: the default set, and the reporter's release."""
    if not report.is_run:
        return []
    releases = library_of(report).releases
    configured = catalogue.of_library(report.library, configured)
    ids = list(configured or releases.default_ids)
    on_gpu = report.likeliest and Need.GPU in report.likeliest.needs
    gpu_id = releases.default_gpu_id if on_gpu else None
    if gpu_id and not any(build.backend is Backend.GPU for build in catalogue.in_order(ids)):
        ids.append(gpu_id)
    may_run_on_cpu = not on_gpu or any(candidate.gpu_script for candidate in report.candidates)
    if report.version and not configured and may_run_on_cpu:
        ids += [build.id for build in releases.closest_to(report.version) if build.backend is not Backend.GPU]
    # The source chooses an old build for a built-in library. Any other gets the one that the report was made on.
    if report.library not in BUILT_IN and not configured and (version := report.first_version):
        ids += [build.id for build in releases.newest_up_to(version)]
    return [build.id for build in catalogue.in_order(catalogue.of_library(report.library, ids))]


def assess(
    report: Report,
    build_ids: Iterable[str],
    runs: Iterable[Run],
    *,
    asked_for: Collection[str] = (),
    narrow: bool = False,
    find_commits: FindCommits | None = None,
    catalogue: Catalogue = RELEASES,
) -> Assessment:
    """`asked_for` are builds that a maintainer chose. The script runs there even if it seems to need something.

    With `narrow`, this also asks for the releases that lie within an edge or that would confirm a fix.
    With `find_commits`, it then searches the commits.
    """
    given = [*(build_ids if report.is_run else ()), *asked_for]
    matrices = _Matrices(report, catalogue.of_library(report.library, given), asked_for, catalogue)
    matrices.add_runs(run for run in runs if catalogue.find(run.build_id).library == report.library)
    wanted: list[Run] = []
    while True:
        tried = _try_candidates(report, matrices)
        # Two candidates may share the script for GPU builds, and then they want the same runs.
        plans = (Counter(_plan_runs(each, report, narrow)) for each in tried)
        new_runs = list(reduce(or_, plans, Counter(_repeats_with_avx512(tried))).elements())
        if not new_runs:
            break
        wanted += new_runs
        matrices.add_runs(new_runs)  # the next round sees them as queued, and does not ask for them again
    claims = judge_claims(report, tried)
    lead = leading_script(claims)
    conclusion = _conclude(report, lead, claims, tried)
    if conclusion.status is Status.NOT_RUN and given:
        conclusion = Conclusion.of(Status.BLOCKED, Fact.OTHER_LIBRARY, text=library_of(report).title)
    if not lead:
        return Assessment(None, conclusion, [], wanted, failure=report.failure, claims=claims, tried=tried)
    cells, stage, for_stage = lead.cells, None, list[Run]()
    diagnosis, for_diagnosis = diagnose(lead.candidate, cells)
    stack, for_stack = find_native_stack(cells, matrices.runs_apart)
    if conclusion.status not in (Status.PENDING, Status.NOT_A_CRASH):
        stage, for_stage = controls.find_stage(report, lead)
    if stage and (compiling := library_of(report).compiling):
        fact = Fact.WITHOUT_COMPILING if stage == next(iter(compiling.stages)) else Fact.STAGE
        conclusion = conclusion.with_findings(Finding(fact, text=stage))
    turns = find_turns(cells, conclusion.status)
    is_settled = not (wanted or any(cell.is_active for cell in cells))
    if find_commits and library_of(report).builds_commits and is_settled:
        turns = [turn and narrow_turn(turn, lead, find_commits, matrices.runs_apart) for turn in turns]
    for_commits = Counter[Run]()
    for turn in filter(None, turns):
        for_commits |= Counter(turn.wanted_runs)
        if turn.finding and turn.finding not in conclusion.findings:
            conclusion = conclusion.with_findings(turn.finding)
    return Assessment(
        lead.candidate,
        conclusion,
        cells,
        [*wanted, *for_diagnosis, *for_stack, *for_stage, *for_commits.elements()],
        diagnosis,
        lead.oracle,
        _reported_failure(report, cells),
        claims,
        tried,
        stack,
        stage,
        *turns,
    )


def _conclude(
    report: Report, lead: Tried | None, claims: list[JudgedClaim], tried: list[Tried]
) -> Conclusion:
    if report.fault:
        return Conclusion.of(Status.BLOCKED, Fact.UNREADABLE, text=report.fault)
    if not report.is_run:
        return Conclusion.of(Status.NOT_A_CRASH, _SET_ASIDE[report.kind])
    if report.library and not (library_of(report).releases.usable or (lead and lead.cells)):
        return Conclusion.of(Status.BLOCKED, Fact.UNKNOWN_LIBRARY, text=report.library)
    if claims and all(each.claim.is_dismissed for each in claims):
        return Conclusion.of(Status.NOT_A_CRASH, Fact.DISMISSED)
    conclusion = conclude_issue(lead, claims) if lead else conclude_without_script(report)
    is_final = conclusion.status in (Status.STILL_BROKEN, Status.PENDING)
    if not is_final and any(each.conclusion.status is Status.PENDING for each in tried):
        return Conclusion.of(Status.PENDING, Fact.TRYING_OTHER_CODE)
    # The output that a question is about is no defect, unless the library has changed it since.
    has_changed = conclusion.status.is_gone or conclusion.regression
    shown = lead.shown_in if lead else []
    is_defect = shown and (has_changed or shown[-1].reason is not Reason.WRONG_RESULT)
    if not (report.kind.is_defect or is_defect or conclusion.status is Status.PENDING):
        return Conclusion.of(Status.NOT_A_CRASH, _SET_ASIDE[report.kind])
    return conclusion


def _reported_failure(report: Report, cells: list[Cell]) -> Failure | None:
    shown = next((cell.settled_by for cell in reversed(reproduced_cells(cells))), None)
    if not (shown and (observed := shown.observed)):
        return report.failure
    if shown.reason is Reason.QUOTED:
        message = shown.quote.rpartition(f"{observed.exception}: ")[2]
        return Failure(observed.kind, message, exception=observed.exception, library=report.library)
    return next((each for each in report.failures if is_same_failure(each, observed)), report.failure)


@dataclass
class _Matrices:
    """Makes the matrix of each candidate from the runs of its script."""

    report: Report
    build_ids: list[str]
    asked_for: Collection[str]
    catalogue: Catalogue
    runs: dict[str, list[Run]] = field(default_factory=lambda: defaultdict(list))  # by the script's hash
    # Those of a debugger or a commit, by the script's hash and the build's id. They change no cell.
    runs_apart: dict[tuple[str, str], list[Run]] = field(default_factory=lambda: defaultdict(list))

    def add_runs(self, runs: Iterable[Run]) -> None:
        for run in runs:
            if run.mode is Mode.DEBUGGER or run.purpose is Purpose.BISECT:
                self.runs_apart[run.script_hash, run.build_id].append(run)
            elif run.purpose is not Purpose.MINIMIZE:
                self.runs[run.script_hash].append(run)

    def try_candidate(self, claim: Claim, candidate: Candidate) -> Tried:
        by_build, samples = defaultdict(list), []
        for run in (run for script_hash in sorted(candidate.hashes) for run in self.runs[script_hash]):
            build = self.catalogue.find(run.build_id)
            if candidate.script_on(build).hash == run.script_hash:
                by_build[build.id].append(run)
                if run.observation and run.mode not in (*STAGE_MODES, Mode.COMPARED):
                    samples.append(Sample(build, run, run.observation))
        samples.sort(key=lambda each: each.build.release)
        oracle = choose_oracle(self.report, claim, candidate, samples)
        runs = {build: by_build[build.id] for build in self.catalogue.in_order([*self.build_ids, *by_build])}
        cells_by = partial(self._cells, candidate, runs)
        cells = cells_by(oracle)
        tried = Tried(candidate, oracle, cells, conclude(self.report, candidate, oracle, cells))
        return controls.compare(self.report, tried, cells_by)

    def _cells(self, candidate: Candidate, runs: dict[Build, list[Run]], oracle: Oracle) -> list[Cell]:
        oracles, counted = {build: oracle.on(build.id) for build in runs}, runs
        is_steady = all(forks.is_steady(runs[build], oracles[build], build) for build in runs)
        if not is_steady:
            counted = {build: forks.without_forks(runs[build], oracles[build]) for build in runs}
        outcomes = (run.outcome for of_build in counted.values() for run in of_build if run.outcome)
        # The time that a run waited for a CPU says nothing about the script.
        slowest = max((each.seconds - each.starved_seconds for each in outcomes if each.finished), default=0)
        cells = []
        for build, of_build in counted.items():
            cell = read_cell(candidate, oracles[build], build, of_build, build.id in self.asked_for, slowest)
            may_fork = is_steady and forks.may_fork(candidate.script.code, build, of_build)
            cells.append(replace(cell, may_fork=may_fork, all_runs=runs[build]))
        return cells


def _try_candidates(report: Report, matrices: _Matrices) -> list[Tried]:
    """Return the candidates that are worth running now, with their matrices.

    Each claim's script is run at once. The rest follow one at a time, until the issue is still broken.
    """
    claims = [claim for claim in report.claims if not claim.is_dismissed]
    tried = [matrices.try_candidate(claim, claim.candidates[0]) for claim in claims if claim.candidates]
    others = [(claim, candidate) for claim in claims for candidate in claim.candidates[1:]]
    others += [(claim, guess) for claim in claims[:1] for guess in report.guesses]
    for claim, candidate in others:
        must_wait = any(each.conclusion.status in (Status.PENDING, Status.STILL_BROKEN) for each in tried)
        if must_wait and not matrices.runs[candidate.script.hash]:
            continue
        only_repeats_a_script = candidate.doubt in (Doubt.BEGINNING, Doubt.IN_TRACEBACK)
        if (only_repeats_a_script or candidate.is_without_avx512) and any(each.shown_in for each in tried):
            continue
        outcomes = (cell.judgement.outcome for each in tried for cell in each.cells if cell.runs)
        has_run_with_avx512 = (outcome.has_avx512 and outcome.finished for outcome in outcomes)
        if not candidate.is_without_avx512 or any(has_run_with_avx512):
            tried.append(matrices.try_candidate(claim, candidate))
    return tried


def _repeats_with_avx512(tried: list[Tried]) -> list[Run]:
    """A flaky defect may show under AVX2 by chance, so the script is repeated as it was written."""
    for lowered in (each for each in tried if each.candidate.is_without_avx512 and each.shown_in):
        own = (each for each in tried if each.candidate.script.code == lowered.candidate.script.code)
        for each in own:
            cell = next((cell for cell in each.cells if cell.build == lowered.shown_in[-1].build), None)
            if cell and cell.runs and each is not lowered:
                return [cell.new_run(Purpose.CONFIRM, cell.mode)] * (RUNS_WITH_AVX512 - cell.requested_runs)
    return []


def _plan_runs(tried: Tried, report: Report, narrow: bool) -> list[Run]:
    if tried.control_runs is not None:
        return tried.control_runs
    return edges.plan_runs(tried.candidate, tried.cells, report.version, narrow)
