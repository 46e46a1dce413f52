"""Checks a proposed script against its control, and says what its runs prove."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from app.errors import InputError
from app.failures.failure import Kind
from app.failures.matching import shows_any
from app.failures.signature import is_specific
from app.reports.edits import Edit
from app.reports.report import Report
from app.reports.script import Script
from app.verdicts.cells.cell import Cell, reproduced_cells
from app.verdicts.cells.reasons import Judgement, Reason, Verdict

NO_CONTROL = "give a control: a trial of the same script without the reported trigger"
MIN_LIKENESS = 0.7  # the share of its words and signs that a control has in common with its script
_COMMENT = re.compile(r"#[^\n'\"]*$", re.M)


@dataclass(frozen=True)
class Control:
    """The proposed script without the reported trigger. It passes where that script fails."""

    script: Script
    passes_on: tuple[str, ...]


def check_control(edit: Edit, cells: list[Cell], control: Edit, control_cells: list[Cell]) -> Control:
    failing = {cell.build for cell in reproduced_cells(cells)}
    if not failing:
        raise InputError("the script has reproduced the bug on no build")
    _compare_scripts(edit.script, control.script)
    if replace(control, script=edit.script) != edit:
        raise InputError("the control must have the same expected, wrong and right as the script")
    beside = [cell for cell in control_cells if cell.build in failing and cell.settled]
    if not beside:
        raise InputError("the control has not run on a build where the script reproduces the bug")
    for cell in beside:
        # Where the bug is a missing error, a valid input rightly raises none either.
        has_ended_well = cell.reason in (Reason.OTHER_RESULT, Reason.NOTHING_TO_COMPARE, Reason.NO_ERROR)
        if not (has_ended_well or cell.is_clear):
            raise InputError(f"the control must pass, and on {cell.build.id} it is {cell.verdict.label}")
    return Control(control.script, tuple(cell.build.id for cell in beside))


def _compare_scripts(script: Script, control: Script) -> None:
    words, others = (
        re.findall(r"\w+|\S", _COMMENT.sub("", f"{each.env} {each.args}\n{each.code}"))
        for each in (script, control)
    )
    kept = (Counter(words) & Counter(others)).total()
    if words == others or kept < MIN_LIKENESS * max(len(words), len(others)):
        raise InputError("the control must be the same script, with only the reported trigger changed")


def summarize_proposal(report: Report, edit: Edit, cells: list[Cell], control: Control | None) -> str:
    """`report` is the issue's own, to which no edit has been applied."""
    if not (failing := reproduced_cells(cells)):
        return "fails on no build so far."
    broken = {cell.build.label for cell in failing}  # Within one version, the worst cell counts.
    passing = [cell for cell in cells if cell.settled is Verdict.PASSED and cell.build.label not in broken]
    where = f"fails on {_name(failing)}, passes on {_name(passing) or 'no build'}."
    match = _describe_match(report, edit, failing[-1].settled_by or failing[-1].judgement)
    return f"{where} {match} {'Its control passes.' if control else 'It has no control.'}"


def _describe_match(report: Report, edit: Edit, shown: Judgement) -> str:
    failure = shown.observed
    if shown.reason is Reason.WRONG_RESULT:
        is_pasted = not edit.wrong or any(edit.wrong in quote.text for quote in report.quotes)
        if is_pasted and not (edit.wrong and edit.wrong in edit.script.code):
            return "It prints what the report pasted."
    elif shown.reason is Reason.DIFFERS:
        return "It matches nothing that the report pasted, but compiled and eager code differ."
    elif failure and (failure.comes_from_library or failure.kind in (Kind.SIGNAL, Kind.HANG)):
        if shown.reason is not Reason.QUOTED and not shows_any(report.failures, [failure]):
            return "It matches nothing that the report pasted."
        if is_specific(failure):
            return "It matches what the report pasted."
        return "It fails as reported, but other causes fail in that way too."
    return "It fails only its own check, and matches nothing that the report pasted."


def _name(cells: list[Cell]) -> str:
    return ", ".join(dict.fromkeys(cell.build.label for cell in cells))
