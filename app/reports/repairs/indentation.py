"""Restores indentation that a mail archive or Markdown dropped."""

import re
from dataclasses import dataclass, field

from app.libraries.library import Library
from app.reports import syntax

_FOLLOWS = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "for", "while", "except"),
    "except": ("try", "except"),
}
_FOLLOWS["finally"] = ("try", "except", "else")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?!\w*=[^=])")
_ASSIGNED = re.compile(r"^([\w, ]+?) *[-+*/]?=(?!=)")


@dataclass
class _Suite:
    word: str
    name: str = ""
    own: set[str] = field(default_factory=set)  # names that only its body can use
    length: int = 0
    has_ended: bool = False  # by a statement that leaves it


def dedent(statements: list[str]) -> list[str]:
    """A first line often loses its indentation on the way, or gains some."""
    widths = [_width(statement) for statement in statements if _is_code(statement)]
    if not widths:
        return statements
    opens = _opens(next(filter(_is_code, statements)))
    margin = min(widths) if opens or len(widths) == 1 else min(widths[1:])
    result, first = [], True
    for statement in statements:
        cut = _width(statement) if first and _is_code(statement) and not opens else margin
        first = first and not _is_code(statement)
        result.append(re.sub(rf"(?m)^ {{1,{cut}}}", "", statement) if cut else statement)
    return result


def realign(statements: list[str]) -> list[str]:
    """Keep what the indentation still tells, and drop spaces that open no suite."""
    result, widths, opened = [], [0], False
    for statement in statements:
        if _is_code(statement):
            width = _width(statement)
            if opened:
                if width <= widths[-1]:
                    return statements
                widths.append(width)
            while len(widths) > 1 and width <= (widths[-1] + widths[-2]) // 2:
                widths.pop()
            widths[-1] = max(widths[-1], width) if len(widths) == 1 and _opens(statement) else widths[-1]
            statement = "    " * (len(widths) - 1) + statement.lstrip()
            opened = _opens(statement)
        result.append(statement)
    return result


def reindent(library: Library, statements: list[str]) -> list[str]:
    """Nothing marks where a suite ended, so it ends where its statements stop belonging to it."""
    statements = [statement.strip() for statement in statements]
    result, suites = [], list[_Suite]()
    for index, statement in enumerate(statements):
        if not _is_code(statement):
            result.append(statement)
            continue
        ahead = [
            syntax.without_strings_and_comments(later)
            for later in statements[index : index + 30]
            if _is_code(later)
        ]
        word = ahead[0].split()[0].rstrip(":")
        if word in _FOLLOWS:
            while suites and suites.pop().word not in _FOLLOWS[word]:
                pass
        else:
            after_gap = index > 0 and not statements[index - 1]
            while suites and suites[-1].length and not _belongs(suites, ahead, after_gap, library):
                suites.pop()
        result.append("    " * len(suites) + statement)
        for suite in suites:
            suite.length += 1
            if suite.word in ("def", "for") and (assigned := _ASSIGNED.match(ahead[0])):
                suite.own.update(_NAME.findall(assigned[1]))
        if _opens(statement):
            header = re.findall(r"\w+", ahead[0].partition(" in ")[0])
            suites.append(_Suite(word, header[1] if len(header) > 1 else "", set(header[1:])))
        elif word in ("return", "raise", "break", "continue", "pass") and suites:
            suites[-1].own.clear()
            suites[-1].has_ended = True
    return result


def _belongs(suites: list[_Suite], ahead: list[str], after_gap: bool, library: Library) -> bool:
    suite, statement = suites[-1], ahead[0]
    uses_own = bool(suite.own & set(_NAME.findall(" ".join(ahead[: 1 + statement.endswith(":")]))))
    if statement.startswith(("def ", "class ", "@", "if __name__")):
        method = next((later for later in ahead if not later.startswith("@")), "")
        return suite.word == "class" and bool(re.match(r"def \w+\((?:self|cls)\b", method))
    if suite.word == "class" or suite.has_ended:
        return False
    if suite.word == "if" and suite.name == "__name__":
        return True
    if suite.word == "def":
        callers = {outer.name for outer in suites if outer.word in ("def", "class")}
        for later in ahead:
            used = set(_NAME.findall(later.partition(" = ")[2] or later))
            if later.startswith(("def ", "class ")) or (used & callers and "super(" not in later):
                return later is not statement and uses_own
            if later.startswith("return") or "self" in used:
                return True
        return not after_gap
    if after_gap:
        return False
    follows_recording = bool(library.scripts.after_recording.search(statement))
    if suite.word == "for":
        return uses_own or follows_recording
    if suite.word == "with":
        return not follows_recording and not statement.startswith("with ")
    return suite.word == "try"


def _is_code(statement: str) -> bool:
    return bool(statement.strip()) and not statement.lstrip().startswith("#")


def _opens(statement: str) -> bool:
    return syntax.without_strings_and_comments(statement).rstrip().endswith(":")


def _width(statement: str) -> int:
    return len(statement) - len(statement.lstrip(" "))
