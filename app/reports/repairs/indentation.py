"""Restores indentation that a mail archive or Markdown dropped."""

import re
from dataclasses import dataclass

from app.libraries.library import Library
from app.reports.code import syntax

_MAY_FOLLOW = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "for", "while", "except"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?!\w*=[^=])")
_ASSIGNED = re.compile(r"^([\w, ]+?) *[-+*/]?=(?!=)")


@dataclass
class _Suite:
    """The indented body of a statement such as `if` or `def`."""

    keyword: str
    name: str  # the word after the keyword
    local_names: set[str]
    length: int = 0
    has_ended: bool = False  # by a statement such as `return`


def dedent(statements: list[str]) -> list[str]:
    """Remove the common margin. The first line is measured alone, because pasting often moves it."""
    code = [index for index, statement in enumerate(statements) if is_code(statement)]
    if not code:
        return statements
    widths = [indent_width(statements[index]) for index in code]
    is_first_separate = len(code) > 1 and not opens_suite(statements[code[0]])
    margin = min(widths[1:] if is_first_separate else widths)
    result = []
    for index, statement in enumerate(statements):
        cut = widths[0] if is_first_separate and index == code[0] else margin
        result.append(re.sub(rf"(?m)^ {{1,{cut}}}", "", statement) if cut else statement)
    return result


def realign(statements: list[str]) -> list[str]:
    """Even out the indentation that is left, and drop any indentation that does not start a suite."""
    result, widths, starts_suite = [], [0], False
    for statement in statements:
        if is_code(statement):
            width = indent_width(statement)
            if starts_suite:
                if width <= widths[-1]:
                    return statements
                widths.append(width)
            while len(widths) > 1 and width <= (widths[-1] + widths[-2]) // 2:
                widths.pop()
            if len(widths) == 1 and opens_suite(statement):
                widths[0] = max(widths[0], width)
            statement = "    " * (len(widths) - 1) + statement.lstrip()
            starts_suite = opens_suite(statement)
        result.append(statement)
    return result


def reindent(library: Library, statements: list[str]) -> list[str]:
    """Guess all the indentation. A suite ends at the first statement that does not seem to belong to it."""
    statements = [statement.strip() for statement in statements]
    result, suites = [], list[_Suite]()
    for index, statement in enumerate(statements):
        if not is_code(statement):
            result.append(statement)
            continue
        upcoming = filter(is_code, statements[index : index + 30])
        ahead = [syntax.without_strings_and_comments(later) for later in upcoming]
        keyword = ahead[0].split()[0].rstrip(":")
        if keyword in _MAY_FOLLOW:
            while suites and suites.pop().keyword not in _MAY_FOLLOW[keyword]:
                pass
        else:
            after_blank = index > 0 and not statements[index - 1]
            while suites and suites[-1].length and not _belongs_to_suite(suites, ahead, after_blank, library):
                suites.pop()
        result.append("    " * len(suites) + statement)
        for suite in suites:
            suite.length += 1
            if suite.keyword in ("def", "for") and (assigned := _ASSIGNED.match(ahead[0])):
                suite.local_names.update(_NAME.findall(assigned[1]))
        if opens_suite(statement):
            header = re.findall(r"\w+", ahead[0].partition(" in ")[0])
            suites.append(_Suite(keyword, header[1] if len(header) > 1 else "", set(header[1:])))
        elif keyword in ("return", "raise", "break", "continue", "pass") and suites:
            suites[-1].local_names.clear()
            suites[-1].has_ended = True
    return result


def _belongs_to_suite(suites: list[_Suite], ahead: list[str], after_blank: bool, library: Library) -> bool:
    suite, statement = suites[-1], ahead[0]
    text = " ".join(ahead[:2]) if statement.endswith(":") else statement
    uses_local = not suite.local_names.isdisjoint(_NAME.findall(text))
    if statement.startswith(("def ", "class ", "@", "if __name__")):
        method = next((later for later in ahead if not later.startswith("@")), "")
        return suite.keyword == "class" and bool(re.match(r"def \w+\((?:self|cls)\b", method))
    if suite.keyword == "class" or suite.has_ended:
        return False
    if suite.keyword == "if" and suite.name == "__name__":
        return True
    if suite.keyword == "def":
        outer_names = {outer.name for outer in suites if outer.keyword in ("def", "class")}
        for later in ahead:
            used = set(_NAME.findall(later.partition(" = ")[2] or later))
            if later.startswith(("def ", "class ")) or (used & outer_names and "super(" not in later):
                return later is not statement and uses_local
            if later.startswith("return") or "self" in used:
                return True
        return not after_blank
    if after_blank:
        return False
    follows_recording = bool(library.scripts.after_recording.search(statement))
    if suite.keyword == "for":
        return uses_local or follows_recording
    if suite.keyword == "with":
        return not follows_recording and not statement.startswith("with ")
    return suite.keyword == "try"


def is_code(statement: str) -> bool:
    return bool(statement.strip()) and not statement.lstrip().startswith("#")


def opens_suite(statement: str) -> bool:
    return syntax.without_strings_and_comments(statement).rstrip().endswith(":")


def indent_width(statement: str) -> int:
    return len(statement) - len(statement.lstrip(" "))
