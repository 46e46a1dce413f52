"""What an issue's page shows of the cell that is open."""

import shlex
from typing import Any

from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.reports.edits import failure_text
from app.resources import IS_IN_A_CLONE
from app.runs.run import Purpose, State
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.triage.clusters.similar import issues_with
from app.verdicts.assess import Assessment
from app.verdicts.cell import Cell
from app.verdicts.judge import judge
from app.verdicts.reasons import Verdict
from app.web.issues.downloads import script_name


def cell_panel(
    session: Session, issue: IssueRow, assessment: Assessment, cell: Cell, runs: list[RunRow], run_id: int
) -> dict[str, Any]:
    key = assessment.candidate and assessment.candidate.script.hash
    runs = [run for run in reversed(runs) if run.script_hash == key and run.purpose is not Purpose.MINIMIZE]
    own = [run for run in runs if run.build_id == cell.build.id]
    on_gpu = cell.build.backend is Backend.GPU
    seen = {run.id: observation for run in own if (observation := run.observation)}
    judged = {number: judge(each, assessment.expectation, on_gpu) for number, each in seen.items()}
    finished = [run for run in own if run.id in seen]
    running = next((run for run in own if run.state is State.RUNNING), None)
    # Unless one is asked for, show the run that the verdict rests on.
    telling = [
        r for r in finished if r.purpose is not Purpose.DIAGNOSE and judged[r.id].verdict is cell.settled
    ]
    shown = next(iter([run for run in finished if run.id == run_id] or telling or finished), None)
    observed = judged[shown.id].observed if shown else None
    is_other = shown and judged[shown.id].verdict is Verdict.OTHER_FAILURE
    return {
        "cell": cell,
        "runs": own,
        "running": running,
        "live_output": running and running.live_output,
        "log": shown and shown.outcome and shown.outcome.output,
        "outcomes": {number: each.outcome for number, each in seen.items()},
        "judged": judged,
        "shown": shown,
        "asked": run_id,
        "observed": observed,
        "owners": issues_with(session, observed, issue) if observed and is_other else [],
        "others": _by_contrast(
            assessment, cell, [run for run in runs if run.state is State.DONE and run is not shown]
        ),
        "command": _command(issue, assessment, cell),
    }


def _by_contrast(assessment: Assessment, cell: Cell, runs: list[RunRow]) -> list[RunRow]:
    """The best to compare with come first: those on the nearest build that has another verdict."""
    place = assessment.cells.index(cell)
    ranks = {
        other.build.id: (other.settled is cell.settled, abs(number - place))
        for number, other in enumerate(assessment.cells)
    }
    return sorted(runs, key=lambda run: ranks[run.build_id])


def _command(issue: IssueRow, assessment: Assessment, cell: Cell) -> str:
    """For the downloaded script, in the sandbox of the reader's own machine."""
    words = ["uv", "run"] if IS_IN_A_CLONE else []
    words += ["crashgrid", "check", script_name(issue), "--build", cell.build.id]
    if candidate := assessment.candidate:
        words += [f"--env={name}={value}" for name, value in candidate.script.env.items()]
        words += [f"--arg={argument}" for argument in candidate.script.args]
    if failure := issue.report.failure:
        words += ["--expect", failure_text(failure, aborts=issue.report.aborts)]
    return shlex.join(words)
