"""Restores the lines of a script that a mail archive flattened into one."""

import keyword
import re

from app.reports import syntax

MAX_CHARACTERS = 16_000

_TOKEN = re.compile(
    r"""[rbuf]{0,2}(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)|\d[\w.]*(?:(?<=e)-\d+)?|\w+|>>>|\S"""
)
_STATEMENT_WORDS = {
    "assert", "break", "class", "continue", "def", "del", "elif", "except", "finally", "global", "pass",
    "raise", "return", "try", "while", "with", "for",
}  # fmt: skip
_BLOCK_WORDS = {"class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with"}
_VALUES = {"True", "False", "None", "pass", "break", "continue"}
# Where a comment ends is lost, so it ends where something that can only be code begins.
_AFTER_COMMENT = re.compile(
    r" (?=#|import \w|from [\w.]+ import |def \w+\(|class \w+[(:]|with [\w.]+\(|for [\w, ]+ in \S+.{0,60}:"
    r"|@\w|(?:\w+, ?)*[A-Za-z_][\w.]*(?:\[[^\]]*\])? [-+*]?= |[A-Za-z_]\w*\.[\w.]+\(|print\b|return )"
)


def looks_flattened(line: str) -> bool:
    return 20 < len(line) <= MAX_CHARACTERS and (
        line.count("=") + line.count("(") + line.count("import ") > 1
    )


def split_statements(line: str) -> list[str]:
    """Two values with only a space between them cannot be one statement."""
    lines: list[str] = []
    start = position = depth = 0
    words: list[str] = []  # the current statement's tokens outside brackets

    def cut(at: int) -> None:
        nonlocal start
        lines.append(line[start:at].strip())
        start = at
        words.clear()

    while found := _TOKEN.search(line, position):
        token, position = found[0], found.end()
        if token == "#":
            end = _AFTER_COMMENT.search(line, position)
            position = end.start() if end else len(line)
            if depth == 0:
                cut(position)
            continue
        spaced = line[found.start() - 1 : found.start()] == " "
        if (
            depth == 0
            and words
            and spaced
            and _starts_statement(words, token, line[position : position + 200])
        ):
            cut(found.start())
        depth = max(0, depth + (token in "([{") - (token in ")]}"))
        if depth == 0:
            words.append(token)
    cut(len(line))
    return [piece for piece in lines if piece]


def _starts_statement(words: list[str], token: str, rest: str) -> bool:
    last = words[-1]
    if token == ">>>":
        return True
    if last == ":":
        return words[0] in _BLOCK_WORDS
    ends_value = (
        last in _VALUES or last[-1] in ")]}'\"" or (last[-1].isalnum() and not keyword.iskeyword(last))
    )
    if not (ends_value or last.endswith(("_", ".")) or words[-2:] == ["import", "*"]) or words == ["print"]:
        return False
    if token == "import":
        return words[0] != "from" or "import" in words
    if token == "from":
        return words[0] != "raise"
    if token == "if":
        return bool(re.match(r"(?:(?! else ).)*?: ", syntax.without_strings_and_comments(rest)))
    if token == "else":
        return rest.startswith(":")
    if token == "@":
        return not rest.startswith(" ")
    is_output = token in "([" or token[0].isdigit()  # a session's, after what was typed
    return is_output or token in _STATEMENT_WORDS or (token.isidentifier() and not keyword.iskeyword(token))
