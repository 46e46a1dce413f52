"""Holds a stored issue's results, for crashgrid's comment and for a maintainer's draft."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from app.github.rendering import render_matrix, requests_to_reporter
from app.github.script_source import describe_candidate, describe_edit
from app.libraries.library import Library
from app.libraries.registry import library_of
from app.reports.issue import BOT_SUFFIX
from app.settings import Settings
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.triage.queue.admission import unapproved_hashes
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import Status


@dataclass(frozen=True)
class Results:
    issue: IssueRow
    assessment: Assessment
    runs: list[RunRow]

    @classmethod
    def load(cls, session: Session, issue: IssueRow, settings: Settings) -> "Results":
        runs = issue_runs(session, issue)
        return cls(issue, assessment_of(session, issue, settings, runs), runs)

    @property
    def status(self) -> Status:
        return self.assessment.conclusion.status

    @property
    def needs_approval(self) -> bool:
        return bool(unapproved_hashes(self.runs))

    @property
    def requests(self) -> list[str]:
        """The reporter cannot answer for a script that has not run."""
        return [] if self.needs_approval else requests_to_reporter(self.assessment)

    @property
    def unrun_script_note(self) -> str | None:
        if self.needs_approval:
            return "A new script in this issue has not run yet, because it waits for a maintainer's approval."
        return None

    def script_and_matrix(self, session: Session) -> str | None:
        """Return None if no run has a verdict."""
        assessment = self.assessment
        if not assessment.candidate:
            return None
        if assessment.is_edited:
            return render_matrix(assessment, describe_edit(session, self.issue))
        return render_matrix(assessment, describe_candidate(self.issue, assessment.candidate))

    def link(self, settings: Settings) -> str | None:
        """The readers on GitHub cannot open the page of an imported report until it is published."""
        if not (settings.public_url and self.issue.is_public):
            return None
        return f"[The script, runs and logs]({settings.public_url}{self.issue.path})"


def is_bot(author: str | None, library: Library) -> bool:
    login = (author or "").lower()
    return login.endswith(BOT_SUFFIX) or login in library.template.bots


def is_by_bot(issue: IssueRow) -> bool:
    return is_bot(issue.author, library_of(issue))
