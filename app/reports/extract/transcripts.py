"""Extracts the typed code from the transcript of an interactive Python or IPython session."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.failures.failure import Failure
from app.failures.matching import shows_any
from app.failures.parse.traces import read_failures
from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract.statements import CALLS_IN_OUTPUT, CODE_START, Budget, left_out_notes
from app.reports.repairs import newlines

_PROMPT = re.compile(r"\s*(?:>>>|> > >|In ?\[[\d *]*\]:|\((?:Pdb|pdb)\)|ipdb>)(?: |$|(?=[A-Za-z]))")
_DOTS_PROMPT = re.compile(r"\s*(?:\.\.\.\.*:|\.\.\.|…)(?: |$)")
_OUTPUT_START = re.compile(r"\s*(?:Out ?\[\d+\]|-{20})")
_FLATTENED = re.compile(r" (?=>>> |In \[\d+\]: |Out\[\d+\]:|\.\.\.:? {2,}|Traceback \(most)")
_NEW_SESSION = re.compile(r"\s*(?:Python \d\.\d+\.\d+ [(|]|In \[1\]:)")
_PRINTED_VALUE = re.compile(r"\s*(?:Out ?\[|\[(?!\d\d:)|array\(|<\w+Array)")
_STATEMENT = re.compile(
    r"([A-Za-z_][\w.]*)(?:\[.{0,80}\])?(?: ?\(| [-+*/]?= )|(?:assert|del|import|from|raise) "
)


@dataclass
class Entry:
    typed: list[str]
    output: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TypedCode:
    lines: list[str]
    repairs: list[str]  # a note for each line that may have been typed, but is not in `lines`
    failed: bool = False  # Its last statement shows a reported failure.
    ended_well: bool = False  # Its last statement printed a value.
    has_other_error: bool = False  # Its last statement shows a failure that is not the reported one.
    has_output: bool = False  # It shows no reported failure, and some statement printed something.


def is_transcript(lines: list[str]) -> bool:
    return any((prompt := _PROMPT.match(line)) and line[prompt.end() :].strip() for line in lines)


def without_prompt(line: str) -> str:
    prompt = _PROMPT.match(line) or _DOTS_PROMPT.match(line)
    return line[prompt.end() :] if prompt else line


def first_prompt(lines: list[str]) -> int:
    return next((index for index, line in enumerate(lines) if _PROMPT.match(line)), len(lines))


def split_sessions(lines: list[str]) -> list[list[str]]:
    """Split the lines wherever a new interpreter starts."""
    sessions: list[list[str]] = [[]]
    for line in lines:
        for piece in _split_flattened(line):
            if _NEW_SESSION.match(piece) and is_transcript(sessions[-1][-200:]):
                sessions.append([])
            sessions[-1].append(piece)
    return sessions


def read_typed(
    lines: list[str], library: Library, reported: Sequence[Failure], budget: Budget
) -> list[TypedCode]:
    """Return the code up to each reported failure, without typos. It is incomplete if the budget runs out."""
    typed, repairs = list[str](), list[str]()
    failing, guesses = list[TypedCode](), list[TypedCode]()
    ended_well = has_output = False
    for entry in _read_entries(lines):
        if not budget.spend(fixed_cost=10 + 10 * len(failing)):
            break
        statements = [line for line in entry.typed if line.strip()]
        for earlier in failing:
            earlier.repairs.extend(left_out_notes(statements, "which was typed after the failure"))
        failures = read_failures("\n".join(entry.output), library) if entry.output else []
        unprompted = [line for line in entry.output if _may_be_code(line, budget)]
        repairs += left_out_notes(unprompted, "which has no prompt")
        # A session continues after an error, but a script would stop there.
        if shows_any(reported, failures):
            failing.append(TypedCode(typed + entry.typed, repairs.copy(), failed=True))
            repairs += left_out_notes(statements, "which failed earlier in the session")
        elif any(failure.calls or failure.exception for failure in failures):
            # It may give the reported failure with the description's definitions, or on another build.
            if reported and not guesses and failures[-1].exception not in ("NameError", "SyntaxError"):
                guesses.append(TypedCode(typed + entry.typed, repairs.copy(), has_other_error=True))
            repairs += left_out_notes(statements, "which raised an unrelated error")
        elif re.fullmatch(r"(?:exit|quit)(?:\(\))?", "".join(statements)):
            repairs += left_out_notes(statements, "which ended the session")
        else:
            typed += entry.typed
            has_output = has_output or bool(entry.output)
        if statements:
            ended_well = not failures and any(map(_PRINTED_VALUE.match, entry.output[:1]))
    return failing or [*guesses, TypedCode(typed, repairs, ended_well=ended_well, has_output=has_output)]


def _may_be_code(output: str, budget: Budget) -> bool:
    match = _STATEMENT.match(output)
    return bool(match and match[1] not in CALLS_IN_OUTPUT and budget.spend(output) and syntax.parse(output))


def _split_flattened(line: str) -> list[str]:
    pieces = _FLATTENED.split(line) if _PROMPT.match(line) else []
    if len(pieces) < 2:
        return [line]
    lines = []
    for piece in pieces:
        prompt = _PROMPT.match(piece) or _DOTS_PROMPT.match(piece)
        if prompt and len(piece) <= newlines.MAX_CHARACTERS:
            typed = next(iter(newlines.split_statements(piece[prompt.end() :])), "")
            end = piece.index(typed, prompt.end()) + len(typed)
            lines += [piece[:end], piece[end:].strip()]
        else:
            lines.append(piece)
    return list(filter(None, lines))


def _read_entries(lines: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    for line in lines:
        if prompt := _PROMPT.match(line):
            entries.append(Entry([line[prompt.end() :]]))
        elif not entries:
            continue
        elif not entries[-1].output and (prompt := _DOTS_PROMPT.match(line)):
            entries[-1].typed.append(line[prompt.end() :])
        elif not entries[-1].output and _continues_input(entries[-1].typed, line):
            entries[-1].typed.append(line)
        elif line.strip():
            entries[-1].output.append(line)
    return entries


def _continues_input(typed: list[str], line: str) -> bool:
    """Only the first line of a notebook cell, or of pasted code, has a prompt."""
    if not line.strip() or _OUTPUT_START.match(line):
        return False
    last = typed[-1]
    in_suite = len(typed) > 1 and last.startswith(" ") and line.startswith("  ")
    is_unfinished = not last.strip() or last.rstrip().endswith((":", ",", "(", "[", "\\"))
    is_code = re.match(r"\s*(?:import \w|from \S+ import |[\w.]+ = \S|(?:def|class|with|for) .*:$)", line)
    return bool(is_unfinished or in_suite or is_code or CODE_START.match(line.lstrip()))
