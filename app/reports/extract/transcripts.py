"""Takes what was typed out of a Python or IPython session."""

import re
from dataclasses import dataclass, field

from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports import syntax
from app.reports.extract.statements import LOOKS_TYPED, PRINTED_CALLS, ReadingBudget, left_out
from app.reports.repairs import newlines

_PROMPT = re.compile(r"\s*(?:>>>|In ?\[[\d *]*\]:|\((?:Pdb|pdb)\)|ipdb>)(?: |$|(?=[A-Za-z]))")
_MORE = re.compile(r"\s*(?:\.\.\.\.*:|\.\.\.|…)(?: |$)")
_OUT = re.compile(r"\s*(?:Out ?\[\d+\]|-{20})")
_FLATTENED = re.compile(r" (?=>>> |In \[\d+\]: |Out\[\d+\]:|\.\.\.:? {2,}|Traceback \(most)")
_NEW_SESSION = re.compile(r"\s*(?:Python \d\.\d+\.\d+ [(|]|In \[1\]:)")
_VALUE = re.compile(r"\s*(?:Out ?\[|\[(?!\d\d:)|array\(|<\w+Array)")
_STATEMENT = re.compile(
    r"([A-Za-z_][\w.]*)(?:\[.{0,80}\])?(?: ?\(| [-+*/]?= )|(?:assert|del|import|from|raise) "
)


@dataclass
class _Entry:
    typed: list[str]
    output: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Typed:
    lines: list[str]
    repairs: list[str]  # they name what was typed, or may have been, and is not in `lines`
    failed: bool = False  # as reported
    ended_well: bool = False  # its last line printed a value


def is_transcript(lines: list[str]) -> bool:
    return any((prompt := _PROMPT.match(line)) and line[prompt.end() :].strip() for line in lines)


def first_prompt(lines: list[str]) -> int:
    return next((index for index, line in enumerate(lines) if _PROMPT.match(line)), len(lines))


def after_last_prompt(lines: list[str]) -> list[str]:
    return lines[len(lines) - first_prompt(lines[::-1]) :]


def sessions(lines: list[str]) -> list[list[str]]:
    """The lines, cut where an interpreter starts anew."""
    found: list[list[str]] = [[]]
    for line in lines:
        for piece in _unflattened(line):
            if _NEW_SESSION.match(piece) and is_transcript(found[-1][-200:]):
                found.append([])
            found[-1].append(piece)
    return found


def read_typed(lines: list[str], library: Library, reported: Failure | None, budget: ReadingBudget) -> Typed:
    """What was typed up to the reported failure, without slips. It is not whole if the budget is spent."""
    typed, repairs = list[str](), list[str]()
    has_failed = ended_well = False
    for entry in _entries(lines):
        if not budget.spend(fixed_cost=10):
            break
        statements = [line for line in entry.typed if line.strip()]
        if has_failed:
            repairs += [left_out(line, "which was typed after the failure") for line in statements]
            continue
        failures = read_failures("\n".join(entry.output), library) if entry.output else []
        has_failed = any(reported and is_same_failure(reported, failure) for failure in failures)
        # The session went on after another error; a script would stop there.
        if not has_failed and any(failure.calls or failure.exception for failure in failures):
            repairs += [left_out(line, "which raised another error in the session") for line in statements]
        elif re.fullmatch(r"(?:exit|quit)(?:\(\))?", "".join(statements)):
            repairs.append(left_out(statements[0], "which ended the session"))
        else:
            typed += entry.typed
        unprompted = (line for line in entry.output if _may_be_code(line, budget))
        repairs += [left_out(line, "which has no prompt") for line in unprompted]
        if statements:
            ended_well = not failures and any(map(_VALUE.match, entry.output[:1]))
    return Typed(typed, repairs, has_failed, ended_well and not has_failed)


def _may_be_code(output: str, budget: ReadingBudget) -> bool:
    found = _STATEMENT.match(output)
    return bool(found and found[1] not in PRINTED_CALLS and budget.spend(output) and syntax.parse(output))


def _unflattened(line: str) -> list[str]:
    pieces = _FLATTENED.split(line) if _PROMPT.match(line) else []
    if len(pieces) < 2:
        return [line]
    lines = []
    for piece in pieces:
        if len(piece) <= newlines.MAX_CHARACTERS and (prompt := _PROMPT.match(piece) or _MORE.match(piece)):
            typed = next(iter(newlines.split_statements(piece[prompt.end() :])), "")
            end = piece.index(typed, prompt.end()) + len(typed)
            lines += [piece[:end], piece[end:].strip()]
        else:
            lines.append(piece)
    return list(filter(None, lines))


def _entries(lines: list[str]) -> list[_Entry]:
    entries: list[_Entry] = []
    for line in lines:
        if prompt := _PROMPT.match(line):
            entries.append(_Entry([line[prompt.end() :]]))
        elif not entries:
            continue
        elif not entries[-1].output and (more := _MORE.match(line)):
            entries[-1].typed.append(line[more.end() :])
        elif not entries[-1].output and _goes_on(entries[-1].typed, line):
            entries[-1].typed.append(line)
        elif line.strip():
            entries[-1].output.append(line)
    return entries


def _goes_on(typed: list[str], line: str) -> bool:
    """A notebook's cell, or a paste, has no prompt on its later lines."""
    if not line.strip() or _OUT.match(line):
        return False
    last = typed[-1]
    in_suite = len(typed) > 1 and last.startswith(" ") and line.startswith("  ")
    is_statement = re.match(
        r"\s*(?:import \w|from \S+ import |[\w.]+ = \S|(?:def|class|with|for) .*:$)", line
    )
    return (
        not last.strip()
        or last.rstrip().endswith((":", ",", "(", "[", "\\"))
        or in_suite
        or bool(is_statement or LOOKS_TYPED.match(line.lstrip()))
    )
