"""Checks a proposed script against its control, and says what its runs prove."""

from dataclasses import dataclass, replace

from app.errors import InputError
from app.reports.edits import Edit
from app.reports.script import Script
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.reasons import Reason, Verdict

NO_CONTROL = "give a control: a trial of the same script without the reported trigger"
_AS_PASTED = (Reason.AS_REPORTED, Reason.QUOTED, Reason.HANG)


@dataclass(frozen=True)
class Control:
    """The proposed script without the reported trigger. It passes where that script fails."""

    script: Script
    passes_on: tuple[str, ...]


def check_control(edit: Edit, cells: list[Cell], control: Edit, control_cells: list[Cell]) -> Control:
    failing = {cell.build for cell in reproduced_cells(cells)}
    if not failing:
        raise InputError("the script has reproduced the bug on no build")
    if control.script == edit.script or replace(control, script=edit.script) != edit:
        raise InputError("the control must be another script, with the same expected, wrong and right")
    beside = [cell for cell in control_cells if cell.build in failing and cell.settled]
    if not beside:
        raise InputError("the control has not run on a build where the script reproduces the bug")
    for cell in beside:
        # Where the bug is a missing error, a valid input rightly raises none either.
        has_ended_well = cell.reason in (Reason.OTHER_RESULT, Reason.NO_ERROR)
        if not (has_ended_well or cell.settled in (Verdict.PASSED, Verdict.UNDECIDED)):
            raise InputError(f"the control must pass, and on {cell.build.id} it is {cell.verdict.label}")
    return Control(control.script, tuple(cell.build.id for cell in beside))


def summarize_proposal(edit: Edit, cells: list[Cell], control: Control | None) -> str:
    if not (failing := reproduced_cells(cells)):
        return "fails on no build so far."
    broken = {cell.build.label for cell in failing}  # Within one version, the worst cell counts.
    passing = [cell for cell in cells if cell.settled is Verdict.PASSED and cell.build.label not in broken]
    where = f"fails on {_name(failing)}, passes on {_name(passing) or 'no build'}."
    reasons = {cell.settled_by.reason for cell in failing if cell.settled_by}
    if reasons.intersection(_AS_PASTED) or (
        Reason.WRONG_RESULT in reasons and not (edit.wrong or edit.right)
    ):
        match = "It matches what the report pasted."
    elif Reason.DIFFERS in reasons:
        match = "It matches nothing that the report pasted, but compiled and eager code differ."
    elif reasons.intersection((Reason.CRASH, Reason.NAMED)):
        match = "It matches nothing that the report pasted, but the library fails."
    else:
        match = "It fails only its own check, and matches nothing that the report pasted."
    return f"{where} {match} {'Its control passes.' if control else 'It has no control.'}"


def _name(cells: list[Cell]) -> str:
    return ", ".join(dict.fromkeys(cell.build.label for cell in cells))
