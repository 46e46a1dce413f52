"""Reads GitHub notifications from Apache's mail archives, which often flatten a message into one line."""

import re
import textwrap
from dataclasses import replace

from app.reports.issue import Comment, Issue

_HEADER = re.compile(
    r"^(?P<author>[\w-]{1,40})(?:\[bot\])? (?P<action>opened a new|commented on|edited a comment on|closed|reopened"
    r"|removed a comment on) issue,? #(?P<number>\d{1,9}):(?P<title>[^\n]{0,400}?)\s{1,4}"
    r"URL: https://github\.com/(?P<repository>[\w.-]+/[\w.-]+)/issues/\d+(?:#issuecomment-(?P<comment>\d{1,18}))?",
    re.M,
)
_SUBJECT = re.compile(r"issue,? #(\d{1,9}): (\S.*)|^(?:Subject: )?(?:Re: )?\[I\] (\S.*) \[[\w-]+\]$", re.M)
_FOOTER = re.compile(r"(?:-{2,80}\s{1,4})?This is an automated message from the Apache Git Service")


def read_mail(text: str) -> list[Issue]:
    """Return one Issue for each message, or an empty list if the text is not a notification."""
    headers = list(_HEADER.finditer(text))
    if not headers or "```" in text[: headers[0].start()]:  # a report that quotes a notification
        return []
    issues = []
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        body = _FOOTER.split(text[header.end() : following.start() if following else None], maxsplit=1)[0]
        body = textwrap.dedent(re.sub(r"(?m)^[ \t]+$", "", body)).strip("\n").rstrip()
        action = header["action"]
        comment = Comment(body, header["author"], int(header["comment"]) if header["comment"] else None)
        issue = Issue(
            title=header["title"].strip() or _title_from_subject(text[: header.start()], header["number"]),
            comments=(comment,) if action in ("commented on", "edited a comment on") else (),
            repository=header["repository"],
            number=int(header["number"]),
            state={"closed": "closed", "reopened": "open"}.get(action),
        )
        if action == "opened a new":
            issue = replace(issue, body=body, author=header["author"])
        issues.append(issue)
    return issues


def _title_from_subject(before: str, number: str) -> str:
    """Newer notifications give the title only in their subject line."""
    subjects = [match for match in _SUBJECT.finditer(before[-1000:]) if match[1] in (number, None)]
    return (subjects[-1][2] or subjects[-1][3]).strip() if subjects else ""
