"""Drafts a maintainer's comment from the evidence. A draft claims nothing that the runs did not show."""

import hashlib
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from app.github.comment_text import reference_from
from app.github.markdown import as_code
from app.github.rendering import render_summary
from app.github.results import Results, is_by_bot
from app.libraries.registry import library_of
from app.reports.kind import ReportKind
from app.settings import Settings
from app.store.tables.github import WriteKind
from app.store.tables.issues import IssueRow, load_issue
from app.triage.rules_version import was_read_by_other_rules
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.conclusions.findings import Fact, Status
from app.verdicts.labels import Suggestion, suggest_labels

_THANKS = "Thank you for the report."
_JUDGED = (Status.STILL_BROKEN, Status.CHANGED, Status.FIXED, Status.LIKELY_FIXED, Status.NOT_REPRODUCED)
# A draft cites the runs only if the conclusion supports its action.
_CITED = {
    WriteKind.CLOSE_FIXED: (Status.FIXED, Status.LIKELY_FIXED),
    WriteKind.REOPEN: (Status.STILL_BROKEN,),
    WriteKind.REPLY: _JUDGED,
    WriteKind.ASK: (*_JUDGED, Status.BLOCKED, Status.NO_SCRIPT),
}


@dataclass(frozen=True)
class Draft:
    text: str
    warnings: list[str]  # for the maintainer, before they send it
    version: str  # changes with the text, the warnings and the thread that it answers
    labels: list[Suggestion]  # those that the issue does not have yet


def likeliest_kind(results: Results) -> WriteKind:
    is_bot = is_by_bot(results.issue)  # A bot reads no reply, and answers no question.
    reply = WriteKind.LABEL if is_bot else WriteKind.REPLY
    if results.issue.state != "open":
        return WriteKind.REOPEN if results.status is Status.STILL_BROKEN else reply
    if results.issue.decision == "duplicate":
        return WriteKind.CLOSE_DUPLICATE
    if results.status.is_gone and not results.unrun_script_note:
        return WriteKind.CLOSE_FIXED
    has_question = results.status is Status.NOT_REPRODUCED or results.requests
    return WriteKind.ASK if has_question and not is_bot else reply


def draft_write(
    session: Session, results: Results, kind: WriteKind, original: IssueRow | None, settings: Settings
) -> Draft:
    evidence = []
    if results.status in _CITED.get(kind, ()):
        matrix = results.script_and_matrix(session)
        evidence = [matrix, _summary(results), results.unrun_script_note, matrix and results.link(settings)]
    parts: list[str | None] = []
    if kind is WriteKind.CLOSE_FIXED:
        state = "likely fixed" if results.status is Status.LIKELY_FIXED else "fixed"
        request = f"Please tell us if it still happens on {_build_to_try(results)}."
        parts = [*evidence, f"We are closing this as {state}. {request}"]
    elif kind is WriteKind.CLOSE_DUPLICATE and original:
        parts = _duplicate_parts(results.issue, load_issue(session, original.id))
    elif kind is WriteKind.REOPEN:
        parts = [*evidence, "We are reopening this issue."]
    elif kind is WriteKind.REPLY:
        parts = [_THANKS, *evidence]
    elif kind is WriteKind.ASK:
        parts = [_THANKS, *evidence, _question(results)]
    text, warnings = "\n\n".join(filter(None, parts)), _warnings(results, kind, original)
    thread = [post for post in results.issue.as_issue().report_posts if post] if text else []
    version = hashlib.sha256(repr([text, warnings, thread]).encode()).hexdigest()[:16]
    labels = suggest_labels(results.issue.report, results.assessment) if kind is WriteKind.LABEL else []
    present = {name.lower() for name in results.issue.labels}
    return Draft(text, warnings, version, [label for label in labels if label.name.lower() not in present])


def _has(results: Results, fact: Fact) -> bool:
    return any(finding.fact is fact for finding in results.assessment.conclusion.findings)


def _summary(results: Results) -> str:
    """A sent text is never updated, so it does not say how far the search for the commit has come."""
    conclusion = results.assessment.conclusion
    lasting = [each for each in conclusion.findings if each.fact not in (Fact.SEARCHING, Fact.SEARCH_STOPPED)]
    return render_summary(replace(results.assessment, conclusion=replace(conclusion, findings=lasting)))


def _build_to_try(results: Results) -> str:
    return "the latest nightly" if _has(results, Fact.FIXED_ON_MAIN) else "the latest release"


def _duplicate_parts(issue: IssueRow, original: IssueRow) -> list[str | None]:
    has_same_crash = issue.signature and issue.signature == original.signature
    # What a script with attached files prints may be private data, so no comment quotes it.
    has_files = any(each.script.files for each in [*issue.report.candidates, *original.report.candidates])
    may_quote = has_same_crash and not has_files
    return [
        f"Duplicate of {reference_from(issue, original)}",  # GitHub links the issues when it sees this line.
        f"Both reports fail with {as_code(str(issue.signature))}." if may_quote else None,
        "Please follow that issue for news." if original.state == "open" else None,
    ]


def _question(results: Results) -> str:
    """Ask only for what the issue does not have yet."""
    issue, wanted = results.issue, results.requests
    library = library_of(issue).title
    if results.status is Status.STILL_BROKEN:
        return "Could you please tell us how this affects your work, and whether you have found a workaround?"
    if reproduced_cells(results.assessment.cells) and not wanted:
        return f"Could you please try {_build_to_try(results)} of {library}, and tell us whether it still happens?"
    if not wanted:
        if issue.report.candidates:
            wanted.append("your platform, the versions of your other packages, and how often it happens")
        else:
            wanted.append("a complete script that shows it")
        if not issue.report.failure and issue.kind is ReportKind.CRASH:
            wanted.append("the text of the error")
    if not issue.version:
        wanted.append(f"your version of {library}, and how you installed it")
    return "Could you please add:\n\n" + "\n".join(f"- {each}" for each in wanted)


def _warnings(results: Results, kind: WriteKind, original: IssueRow | None) -> list[str]:
    if original and original.state != "open":
        return [f"{original.reference} is closed. If the bug is still there, no open issue will report it."]
    if kind not in _CITED:
        return []
    issue, warnings = results.issue, []
    if kind is WriteKind.CLOSE_FIXED and results.status is Status.LIKELY_FIXED:
        findings = results.assessment.conclusion.findings_for(maintainer=False)
        doubts = "".join(f": {each.text}" for each in findings if each.fact is Fact.HOWEVER)
        warnings.append(f"The fix is not proved{doubts}.")
    elif kind is WriteKind.CLOSE_FIXED and results.status is not Status.FIXED:
        warnings.append("The runs do not show that this is fixed, so the draft cites none.")
    if kind in (WriteKind.ASK, WriteKind.REPLY) and is_by_bot(issue):
        warnings.append(f"A bot, {issue.author}, opened this issue. It will not answer.")
    if _has(results, Fact.SEARCHING):
        warnings.append("crashgrid is still searching for the commit, so the draft does not name it yet.")
    if issue.overruling:
        author = issue.overruling.author
        warnings.append(f"The conclusion is overruled by {author}, so it does not come from the runs.")
    if results.unrun_script_note:
        warnings.append(results.unrun_script_note)
    is_running = results.status is Status.PENDING or any(
        cell.awaits_verdict for cell in results.assessment.cells
    )
    if not issue.is_read or was_read_by_other_rules(issue.rules_version) or is_running:
        warnings.append("crashgrid is still reading or running this issue, so the conclusion may change.")
    return warnings
