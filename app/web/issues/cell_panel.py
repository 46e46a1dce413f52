"""Collects what an issue's page shows about the selected cell."""

import shlex
from collections.abc import Sequence

from app.builds.build import Backend
from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.libraries.registry import library_of, runtime_of
from app.reports.edits import read_failure
from app.resources import RUNS_FROM_GIT_CLONE
from app.runs.run import Mode, Purpose, State
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.triage.clusters.similar import issues_with_failure
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.oracles.agrees import Agrees
from app.web.dependencies import ViewedIssue
from app.web.issues.downloads import script_name
from app.web.issues.expected import Expected
from app.web.private_output import deciding_run


class CellPanel:
    def __init__(self, viewed: ViewedIssue, expected: Expected, cell: Cell, run_id: int) -> None:
        output, script_runs = viewed.output, _runs_of_script(viewed)
        self.cell, self.requested_run_id = cell, run_id
        self.runs = [run for run in script_runs if run.build_id == cell.build.id]
        self.running = next((run for run in self.runs if run.state is State.RUNNING), None)
        self.live_output = self.running and output.log(self.running)
        oracle, on_gpu = viewed.assessment.oracle.on(cell.build.id), cell.build.backend is Backend.GPU
        observations = {run.id: run.observation for run in self.runs if run.observation}
        self.outcomes = {key: each.outcome for key, each in observations.items()}
        self.judgements = {key: judge(each, oracle, on_gpu) for key, each in observations.items()}
        # A control run is what the others are compared with, so it has no verdict.
        # Nor has a run that recorded no calls.
        self.unjudged_modes = [Mode.CONTROL, Mode.PLAIN] if isinstance(oracle, Agrees) else [Mode.CONTROL]
        # Unless the URL names a run, show a run that supports the cell's verdict.
        finished = [run for run in self.runs if run.observation]
        requested = next((run for run in finished if run.id == run_id), None)
        shown = requested or deciding_run(cell, finished) or next(iter(finished), None)
        self.shown = shown and _ShownRun(viewed, expected, cell, shown, self.judgements[shown.id])
        other_runs = [run for run in script_runs if run.state is State.DONE and run is not shown]
        self.other_runs = _sort_for_comparison(viewed.assessment, cell, other_runs)
        readable = [run for run in script_runs if not output.why_hidden(run)]
        self.command = _check_command(viewed, expected, cell, readable)


class _ShownRun:
    def __init__(
        self, viewed: ViewedIssue, expected: Expected, cell: Cell, run: RunRow, judgement: Judgement
    ) -> None:
        self.run, self.log, self.why_hidden = run, viewed.output.log(run), viewed.output.why_hidden(run)
        self.observed = observed = viewed.output.judgement(judgement, run).observed
        failures = viewed.issue.report.failures
        matching = [each for each in failures if observed and is_same_failure(each, observed)]
        self.reported = matching[0] if matching else expected.failure
        self.results = () if self.why_hidden else judgement.lines
        self.difference = None if self.why_hidden else judgement.difference or cell.judgement.difference
        self.same_crash_issues: Sequence[IssueRow] = []
        if observed and judgement.verdict is Verdict.OTHER_FAILURE and not self.why_hidden:
            self.same_crash_issues = issues_with_failure(viewed.session, observed, viewed.issue)
        self.environments = _compare_environments(viewed, cell, run)


def _runs_of_script(viewed: ViewedIssue) -> list[RunRow]:
    """Return the runs behind the matrix, the latest first."""
    if not (candidate := viewed.assessment.candidate):
        return []
    hashes = {cell.build.id: candidate.script_on(cell.build).hash for cell in viewed.assessment.cells}
    runs = [run for run in reversed(viewed.runs) if run.script_hash == hashes.get(run.build_id)]
    return [run for run in runs if run.purpose is not Purpose.MINIMIZE]


def _compare_environments(viewed: ViewedIssue, cell: Cell, run: RunRow) -> list[tuple[str, str | None, str]]:
    """Return rows with a name, what the reporter had, and what the run had."""
    issue, reported, candidate = viewed.issue, viewed.issue.report.environment, viewed.assessment.candidate
    env = {**library_of(cell.build).running.default_env, **(candidate.script.env if candidate else {})}
    pins = run.observation.outcome.packages if run.observation else ()
    threads = " ".join(f"{name}={value}" for name, value in env.items() if name.endswith("THREADS"))
    supplied = {name: version for name, _, version in (pin.partition("==") for pin in pins)}
    versions = runtime_of(cell.build).versions | supplied
    rows = [(library_of(issue).package, issue.version, cell.build.version)]
    rows += [(name, reported.versions.get(name), version) for name, version in versions.items()]
    return [*rows, ("threads", reported.threads, threads)]


def _sort_for_comparison(assessment: Assessment, cell: Cell, runs: list[RunRow]) -> list[RunRow]:
    """The most useful runs come first. They are on the nearest build that has a different verdict."""
    position = assessment.cells.index(cell)
    ranks = {
        other.build.id: (other.settled is cell.settled, abs(index - position))
        for index, other in enumerate(assessment.cells)
    }
    return sorted(runs, key=lambda run: ranks[run.build_id])


def _check_command(viewed: ViewedIssue, expected: Expected, cell: Cell, readable: list[RunRow]) -> str:
    """Return the command that runs the downloaded script in a sandbox on the user's machine."""
    assessment = viewed.assessment
    words = ["uv", "run"] if RUNS_FROM_GIT_CLONE else []
    words += ["crashgrid", "check", script_name(viewed.issue), "--build", cell.build.id]
    if candidate := assessment.candidate:
        words += [f"--env={name}={value}" for name, value in candidate.script.env.items()]
        words += [f"--arg={argument}" for argument in candidate.script.args]
        words += [f"--attach={name}" for name in candidate.script.files]
    if isinstance(assessment.oracle, Agrees):  # The control runs need no words from the report.
        return shlex.join(words)
    # The file has no report, so give what the runs printed. This cell's own run is the best example.
    cells = [each for each in (cell, *reversed(assessment.cells)) if deciding_run(each, readable)]
    examples = [each.settled_by for each in cells if each.settled_by]
    if expected.wanted_error:
        words.append(f"--right={_as_typed(expected.wanted_error)}")
    elif expected.wrong or expected.right:
        for flag, reason in ("--wrong", Reason.WRONG_RESULT), ("--right", Reason.RIGHT_RESULT):
            if example := next((each for each in examples if each.reason is reason), None):
                words.append(f"{flag}=" + "\n".join(line.printed for line in example.lines))
    else:
        shown = [each.observed for each in examples if each.verdict is Verdict.REPRODUCED]
        if failure := next(filter(None, [*shown, expected.failure]), None):
            words += ["--expect", _as_typed(failure)]
    return shlex.join(words)


def _as_typed(failure: Failure) -> str:
    """Return the shortest text that `check` takes for this failure."""
    if failure.kind is Kind.HANG:
        return "it hangs"
    if failure.kind is Kind.SIGNAL:
        return failure.signal or "the kernel died"
    library = library_of(failure)
    if failure.kind is Kind.CHECK:
        return f"{library.traces.error_class}: {failure.headline}"
    # An error with an unusual name is recognised only below a traceback's first line.
    is_known = read_failure(failure.headline, library)
    return failure.headline if is_known else f"Traceback (most recent call last):\n{failure.headline}"
