"""Restores the lines of a script that a mail archive flattened into one."""

import keyword
import re

from app.reports.code import syntax

MAX_CHARACTERS = 16_000

_TOKEN = re.compile(
    r"""[rbuf]{0,2}(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)|\d[\w.]*(?:(?<=e)-\d+)?|\w+|>>>|\S"""
)
_FIRST_KEYWORDS = {
    "assert", "break", "class", "continue", "def", "del", "elif", "except", "finally", "global", "pass",
    "raise", "return", "try", "while", "with", "for",
}  # fmt: skip
_SUITE_KEYWORDS = {"class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with"}
_LAST_KEYWORDS = {"True", "False", "None", "pass", "break", "continue"}
# The end of a comment is lost, so the comment is taken to end at the first text that must be code.
_AFTER_COMMENT = re.compile(
    r" (?=#|import \w|from [\w.]+ import |def \w+\(|class \w+[(:]|with [\w.]+\(|for [\w, ]+ in \S+.{0,60}:"
    r"|@\w|(?:\w+, ?)*[A-Za-z_][\w.]*(?:\[[^\]]*\])? [-+*]?= |[A-Za-z_]\w*\.[\w.]+\(|print\b|return )"
)


def looks_flattened(line: str) -> bool:
    return 20 < len(line) <= MAX_CHARACTERS and line.count("=") + line.count("(") + line.count("import ") > 1


def split_statements(line: str) -> list[str]:
    """Split the line where only a space separates two values, because no single statement looks like that."""
    lines: list[str] = []
    start = position = depth = 0
    tokens: list[str] = []  # the current statement's tokens outside brackets

    def cut(at: int) -> None:
        nonlocal start
        lines.append(line[start:at].strip())
        start = at
        tokens.clear()

    while match := _TOKEN.search(line, position):
        token, position = match[0], match.end()
        if token == "#":
            end = _AFTER_COMMENT.search(line, position)
            position = end.start() if end else len(line)
            if depth == 0:
                cut(position)
            continue
        can_split = depth == 0 and tokens and line[match.start() - 1 : match.start()] == " "
        if can_split and _starts_statement(tokens, token, line[position : position + 200]):
            cut(match.start())
        depth = max(0, depth + (token in "([{") - (token in ")]}"))
        if depth == 0:
            tokens.append(token)
    cut(len(line))
    return [piece for piece in lines if piece]


def _starts_statement(tokens: list[str], token: str, rest: str) -> bool:
    last = tokens[-1]
    if token == ">>>":
        return True
    if last == ":":
        return tokens[0] in _SUITE_KEYWORDS
    ends_value = last[-1] in ")]}'\"_." or (last[-1].isalnum() and not keyword.iskeyword(last))
    if not (ends_value or last in _LAST_KEYWORDS or tokens[-2:] == ["import", "*"]) or tokens == ["print"]:
        return False
    if token == "import":
        return tokens[0] != "from" or "import" in tokens
    if token == "from":
        return tokens[0] != "raise"
    if token == "if":
        return bool(re.match(r"(?:(?! else ).)*?: ", syntax.without_strings_and_comments(rest)))
    if token == "else":
        return rest.startswith(":")
    if token == "@":
        return not rest.startswith(" ")
    is_output = token in "([" or token[0].isdigit()  # In a session, output follows the typed code.
    return is_output or token in _FIRST_KEYWORDS or (token.isidentifier() and not keyword.iskeyword(token))
