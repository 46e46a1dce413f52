"""Collects what an issue's page shows about the selected cell."""

import shlex
from typing import Any

from app.builds.build import Backend
from app.failures.failure import Failure, Kind
from app.failures.matching import is_same_failure
from app.libraries.registry import library_of, runtime_of
from app.reports.edits import read_failure
from app.resources import RUNS_FROM_GIT_CLONE
from app.runs.outcome import Outcome
from app.runs.run import Mode, Purpose, State
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.triage.clusters.similar import issues_with_failure
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import Reason, Verdict
from app.verdicts.oracles.agrees import Agrees
from app.web.issues.downloads import script_name
from app.web.issues.expected import Expected
from app.web.private_output import OutputFilter, deciding_run


def cell_panel(
    output: OutputFilter,
    issue: IssueRow,
    assessment: Assessment,
    expected: Expected,
    cell: Cell,
    runs: list[RunRow],
    run_id: int,
) -> dict[str, Any]:
    candidate, builds = assessment.candidate, {each.build.id: each.build for each in assessment.cells}
    scripts = (
        {(candidate.script_on(build).hash, build.id) for build in builds.values()} if candidate else set()
    )
    runs = [
        r
        for r in reversed(runs)
        if (r.script_hash, r.build_id) in scripts and r.purpose is not Purpose.MINIMIZE
    ]
    cell_runs = [run for run in runs if run.build_id == cell.build.id]
    on_gpu = cell.build.backend is Backend.GPU
    observations = {run.id: observation for run in cell_runs if (observation := run.observation)}
    judgements = {
        key: judge(each, assessment.oracle.on(cell.build.id), on_gpu) for key, each in observations.items()
    }
    finished = [run for run in cell_runs if run.id in observations]
    running = next((run for run in cell_runs if run.state is State.RUNNING), None)
    # A control run is what the others are compared with, so it has no verdict. Nor has a run that recorded no calls.
    is_compared = isinstance(assessment.oracle.on(cell.build.id), Agrees)
    unjudged_modes = [Mode.CONTROL, *[Mode.PLAIN] * is_compared]
    # Unless the URL names a run, show a run that supports the cell's verdict.
    requested = [run for run in finished if run.id == run_id]
    shown = next(iter(requested), None) or deciding_run(cell, finished) or next(iter(finished), None)
    outcome = observations[shown.id].outcome if shown else Outcome()
    observed = output.judgement(judgements[shown.id], shown).observed if shown else None
    why_hidden = output.why_hidden(shown) if shown else None
    is_other_failure = shown and judgements[shown.id].verdict is Verdict.OTHER_FAILURE
    matching = (each for each in issue.report.failures if observed and is_same_failure(each, observed))
    other_runs = [run for run in runs if run.state is State.DONE and run is not shown]
    return {
        "cell": cell,
        "runs": cell_runs,
        "running": running,
        "live_output": running and output.log(running),
        "log": shown and output.log(shown),
        "why_hidden": why_hidden,
        "outcomes": {key: each.outcome for key, each in observations.items()},
        "judgements": judgements,
        "unjudged_modes": unjudged_modes,
        "difference": shown
        and not why_hidden
        and (judgements[shown.id].difference or cell.judgement.difference),
        "shown": shown,
        "requested_run_id": run_id,
        "observed": observed,
        "same_crash_issues": issues_with_failure(output.session, observed, issue)
        if observed and is_other_failure and not why_hidden
        else [],
        "other_runs": _sort_for_comparison(assessment, cell, other_runs),
        "reported": next(matching, expected.failure),
        "results": judgements[shown.id].lines if shown and not why_hidden else (),
        "environments": _compare_environments(issue, assessment, cell, outcome),
        "command": _check_command(
            issue, assessment, expected, cell, [r for r in runs if not output.why_hidden(r)]
        ),
    }


def _compare_environments(
    issue: IssueRow, assessment: Assessment, cell: Cell, outcome: Outcome
) -> list[tuple[str, str | None, str]]:
    """Return rows with a name, what the reporter had, and what a run on this build has."""
    reported = issue.report.environment
    env = {
        **library_of(cell.build).running.default_env,
        **(assessment.candidate.script.env if assessment.candidate else {}),
    }
    threads = " ".join(f"{name}={value}" for name, value in env.items() if name.endswith("THREADS"))
    supplied = {name: version for name, _, version in (pin.partition("==") for pin in outcome.packages)}
    versions = runtime_of(cell.build).versions | supplied
    rows = [(name, reported.versions.get(name), version) for name, version in versions.items()]
    return [
        (library_of(issue).package, issue.version, cell.build.version),
        *rows,
        ("threads", reported.threads, threads),
    ]


def _sort_for_comparison(assessment: Assessment, cell: Cell, runs: list[RunRow]) -> list[RunRow]:
    """The most useful runs come first. They are on the nearest build that has a different verdict."""
    position = assessment.cells.index(cell)
    ranks = {
        other.build.id: (other.settled is cell.settled, abs(index - position))
        for index, other in enumerate(assessment.cells)
    }
    return sorted(runs, key=lambda run: ranks[run.build_id])


def _check_command(
    issue: IssueRow, assessment: Assessment, expected: Expected, cell: Cell, readable: list[RunRow]
) -> str:
    """Return the command that runs the downloaded script in a sandbox on the user's machine."""
    words = ["uv", "run"] if RUNS_FROM_GIT_CLONE else []
    words += ["crashgrid", "check", script_name(issue), "--build", cell.build.id]
    if candidate := assessment.candidate:
        words += [f"--env={name}={value}" for name, value in candidate.script.env.items()]
        words += [f"--arg={argument}" for argument in candidate.script.args]
        words += [f"--attach={name}" for name in candidate.script.files]
    # The file has no report, so give what the runs printed. This cell's own run is the best example.
    examples = [
        each.settled_by
        for each in (*assessment.cells, cell)
        if each.settled_by and deciding_run(each, readable)
    ]
    if isinstance(assessment.oracle, Agrees):  # The control runs need no words from the report.
        return shlex.join(words)
    if expected.wanted_error:
        words.append(f"--right={_as_typed(expected.wanted_error)}")
    elif expected.wrong or expected.right:
        for flag, reason in ("--wrong", Reason.WRONG_RESULT), ("--right", Reason.RIGHT_RESULT):
            outputs = [
                "\n".join(line.printed for line in each.lines) for each in examples if each.reason is reason
            ]
            words += [f"{flag}={text}" for text in outputs[-1:]]
    else:
        shown = [each.observed for each in examples if each.verdict is Verdict.REPRODUCED]
        if failure := next(filter(None, [*reversed(shown), expected.failure]), None):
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
