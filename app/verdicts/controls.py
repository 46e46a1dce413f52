"""Compares a script that compiles with its control runs, and finds the first stage that shows its defect."""

from collections.abc import Callable
from dataclasses import replace

from app.libraries.library import Compiling
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.report import Report
from app.runs.compiled_calls import Difference
from app.runs.outcome import Outcome
from app.runs.run import STAGE_MODES, Mode, Purpose, Run
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.judge import judge_runs
from app.verdicts.cells.reasons import Judgement, Reason, Verdict
from app.verdicts.conclusions.claims import Tried
from app.verdicts.conclusions.conclusion import conclude
from app.verdicts.conclusions.findings import Conclusion, Fact, Finding, Status, Unproved
from app.verdicts.oracles.agrees import Agrees, Control
from app.verdicts.oracles.fails import Fails
from app.verdicts.oracles.oracle import Oracle


def compare(report: Report, tried: Tried, cells_by: Callable[[Oracle], list[Cell]]) -> Tried:
    """Return `tried`, which was judged by the report's words, as it stands after the control runs."""
    if not (report.kind.is_defect and _compiling_in(report, tried)):
        return tried
    cells = _cells_to_compare(tried)
    # The first verdicts come first, because they tell which builds need a control run.
    is_early = any(cell.awaits_verdict for cell in tried.cells)
    counts_new_error = not (report.failure or report.is_surely_wrong_result)
    controls, differing, differences, wanted = {}, set(), {}, []
    for cell in cells:
        eager, compiled = _outcomes(cell, Mode.CONTROL), _outcomes(cell, Mode.COMPARED)
        control = Control.of(eager, counts_new_error) if eager and compiled else None
        found = next(filter(None, map(control.first_difference, compiled)), None) if control else None
        # A maintainer's rerun repeats both sides. A difference needs a second control run.
        total = max(1, sum(run.purpose is Purpose.CELL for run in cell.runs_in(Mode.PLAIN)))
        wanted += _wanted(cell, Mode.CONTROL, total + bool(found)) + _wanted(cell, Mode.COMPARED, total)
        if control and (eager[1:] or not found):
            controls[cell.build.id] = control
            if found:
                key, differences[cell.build.id] = found
                differing.add((key, control.calls[key].error_class))
    calls = [call for cell in cells for each in _outcomes(cell, Mode.COMPARED) for call in each.calls]
    if differences:
        agrees = Agrees(frozenset(differing), controls)
        tried = _with_differences(report, tried, agrees, cells_by(agrees), differences)
    elif (
        not tried.shown_in
        and controls
        and calls
        and all(call.was_compiled and call.has_numbers for call in calls)
    ):
        tried = replace(tried, conclusion=tried.conclusion.with_findings(Finding(Fact.NO_DIFFERENCE)))
    asked = (run for cell in cells for run in cell.all_runs if run.mode in (Mode.CONTROL, Mode.COMPARED))
    unfinished = [run for run in asked if run.purpose is Purpose.CONTROL and not run.observation]
    if wanted or any(run.is_active for run in unfinished):
        pending = Conclusion.of(Status.PENDING, Fact.COMPARING)
        return replace(tried, conclusion=pending, control_runs=None if is_early else wanted)
    if unfinished:
        return replace(tried, conclusion=Conclusion.of(Status.BLOCKED, Fact.COMPARING_STOPPED))
    return tried


def find_stage(report: Report, tried: Tried) -> tuple[str | None, list[Run]]:
    """Return the stage, or else the run that is needed next."""
    compiling = _compiling_in(report, tried)
    if not (compiling and tried.shown_in) or any(cell.awaits_verdict for cell in tried.cells):
        return None, []
    cell, code = tried.shown_in[-1], tried.candidate.script.code
    oracle = tried.oracle.on(cell.build.id)
    # A flaky defect could pass any stage by luck, unless a fixed seed makes it show.
    with_seed = judge_runs(cell.runs_in(Mode.COMPARED), oracle, cell.build)
    if cell.is_flaky and {each.verdict for each in with_seed} != {Verdict.REPRODUCED}:
        return None, []
    for mode, stage in zip(STAGE_MODES, compiling.stages, strict=True):
        if _shows(cell, mode, oracle):
            is_misleading = mode is Mode.CONTROL and compiling.defeats_control.search(code)
            return None if is_misleading else stage, []
        if mode is STAGE_MODES[-1] and not compiling.skips_last_stage.search(code):
            return stage, []  # The cell's own runs went this far.
        judgements = judge_runs(cell.runs_in(mode), oracle, cell.build)
        if not any(map(_gives_answer, judgements)):
            return None, _wanted(cell, mode)
    return None, []


def _gives_answer(judgement: Judgement) -> bool:
    is_unfit_host = judgement.reason in (Reason.NEEDS, Reason.UNFIT_GPU)
    return not is_unfit_host and judgement.verdict not in (Verdict.ERROR, Verdict.TIMED_OUT)


def _compiling_in(report: Report, tried: Tried) -> Compiling | None:
    compiling, code = library_of(report).compiling, tried.candidate.script.code
    is_used = compiling and compiling.used_by.search(syntax.without_strings_and_comments(code))
    return compiling if is_used else None


