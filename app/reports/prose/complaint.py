"""Reads which kind of problem an issue describes: a crash, a wrong result, or none."""

import re

from app.reports.issue import PASTED_TITLE
from app.reports.report import Complaint

_WRONG_RESULT = re.compile(
    r"\b(?:wrong\w*|incorrect\w*|inconsisten\w+|unexpected\w*|expect(?:s|ed)?|garbage|junk|nan|inf|differ\w*"
    r"|should (?:be|return|give)|mismatch\w*|instead of|leak\w*|slow\w*"
    r"|(?:not|n't) (?:match|equal|correct|the same))\b|不对|不一致|不正确",
    re.I,
)
_REQUEST = re.compile(
    r"feature[ -]request|\b(?:rfc|proposal|question|how (?:to|do|can)|is (?:it possible|there a)"
    r"|please (?:add|expose|support)|(?:add|adding) support"
    r"|would (?:like|love|be (?:nice|great|good|useful|helpful)))\b|请问|如何",
    re.I,
)

# "It fails" and "the error" are not listed, because people also use them for wrong results.
_CRASH = re.compile(
    r"\b(?:crash\w*|errors? (?:out|message)|(?:an|this) error(?! of)|exception|rais\w+|throw\w*|abort\w*"
    r"|die[sd]?|kills?|core dump\w*)\b|报错|崩溃",
    re.I,
)
_OUTPUT = re.compile(r"\b(?:print(?:s|ed)|returns|outputs?|results?|values?)\b", re.I)


def read_complaint(title: str, prose: str, labels: tuple[str, ...], has_failure: bool) -> Complaint | None:
    """Return None for code that was pasted without prose, or if the prose adds nothing to the failure."""
    if has_failure:
        return Complaint.RESULT if _WRONG_RESULT.search(title) else None
    if not prose.strip() and (title == PASTED_TITLE or re.fullmatch(r"\S*", title)):
        return None
    prose_is_request = _REQUEST.search(prose) and not _WRONG_RESULT.search(prose)
    if (_REQUEST.search(" ".join([title, *labels])) or prose_is_request) and not _WRONG_RESULT.search(title):
        return Complaint.NONE
    text = "\n".join([title, *(line for line in prose.split("\n") if not line.startswith("#"))])
    if not _CRASH.search(text):
        return Complaint.RESULT if _WRONG_RESULT.search(text) else Complaint.UNCLEAR
    if _WRONG_RESULT.search(title):
        return Complaint.RESULT
    return Complaint.UNCLEAR if _WRONG_RESULT.search(text) or _OUTPUT.search(text) else Complaint.CRASH
