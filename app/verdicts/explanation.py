"""Explains how a report was read: why it has its kind, and what became of each block of code."""

import textwrap
from typing import NamedTuple

from app.reports.kind import describe_clue
from app.reports.notes import BlockNote
from app.reports.origin import describe_post
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import Status
from app.verdicts.oracles.prints import Prints

MAX_CLUES = 6


class ExplainedBlock(NamedTuple):
    place: str
    first_line: str
    fate: str


class Explanation(NamedTuple):
    clues: list[str]  # the heaviest first
    blocks: list[ExplainedBlock]


def explain(report: Report, assessment: Assessment) -> Explanation:
    blocks = [
        ExplainedBlock(describe_post(note.post), note.first_line, _describe_fate(note, report, assessment))
        for note in report.blocks
    ]
    clues = list(map(describe_clue, report.clues[:MAX_CLUES])) or [_without_clues(report)]
    if blamed := report.environment.blamed:
        clues.append(f"It blames the version of {blamed}.")
    for result in assessment.oracle.results[:MAX_CLUES] if isinstance(assessment.oracle, Prints) else ():
        for side, text in zip(("wrong", "right"), (result.wrong, *result.rights), strict=False):
            if text:
                clues.append(f"It gives this output as {side}: {textwrap.shorten(text, 100)}")
    return Explanation(clues, list(dict.fromkeys(blocks)))


def _without_clues(report: Report) -> str:
    if report.candidates:
        return "It has code and no other clue, so it is kept in view as a possible crash."
    return "No sign of a defect was found in its title, labels or description."


def _describe_fate(note: BlockNote, report: Report, assessment: Assessment) -> str:
    if note.part is None:
        return f"Dropped, because {note.why}."
    kept = f"Kept as a guess, because {note.why}." if note.doubt else "Kept, as offered to show the defect."
    return f"{kept} {_describe_runs(note, report, assessment)}"


def _describe_runs(note: BlockNote, report: Report, assessment: Assessment) -> str:
    tried = [part for part in assessment.tried if part.candidate.part == note.part]
    if not report.is_run:
        return f"A {report.kind.label} is not run, unless it pastes a failure or an output."
    if assessment.candidate and assessment.candidate.part == note.part:
        return "It is the issue's script."
    if any(part.shown_in for part in tried):
        return "It also fails as reported."
    if any(part.conclusion.status is Status.PENDING for part in tried):
        return "It is being run."
    if any(cell.can_judge for part in tried for cell in part.cells):
        return "It did not fail as reported."
    if tried:
        return "No build has judged it."
    return "It is not run, because another script comes first or replaces it."