def _cells_to_compare(tried: Tried) -> list[Cell]:
    oracle, shown = tried.oracle, reproduced_cells(tried.cells)
    judged = [cell for cell in tried.cells if cell.can_judge or cell.settled is Verdict.UNDECIDED]
    if not shown and tried.candidate.needs_specific_match:
        # A guess or an adapted script must fail as reported. With a difference, a general message will do.
        loose = replace(oracle, needs_specific_match=False) if isinstance(oracle, Fails) else oracle
        return judged if any(_shows(cell, Mode.PLAIN, loose) for cell in judged) else []
    if isinstance(oracle, Fails) and shown:
        # An error that the control raises too may be the very one that compiled code has lost.
        first = next((cell for cell in shown if cell.runs_in(Mode.CONTROL)), shown[-1])
        if first.signal or not _shows(first, Mode.CONTROL, oracle):
            # The failure tells which builds have the defect. But it may have turned into a wrong result.
            clear = [cell for cell in judged[judged.index(shown[-1]) :] if cell.is_clear]
            return [*dict.fromkeys([first, shown[-1]]), *clear[-1:]]
    return judged


def _with_differences(
    report: Report, tried: Tried, agrees: Agrees, compared: list[Cell], differences: dict[str, Difference]
) -> Tried:
    """The differences decide, unless they contradict what the report's own oracle has found."""
    shown = reproduced_cells(tried.cells)
    # A cell that waits for its first verdict still says which runs it needs.
    compared = [old if old.awaits_verdict else new for old, new in zip(tried.cells, compared, strict=True)]
    after = {cell.build: cell for cell in compared if cell.build.id in agrees.controls}
    only_compiled = [cell for cell in shown if not _shows(cell, Mode.CONTROL, tried.oracle)]
    later = [cell for cell in tried.cells if shown and cell.build.release > shown[-1].build.release]
    gone = [cell for cell in later if cell.is_clear]
    eager_raises = any(error for _, error in agrees.differing)
    # Other numbers do not reproduce a reported error. But compiled code may have lost that error.
    failure = None if shown or eager_raises or report.is_surely_wrong_result else report.failure
    # An old compiler may refuse a script for another reason than the wrong result that is reported.
    judged = [cell for cell in compared if cell.can_judge]
    was_refused = all(cell.observed for cell in reproduced_cells(judged))
    is_contradicted = (
        (failure and failure.exception != "AssertionError")
        or (was_refused and judged and judged[-1].is_clear and report.may_be_wrong_result)
        or any(after.get(cell.build, cell).settled is not Verdict.REPRODUCED for cell in only_compiled)
        or any(after.get(cell.build, cell).is_clear for cell in tried.cells if cell.signal)
        or not all(after.get(cell.build, cell).is_clear for cell in gone)
    )
    if not (is_contradicted or (only_compiled and isinstance(tried.oracle, Fails))):
        conclusion = conclude(report, tried.candidate, agrees, compared)
        by_report = tried if only_compiled else None
        return Tried(tried.candidate, agrees, compared, conclusion, by_report=by_report)
    cells = [_with_difference(cell, differences.get(cell.build.id)) for cell in tried.cells]
    conclusion = conclude(report, tried.candidate, tried.oracle, cells)
    differing = [cell for cell in gone if cell.build.id in differences]
    if differing and conclusion.status.is_gone:
        conclusion = conclusion.with_doubts([Finding(Unproved.STILL_DIFFERS, differing[-1:])])
    return replace(tried, cells=cells, conclusion=conclusion)


def _outcomes(cell: Cell, mode: Mode) -> list[Outcome]:
    outcomes = (run.outcome for run in cell.runs_in(mode) if run.outcome)
    return [outcome for outcome in outcomes if outcome.imported and not outcome.error]


def _shows(cell: Cell, mode: Mode, oracle: Oracle) -> bool:
    judgements = judge_runs(cell.runs_in(mode), oracle, cell.build)
    return any(each.verdict is Verdict.REPRODUCED for each in judgements)


def _wanted(cell: Cell, mode: Mode, total: int = 1) -> list[Run]:
    """If crashgrid itself could not complete a run, it tries once more."""
    asked = [run for run in cell.runs_in(mode) if run.purpose is Purpose.CONTROL]
    has_failed = any(run.outcome and run.outcome.error for run in asked)
    return [cell.new_run(Purpose.CONTROL, mode)] * (total + has_failed - len(asked))


def _with_difference(cell: Cell, difference: Difference | None) -> Cell:
    """A cell is never green while its two sides differ."""
    if not (difference and cell.settled_by):
        return cell
    settled = replace(cell.settled_by, difference=difference)
    if cell.is_clear:
        verdict, reason = Verdict.UNDECIDED, Reason.STILL_DIFFERS
        settled = replace(settled, verdict=verdict, reason=reason, number=difference.line)
    shown = settled if cell.verdict is cell.settled else cell.judgement
    return replace(cell, judgement=shown, settled_by=settled)
