"""Puts a stranger's text into Python source, where it must stay text and look like what it is."""

import re

MAX_NAME = 48


def block(text: str) -> str:
    """A literal of exactly this text, with its lines as lines."""
    return f'"""\\\n{_escaped(text)}"""'


def docstring(lines: list[str]) -> str:
    """For the body of a top-level function."""
    indented = "".join(f"    {line}\n" if line else "\n" for line in lines)
    return f'"""\n{_escaped(indented)}    """'


def identifier(text: str) -> str:
    """Its first words in snake case; empty if it has none in ASCII."""
    name = "_".join(re.findall(r"[a-z0-9]+", text.lower().replace("'", "")))
    return name if len(name) <= MAX_NAME else name[: MAX_NAME + 1].rpartition("_")[0]


def _escaped(text: str) -> str:
    # Control and direction marks could hide code from a reader, and Python would read "\r" as a newline.
    visible = "".join(c if c == "\n" or (c.isprintable() and c != "\\") else ascii(c)[1:-1] for c in text)
    return re.sub(r'"(?=""|"?\Z)', r'\\"', visible)
