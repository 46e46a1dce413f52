"""Suggests the labels of a library's repository from the evidence, each with its reason."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.failures.failure import Failure
from app.failures.signature import operator_of, significant_frames
from app.libraries.library import LabelRules, Labels, Names
from app.libraries.registry import library_of
from app.reports.code import syntax
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.cells.reasons import Reason
from app.verdicts.conclusions.findings import Status
from app.verdicts.symptoms import shows_wrong_result, suspected_operators

MAX_TEAMS = 4  # labels that say where the defect lies
MAX_FRAMES = 4  # of a native stack, whose outer frames are the same for most defects
MAX_OPERATORS = 2  # Among more than these, the one at fault is not known.
_USES = "The script uses `{}`."

Clues = Iterator[tuple[Names, str]]  # some labels, and the reason for them


class Suggestion(NamedTuple):
    name: str
    reason: str


def suggest_labels(report: Report, assessment: Assessment) -> list[Suggestion]:
    """The likeliest comes first."""
    labels = library_of(report).labels
    if not labels or assessment.conclusion.status is Status.NOT_A_CRASH:
        return []
    shown = reproduced_cells(assessment.cells)
    failure = (assessment.diagnosis or shown[-1].observed) if shown else report.failure
    candidate = assessment.candidate or report.likeliest
    code = syntax.without_strings_and_comments(candidate.script.code if candidate else report.draft or "")
    # A trace passes through several stages. Once the runs have found the one at fault, it suggests no other.
    ruled_out = [names for stage, names in labels.stages.items() if assessment.stage not in (None, stage)]
    teams = _suggestions(_teams(report, assessment, failure, code, labels), ruled_out)
    if not (teams or failure):
        teams = _suggestions(_first_match(labels.places, [code], _USES), ruled_out)
    return teams[:MAX_TEAMS] + _suggestions(_symptoms(assessment, failure, labels), [])


def _suggestions(clues: Clues, ruled_out: list[Names]) -> list[Suggestion]:
    reasons: dict[str, str] = {}
    for names, reason in clues:
        for name in () if names in ruled_out else names:
            reasons.setdefault(name, reason)
    return [Suggestion(name, reason) for name, reason in reasons.items()]


def _teams(
    report: Report, assessment: Assessment, failure: Failure | None, code: str, labels: Labels
) -> Clues:
    library, stage, backend = library_of(report), assessment.stage, assessment.conclusion.only_backend
    if stage:
        reason = f"The first stage of compiling that shows the defect is `{stage}`."
        yield labels.stages.get(stage, ()), reason
    elif library.compiling and library.compiling.used_by.search(code):
        yield labels.compiling, "The script compiles its code."
    yield from _first_match(labels.features, [code], _USES)
    if failure:
        source = "reproduced" if reproduced_cells(assessment.cells) else "pasted"
        reason = f"The {source} failure comes from `{{}}`."
        yield from _first_match({**labels.features, **labels.places}, _innermost_places(failure), reason)
    failing = operator_of(failure) if failure else None
    if failing and failing not in code and assessment.conclusion.has_private_output:
        failing = None  # Visitors read the reasons, and this name may be a run's own words.
    operators = [failing] if failing else sorted(suspected_operators(report, code))
    for name in operators if len(operators) <= MAX_OPERATORS else ():
        for pattern, names in labels.operators.items():
            if re.fullmatch(pattern, library.operators.canonical_name(name)):
                yield names, f"{'It fails in' if failing else 'The script calls'} `{name[:100]}`."
    if backend:
        yield labels.backends.get(backend, ()), f"It happens on {backend.label} only."


def _innermost_places(failure: Failure) -> list[str]:
    """Return native functions, and then Python modules. One that only raises the error again says the least."""
    reraising = library_of(failure).traces.reraising_calls
    calls = [call for call in failure.calls if not call.in_script]
    calls.sort(key=lambda call: call.function in reraising)
    modules = [call.file.replace("/", ".") for call in calls]
    return [*significant_frames(failure)[:MAX_FRAMES], *modules]


def _first_match(rules: LabelRules, texts: list[str], reason: str) -> Clues:
    for text in texts:
        for pattern, names in rules.items():
            if match := re.search(rf"\b(?:{pattern})\b", text):
                yield names, reason.format(match[0])
                return


def _symptoms(assessment: Assessment, failure: Failure | None, labels: Labels) -> Clues:
    shown = reproduced_cells(assessment.cells)
    if failure and failure.signal:
        yield labels.signal, f"{'A run died' if shown else 'It is reported to die'} of {failure.signal}."
    if shows_wrong_result(assessment):
        yield labels.wrong_result, "A run gave a wrong result, and the library raised no error."
    if shown and shown[-1].reason is Reason.NO_ERROR:
        yield labels.missing_error, "A run did not raise the error that the report asks for."
    if assessment.conclusion.regression:
        yield labels.regression, "An older release passes."
