"""Reads the environment variables and arguments with which the reporter ran the script."""

import re
import shlex
from dataclasses import dataclass, field, replace

from app.libraries.library import Library
from app.reports.code import syntax
from app.reports.extract.blocks import read_blocks
from app.reports.prose import hints
from app.reports.report import Candidate

MAX_COMMANDS, MAX_SETTINGS = 20, 40

_SETTING = re.compile(
    r"(?<![\w$-])([A-Z][A-Z0-9_]{2,60})(?: ?= ?|`? to `?)[\"']?"
    r"((?<=\")[^\"$]{1,80}(?=\")|(?<=')[^'$]{1,80}(?=')|(?:[\w.,:+-]|(?<=[a-z])=){0,80}\w)"
)
_COMMAND = re.compile(
    r"(?<![\w/.-])i?python[\d.]* +(?:-[uB] +)*(?P<file>[\w./\\-]+\.py)\b(?P<args>(?:(?! 2>)[^`#|<>&;])*)"
)
_HOST_VARIABLE = re.compile(r"\w+_(?:HOME|PATH|DIR|ROOT|REPO|VERSION|VERBOSE)")
_ERROR_OR_LOG = re.compile(r"[ >]*(?:[\w.]+(?:Error|Exception|Warning): |\S+:\d+: |\[\d\d:\d\d:|[IWE]\d{4} )")
_SENTENCE = re.compile(r"(?<!\S)[A-Za-z]+ [a-z]+ [a-z]+(?!\S)")
_READS_ARGUMENTS = re.compile(r"\bargv\b|parse_(?:known_)?args\(")


@dataclass(frozen=True)
class Invocation:
    env: dict[str, str] = field(default_factory=dict)
    args: list[str] = field(default_factory=list)

    def apply_to(self, candidate: Candidate, library: Library) -> Candidate:
        """Give the script only the variables and arguments that can affect it."""
        code = candidate.script.code
        env = {
            name: value
            for name, value in self.env.items()
            if (library.running.variables.fullmatch(name) and not _HOST_VARIABLE.fullmatch(name))
            or re.search(rf"(?:environ|getenv)\W{{1,3}}(?:get\W\W)?{name}\b", code)
        }
        args = self.args if _READS_ARGUMENTS.search(code) else []
        notes = [f"set `{name}={value}`, as the report does" for name, value in env.items()]
        if args:
            notes.append(f"passed `{shlex.join(args)}`, as the report does")
        script = replace(candidate.script, env=env, args=args)
        return replace(candidate, script=script, repairs=(*candidate.repairs, *notes))


def read_invocations(text: str, library: Library) -> list[Invocation]:
    """Return each way in which the text may mean the script to be run, the likeliest first.

    A setting may be the cause of the failure or its cure. Runs with it and without it show which.
    """
    settings: dict[str, str] = {}
    causes: dict[str, str] = {}  # the settings that are said to make it fail
    commands: list[tuple[int, Invocation]] = []
    joined = text.replace("\\\n", " ")
    pasted = _pasted_sentences(joined) if _SETTING.search(joined) else set()
    for line in (line[:1000] for line in joined.split("\n") if "os.environ" not in line):
        in_line = [command for command in _COMMAND.finditer(line) if "diagnose" not in command["file"]]
        found = list(_SETTING.finditer(line))[:10]
        # `X=fine` is no hint.
        prose = _SETTING.sub(lambda match: "_" * len(match[0]), line) if found else line
        for command in in_line[: MAX_COMMANDS - len(commands)]:
            inline = {setting[1]: setting[2] for setting in found if setting.start() < command.start()}
            invocation = Invocation(settings | inline, _split_arguments(command["args"]))
            commands.append((hints.hint_at(prose, command.start(), command.end("file")), invocation))
        if not found or in_line or _is_printed(line, pasted, library):
            continue
        for setting in found if len(settings) < MAX_SETTINGS else []:
            if (hint := hints.hint_at(prose, *setting.span())) != hints.WORKS:
                settings[setting[1]] = setting[2]
            if hint == hints.FAILS:
                causes[setting[1]] = setting[2]
    if library.running.synchronous_log.search(text):
        settings |= library.running.synchronous_env
    ranked = [invocation for _, invocation in sorted(commands, key=lambda command: -command[0])]
    first = replace(ranked[0], env=causes | ranked[0].env) if ranked else Invocation(causes)
    return [first, *ranked[1:], Invocation(settings | first.env, first.args), Invocation({}, first.args)]


def _pasted_sentences(text: str) -> set[str]:
    """In a fenced block that is not Python, a sentence is a program's output, unless it is a shell's comment."""
    blocks = (block for block in read_blocks(text) if block.fenced and _SETTING.search(block.text))
    lines = (line[:1000] for block in blocks if not syntax.parse(block.text) for line in block.lines)
    return {line.strip(" >") for line in lines if _SENTENCE.search(line.partition("#")[0])}


def _is_printed(line: str, pasted: set[str], library: Library) -> bool:
    """A variable that a program's message mentions is not one that the reporter set."""
    return line.strip(" >") in pasted or bool(_ERROR_OR_LOG.match(line) or library.traces.advice.search(line))


def _split_arguments(text: str) -> list[str]:
    try:
        return shlex.split(re.sub(r" \(.*", "", text))
    except ValueError:  # an unclosed quote
        return []
