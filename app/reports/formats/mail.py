"""GitHub notifications as Apache's mail archives keep them, often flattened into one line."""

import re
import textwrap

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
    """One Issue for each message; none if the text is no notification."""
    headers = list(_HEADER.finditer(text))
    if not headers or "```" in text[: headers[0].start()]:  # a report that quotes a notification
        return []
    issues = []
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        body = _FOOTER.split(text[header.end() : following.start() if following else None], maxsplit=1)[0]
        body = textwrap.dedent(re.sub(r"(?m)^[ \t]+$", "", body)).strip("\n").rstrip()
        action, opened = header["action"], header["action"] == "opened a new"
        comment = Comment(body, header["author"], int(header["comment"]) if header["comment"] else None)
        issues.append(
            Issue(
                title=header["title"].strip() or _subject(text[: header.start()], header["number"]),
                body=body if opened else None,
                comments=(comment,) if action in ("commented on", "edited a comment on") else (),
                repository=header["repository"],
                number=int(header["number"]),
                author=header["author"] if opened else None,
                state={"closed": "closed", "reopened": "open"}.get(action),
            )
        )
    return issues


def _subject(lead: str, number: str) -> str:
    """Newer notifications give the title only in their subject line."""
    found = [match for match in _SUBJECT.finditer(lead[-1000:]) if match[1] in (number, None)]
    return (found[-1][2] or found[-1][3]).strip() if found else ""
