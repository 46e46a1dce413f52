"""With no failure, an issue either asks for something or shows a wrong result."""

import re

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


def asks_for_something(title: str, prose: str, labels: tuple[str, ...]) -> bool:
    if _WRONG_RESULT.search(title):
        return False
    asks_in_passing = _REQUEST.search(prose) and not _WRONG_RESULT.search(prose)
    return bool(_REQUEST.search(" ".join([title, *labels])) or asks_in_passing)
