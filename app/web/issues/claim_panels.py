"""Collects what an issue's page shows about each claim: who made it, and the evidence."""

from dataclasses import dataclass

from app.reports.origin import DESCRIPTION, describe_post
from app.reports.report import Claim, describe_version
from app.store.tables.issues import IssueRow
from app.verdicts.cells.reasons import Judgement, describe_reason
from app.verdicts.conclusions.claims import ClaimState, JudgedClaim, Tried, why_unproved
from app.verdicts.conclusions.findings import describe_finding
from app.web.dependencies import ViewedIssue
from app.web.private_output import deciding_run


@dataclass(frozen=True)
class Evidence:
    """The newest run that showed a claim."""

    build_id: str
    reported: str
    observed: str
    run_id: int | None  # None if the viewer may not read its log


class ClaimPanel:
    def __init__(self, viewed: ViewedIssue, judged: JudgedClaim) -> None:
        claim, tried = judged.claim, judged.tried
        self.claim, self.state = claim, judged.state
        self.source = _describe_source(viewed.issue, claim)
        self.candidate = tried.candidate if tried else next(iter(claim.candidates), None)
        self.conclusion = tried.conclusion if tried else None  # of that script
        self.evidence = _find_evidence(viewed, claim, tried) if tried else None
        self.why_open = _why_open(judged) if judged.state is ClaimState.OPEN else None


def author_of(issue: IssueRow, claim: Claim) -> str | None:
    """If a comment has been deleted since the issue was read, the claim's post may be gone."""
    authors = {number: comment.author for number, comment in enumerate(issue.comments, 1)}
    return issue.author if claim.post == DESCRIPTION else authors.get(claim.post)


def _describe_source(issue: IssueRow, claim: Claim) -> str:
    author = author_of(issue, claim)
    place = f"By {author} in" if author else "In"
    version = f", on {describe_version(claim.version)}" if claim.version else ""
    return f"{place} {describe_post(claim.post)}{version}"


def _find_evidence(viewed: ViewedIssue, claim: Claim, tried: Tried) -> Evidence | None:
    cell = next(reversed(tried.shown_in), None)
    if not (cell and cell.settled_by):
        return None
    run, judgement = deciding_run(cell, viewed.runs), cell.settled_by
    wrong_lines = "\n".join(line.wrong for line in judgement.lines)
    reported = wrong_lines or judgement.quote or claim.text
    why_hidden = viewed.output.why_hidden(run) if run else None
    if why_hidden:
        # Which of the report's words a run matched would also tell something about its output.
        return Evidence(cell.build.id, claim.text, why_hidden, None)
    return Evidence(cell.build.id, reported, _describe_observed(judgement), run.id if run else None)


def _describe_observed(judgement: Judgement) -> str:
    if judgement.lines:
        return "\n".join(line.printed for line in judgement.lines)
    return judgement.observed.headline if judgement.observed else describe_reason(judgement)


def _why_open(judged: JudgedClaim) -> str:
    claim = judged.claim
    if judged.tried:
        return "Its script has not shown it."
    if claim.is_unread or claim.names:
        clauses = "; ".join(map(describe_finding, why_unproved(judged)))
        return f"It is open because {clauses}."
    return "It has no script of its own, and no other script has shown it."
