"""Puts untrusted text into Python source, so that it cannot become code or hide anything from a reader."""

import re

MAX_NAME_LENGTH = 48


def multiline_string(text: str) -> str:
    """Return a literal whose value is exactly this text."""
    return f'"""\\\n{_escape(text)}"""'


def docstring(lines: list[str]) -> str:
    """Return a docstring that is indented for a top-level function."""
    indented = "".join(f"    {line}\n" if line else "\n" for line in lines)
    return f'"""\n{_escape(indented)}    """'


def identifier(text: str) -> str:
    """Return the first words of the text in snake case, or an empty string if it has no ASCII words."""
    name = "_".join(re.findall(r"[a-z0-9]+", text.lower().replace("'", "")))
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH + 1].rpartition("_")[0]


def _escape(text: str) -> str:
    # Control and direction marks could hide code from a reader, and Python would read "\r" as a newline.
    visible = "".join(c if c == "\n" or (c.isprintable() and c != "\\") else ascii(c)[1:-1] for c in text)
    return re.sub(r'"(?=""|"?\Z)', r'\\"', visible)
