"""Describes an issue's runs in Markdown, for crashgrid's comment and for a maintainer's draft."""

from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from app.builds.build import Backend
from app.github.markdown import as_code, as_inert
from app.github.script_source import describe_source
from app.libraries.registry import library_of
from app.reports.issue import BOT_SUFFIX
from app.settings import Settings
from app.store.tables.issues import IssueRow
from app.store.tables.runs import RunRow
from app.text import quantity
from app.triage.queue.admission import unapproved_hashes
from app.triage.queue.requests import issue_runs
from app.triage.refresh import assessment_of
from app.verdicts.assess import Assessment
from app.verdicts.findings import Fact, Finding, Status, as_sentence, describe_finding
from app.verdicts.reasons import Verdict

_MARKS = {
    Verdict.REPRODUCED: "❌",
    Verdict.PASSED: "✅",
    Verdict.OTHER_FAILURE: "⚠️",
    Verdict.TIMED_OUT: "⏱️",
    Verdict.UNDECIDED: "❔",
}
_QUOTES_A_RUN = (Fact.NOT_COMPARED, Fact.FAILS_OTHERWISE, Fact.API_IN_NO_BUILD, Fact.NO_BUILD_JUDGES)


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
        """What the reporter should add. They cannot answer for a maintainer's script, or for one that has not run."""
        if self.assessment.is_edited or self.needs_approval:
            return []
        return [finding.text for finding in self.assessment.conclusion.findings if finding.fact is Fact.ASK]

    @property
    def unrun_script_note(self) -> str | None:
        if self.needs_approval:
            return "A new script in this issue has not run yet, because it waits for a maintainer's approval."
        return None

    def summary(self) -> str:
        if overruling := self.issue.overruling:
            label = overruling.status.label
            return f"A maintainer overruled crashgrid's conclusion, and set it to “{label}”."
        findings = [
            each
            for each in self.assessment.conclusion.findings_for(maintainer=False)
            if each.fact is not Fact.ASK
        ]
        return " ".join(map(_finding_as_markdown, findings))

    def script_and_matrix(self, session: Session) -> str | None:
        """Return None if no run has a verdict."""
        candidate, cells = self.assessment.candidate, self.assessment.cells
        if not candidate or not any(
            cell.verdict.can_judge or cell.verdict is Verdict.UNDECIDED for cell in cells
        ):
            return None
        grid = {(cell.build.label, cell.build.backend): cell.verdict for cell in cells}
        backends = [backend for backend in Backend if any(cell.build.backend is backend for cell in cells)]
        rows = [["", *(backend.label for backend in backends)], ["---"] * (len(backends) + 1)]
        for label in dict.fromkeys(cell.build.label for cell in cells):
            verdicts = (grid.get((label, backend)) for backend in backends)
            rows.append(
                [label, *(f"{_MARKS.get(each, '➖')} {each.label}" if each else "" for each in verdicts)]
            )
        builds = quantity(sum(cell.runs > 0 for cell in cells), "build")
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        source = describe_source(session, self.issue, candidate, self.assessment.is_edited)
        return f"We ran {source}. The results on {builds}:\n\n{table}"

    def link(self, settings: Settings) -> str | None:
        """The readers on GitHub cannot open the page of an imported report until it is published."""
        if not (settings.public_url and self.issue.is_public):
            return None
        return f"[The script, runs and logs]({settings.public_url}{self.issue.path})"


def is_by_bot(issue: IssueRow) -> bool:
    login = (issue.author or "").lower()
    return login.endswith(BOT_SUFFIX) or login in library_of(issue).template.bots


def has_attached_files(issue: IssueRow) -> bool:
    """What such a script prints may be private data, so no comment quotes it."""
    return any(candidate.script.files for candidate in issue.report.candidates)


def _finding_as_markdown(finding: Finding) -> str:
    """Quoted words go into a code span, so that nobody takes them for crashgrid's or the maintainer's."""
    if finding.fact is Fact.NEEDS_A_CHANGE:
        finding = replace(finding, text=as_code(finding.text))
    sentence = describe_finding(finding)
    failure = finding.cells[-1].observed if finding.fact in _QUOTES_A_RUN else None
    if failure and (start := sentence.find(failure.headline[:100])) > 0:  # the error ends the sentence
        return f"{as_inert(sentence[:start])} {as_code(sentence[start:])}."
    return as_inert(as_sentence(sentence))
