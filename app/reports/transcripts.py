"""Takes what was typed out of a Python or IPython session."""

import re
from dataclasses import dataclass, field

from app.failures.failure import Failure
from app.failures.matching import is_same_failure
from app.failures.traces import read_failures

_PROMPT = re.compile(r"\s*(?:>>>|In ?\[[\d *]*\]:|\((?:Pdb|pdb)\)|ipdb>)(?: |$|(?=[A-Za-z]))")
_MORE = re.compile(r"\s*(?:\.\.\.\.*:|\.\.\.|…)(?: |$)")
_OUT = re.compile(r"\s*(?:Out ?\[\d+\]|-{20})")
_FLATTENED = re.compile(r" (?=>>> |In \[\d+\]: |Out\[\d+\]:|\.\.\.: |Traceback \(most)")
_NEW_SESSION = re.compile(r"\s*(?:Python \d\.\d+\.\d+ [(|]|In \[1\]:)")
MAX_ENTRIES = 500


@dataclass
class _Entry:
    typed: list[str]
    output: list[str] = field(default_factory=list)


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
        for piece in _FLATTENED.split(line) if _PROMPT.match(line) else [line]:
            if _NEW_SESSION.match(piece) and is_transcript(found[-1][-200:]):
                found.append([])
            found[-1].append(piece)
    return found


def typed_lines(lines: list[str], reported: Failure | None) -> tuple[list[str], bool]:
    """What was typed up to the reported failure, without slips; and whether that failure followed."""
    typed: list[str] = []
    for entry in _entries(lines)[:MAX_ENTRIES]:
        failures = read_failures("\n".join(entry.output)) if entry.output else []
        if reported and any(is_same_failure(reported, failure) for failure in failures):
            return typed + entry.typed, True
        # The session went on after another error; a script would stop there.
        if not any(failure.calls or failure.exception for failure in failures):
            typed += [line for line in entry.typed if not re.fullmatch(r"(?:exit|quit)(?:\(\))?", line)]
    return typed, False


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
        or bool(is_statement)
    )
