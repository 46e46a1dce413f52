"""Prints the comments that crashgrid would post, for `check --markdown`."""

import sys

from app.cli.local_queue import LocalIssue
from app.github.markdown import as_code
from app.github.rendering import has_verdict, render_comment, render_matrix, requests_to_reporter
from app.github.results import is_bot
from app.github.script_source import EDITED_SCRIPT, describe_candidate
from app.libraries.registry import library_of
from app.reports.issue import Issue
from app.settings import Settings
from app.text import printable
from app.triage.private_output import mark_private_output
from app.verdicts.assess import Assessment
from app.verdicts.conclusions.findings import summarize


def print_comment(settings: Settings, local: LocalIssue, assessment: Assessment, has_heading: bool) -> None:
    """Standard output has only comments, so a program can post it unless it is empty."""
    issue = local.issue
    is_by_bot = is_bot(issue.author, library_of(local.report))
    if is_by_bot or not has_verdict(assessment):
        reason = "A bot opened it." if is_by_bot else summarize(assessment.conclusion)
        print(printable(f"crashgrid: {issue.sources[0]} gets no comment. {reason}"), file=sys.stderr)
    else:
        comment = _comment(issue, mark_private_output(assessment, settings))
        print(f"## {as_code(issue.title or 'No title')}\n\n{comment}\n" if has_heading else comment)


def _comment(issue: Issue, assessment: Assessment) -> str:
    matrix = note = None
    if candidate := assessment.candidate:
        source = EDITED_SCRIPT if assessment.is_edited else describe_candidate(issue, candidate)
        matrix = render_matrix(assessment, source)
    if (issue.comment_count or 0) > len(issue.comments):
        note = f"{'Some' if issue.comments else 'The'} comments on this issue were not read."
    return render_comment(assessment, matrix, note, requests_to_reporter(assessment))
