"""Writes an assessment as Markdown. The service's comment, a maintainer's draft and `check --markdown` all use it.

The matrix has no counts, so that a rerun with the same result changes nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from app.builds.build import Backend, Build
from app.github.markdown import as_code, as_inert, shortened
from app.text import quantity
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import without_quiet_nightlies
from app.verdicts.cells.reasons import Verdict
from app.verdicts.conclusions.findings import Fact, Finding, Status, as_sentence, describe_finding

# GitHub refuses a comment of over 65,536 characters. The rest is room for the hidden mark.
MAX_COMMENT_BYTES = 65_000
MAX_SUMMARY_BYTES = 10_000  # An issue with very many claims must not push the matrix out.

_MARKS = {
    Verdict.REPRODUCED: "❌",
    Verdict.PASSED: "✅",
    Verdict.OTHER_FAILURE: "⚠️",
    Verdict.TIMED_OUT: "⏱️",
    Verdict.UNDECIDED: "❔",
}
_QUOTES_A_RUN = (Fact.NOT_COMPARED, Fact.FAILS_OTHERWISE, Fact.API_IN_NO_BUILD, Fact.NO_BUILD_JUDGES)


def has_verdict(assessment: Assessment) -> bool:
    """An issue without one gets no new comment."""
    verdicts = {cell.verdict for cell in assessment.cells}
    has_not_started = verdicts and verdicts <= {Verdict.WAITING, Verdict.CANCELLED}
    return not has_not_started and assessment.conclusion.status not in (Status.NOT_RUN, Status.NOT_A_CRASH)


def render_comment(
    assessment: Assessment,
    matrix: str | None,
    note: str | None,
    requests: Sequence[str],
    duplicates: Sequence[str] = (),
    link: str | None = None,
) -> str:
    parts = [
        f"**crashgrid: {assessment.conclusion.status.label}.** {render_summary(assessment)}".rstrip(),
        matrix,
        note,
        *(f"Please add {request}." for request in requests),
        f"Likely the same crash: {', '.join(duplicates)}" if duplicates else None,
        link,
    ]
    return shortened("\n\n".join(part for part in parts if part), MAX_COMMENT_BYTES)


def render_summary(assessment: Assessment) -> str:
    findings = assessment.conclusion.findings_for(maintainer=False)
    if any(each.fact is Fact.OVERRULED for each in findings):
        label = assessment.conclusion.status.label
        return f"A maintainer overruled crashgrid's conclusion, and set it to “{label}”."
    shown = {cell.build for cell in without_quiet_nightlies(assessment.cells)}
    sentences = (_render_finding(each, shown) for each in findings if each.fact is not Fact.ASK)
    return shortened(" ".join(sentences), MAX_SUMMARY_BYTES)


def render_matrix(assessment: Assessment, source: str) -> str | None:
    """`source` says whose script ran. Return None if no run has a verdict."""
    cells = without_quiet_nightlies(assessment.cells)
    if not any(cell.verdict.can_judge or cell.verdict is Verdict.UNDECIDED for cell in cells):
        return None
    grid = {(cell.build.label, cell.build.backend): cell.verdict for cell in cells}
    backends = [backend for backend in Backend if any(cell.build.backend is backend for cell in cells)]
    rows = [["", *(backend.label for backend in backends)], ["---"] * (len(backends) + 1)]
    for label in dict.fromkeys(cell.build.label for cell in cells):
        verdicts = (grid.get((label, backend)) for backend in backends)
        rows.append([label, *(f"{_MARKS.get(each, '➖')} {each.label}" if each else "" for each in verdicts)])
    builds = quantity(sum(cell.runs > 0 for cell in cells), "build")
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"We ran {source}. The results on {builds}:\n\n{table}"


def requests_to_reporter(assessment: Assessment) -> list[str]:
    """Return what the reporter should add. They cannot answer for a maintainer's script."""
    if assessment.is_edited:
        return []
    return [finding.text for finding in assessment.conclusion.findings if finding.fact is Fact.ASK]


def _render_finding(finding: Finding, shown: set[Build]) -> str:
    """Quoted words go into a code span, so that nobody takes them for crashgrid's or the maintainer's."""
    if len(finding.cells) > 2:  # Count only the nightlies in the matrix, or the number would grow each night.
        first, *between, last = finding.cells
        finding = replace(finding, cells=[first, *(cell for cell in between if cell.build in shown), last])
    if finding.fact is Fact.NEEDS_A_CHANGE:
        finding = replace(finding, text=as_code(finding.text))
    sentence = describe_finding(finding)
    failure = finding.cells[-1].observed if finding.fact in _QUOTES_A_RUN else None
    if failure and (start := sentence.find(failure.headline[:100])) > 0:  # the error ends the sentence
        return f"{as_inert(sentence[:start])} {as_code(sentence[start:])}."
    return as_inert(as_sentence(sentence))
