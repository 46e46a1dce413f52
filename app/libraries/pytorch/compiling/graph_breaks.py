"""Reads what identifies a graph break, besides its title and its explanation."""

import re

_CONTEXT = "Developer debug context:"
_LINK = re.compile(r"graph-break-site/gb/(gb\d{4})")
_NEXT_ERROR = re.compile(r"Traceback|from user code|.*\bUnsupported: ")
_SCRIPTS_NAME = re.compile(r"`[a-z]+`")  # Its fixed texts quote longer names, such as `torch.compile`.
_QUOTED_NAME = re.compile(r"`(?:\w+\.)*(\w+)[.()]*`")
# Dynamo's own classes and methods change between releases, and a call's arguments change between scripts.
_CHANGING_WORDS = re.compile(
    r"\b\w*Variable(?:Tracker)?\b|^(?:call_\w+|var_getattr|\w+_impl)\b|, skip reason.*"
    r"|(?<=[ =])(?:\[.*\]|\{.*\})|\b(?:kw)?args\b|built-in \w+|of \w+ object at \w+"
)


def read_graph_break(lines: list[str]) -> tuple[str | None, str]:
    """Return its id, and its context if the explanation does not name the subject. The first line has the error."""
    if "Unsupported: " not in lines[0]:
        return None, ""
    end = next((index for index, line in enumerate(lines) if index and _NEXT_ERROR.match(line)), len(lines))
    link = _LINK.search("\n".join(lines[:end]))
    context = next((line.partition(_CONTEXT)[2] for line in lines[:end] if _CONTEXT in line), "")
    words = re.findall(r"\w+", _CHANGING_WORDS.sub("", context.strip()[:500]))
    statement = " ".join(line for line in lines[:2] if "Hint:" not in line)
    is_explained = _SCRIPTS_NAME.search(statement) or set(words) & set(_QUOTED_NAME.findall(statement))
    return link[1] if link else None, "" if is_explained else " ".join(words)
