"""Reads the environment variables and arguments with which the reporter ran the script."""

import re
import shlex
from dataclasses import dataclass, field, replace
from itertools import takewhile

from app.libraries.library import Library
from app.reports.prose import hints
from app.reports.report import Candidate
from app.reports.script import Script

MAX_COMMANDS, MAX_SETTINGS = 20, 40

_SETTING = re.compile(
    r"(?<![\w$-])([A-Z][A-Z0-9_]{2,60})(?: ?= ?|`? to `?)[\"']?"
    r"((?<=\")[^\"$]{1,80}(?=\")|(?<=')[^'$]{1,80}(?=')|(?:[\w.,:+-]|(?<=[a-z])=){0,80}\w)"
)
_EXPORT = re.compile(r"\W{0,8}(?:\d\. \W?)?(?:\S+[$#>] )?(?:export|set|env|%env|ENV) ")
_COMMAND = re.compile(
    r"(?<![\w/.-])i?python[\d.]* +(?:-[uB] +)*(?P<file>[\w./\\-]+\.py)\b(?P<args>(?:(?! 2>)[^`#|<>&;])*)"
)
_EMPTY = re.compile(r"\s*(?:(?:```|~~~)\w*\s*)?")
_HEADING = re.compile(r"(?:#{2,6} |\*\*)(.*)")
_FAILURE_BEGINS = re.compile(r"^\s*(?:Traceback|terminate called|Aborted)|Error: |\bfault|core dumped")
_BEFORE_PYTHON = re.compile(r"\W{0,8}(?:\w+=(?:\"[^\"]*\"|'[^']*'|\S+) +)++python")
_WORKAROUND_HEADING = re.compile(r"tried|workaround", re.I)
_HOST_VARIABLE = re.compile(r"\w+_(?:HOME|PATH|DIR|ROOT|REPO|VERSION|VERBOSE)")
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
        return replace(candidate, script=Script(code, env, args), repairs=(*candidate.repairs, *notes))


def read_invocations(text: str, library: Library) -> list[Invocation]:
    """Return at least one invocation, the likeliest first. Skip settings that are said to fix the crash."""
    exported: dict[str, str] = {}
    mentioned: dict[str, str] = {}
    commands: list[tuple[int, Invocation]] = []
    lines = [line[:1000] for line in text.replace("\\\n", " ").split("\n") if not _EMPTY.fullmatch(line)]
    intro = ""  # the sentence that introduces the next commands
    section_hint = hints.NEUTRAL
    for index, line in enumerate(lines):
        if heading := _HEADING.match(line):
            section_hint = hints.WORKS if _WORKAROUND_HEADING.search(heading[1]) else hints.NEUTRAL
        command, settings = _COMMAND.search(line), list(_SETTING.finditer(line))
        is_shell = _EXPORT.match(line) or _BEFORE_PYTHON.match(line) or re.fullmatch(r"\w+=\S+", line.strip())
        if "os.environ" in line or not (command or settings) or len(commands) >= MAX_COMMANDS:
            intro = intro if line.lstrip().startswith(("$", "pip ", "cd ")) else line
            continue
        nearby_hint = _hint_from_output(lines, index) or _hint_from_intro(intro) or section_hint
        prose = _SETTING.sub(lambda match: "_" * len(match[0]), line)  # A value such as `fine` is not a hint.
        if command and "diagnose" not in command["file"]:
            hint = hints.hint_at(prose, command.start(), command.end("file")) or nearby_hint
            inline = {setting[1]: setting[2] for setting in settings if setting.start() < command.start()}
            commands.append((hint, Invocation(exported | inline, _split_arguments(command["args"]))))
            continue
        for setting in settings[:10]:
            hint = hints.hint_at(prose, *setting.span()) or (nearby_hint if is_shell else hints.NEUTRAL)
            # A setting with no hint and no command after it may be the fix as well as the cause.
            is_step = is_shell and any("python" in later for later in lines[index : index + 6])
            if hint != hints.WORKS and len(exported) + len(mentioned) < MAX_SETTINGS:
                (exported if is_step or hint == hints.FAILS else mentioned)[setting[1]] = setting[2]
    ranked = [invocation for hint, invocation in sorted(commands, key=lambda c: -c[0]) if hint != hints.WORKS]
    first = ranked[0] if ranked else Invocation()
    if not any(invocation.env for _, invocation in commands):
        first = Invocation(exported, first.args)
    if library.running.synchronous_log.search(text):
        mentioned |= library.running.synchronous_env
    others = [invocation for _, invocation in commands]
    return [first, Invocation(first.env | mentioned, first.args), *others, Invocation({}, first.args)]


def _hint_from_output(lines: list[str], index: int) -> int:
    following = lines[index + 1 : index + 4]
    output = takewhile(lambda line: not _COMMAND.search(line) or "fault" in line, following)
    return hints.FAILS if any(map(_FAILURE_BEGINS.search, output)) else hints.NEUTRAL


def _hint_from_intro(intro: str) -> int:
    is_prose = intro.rstrip().endswith(":") or not re.search(r"[=#(]|\.py|\]$", intro)
    if not is_prose or "core dumped" in intro:
        return hints.NEUTRAL
    return hints.hint_of("".join(hints.clauses(intro)[-1:]))


def _split_arguments(text: str) -> list[str]:
    try:
        return shlex.split(re.sub(r" \(.*", "", text))
    except ValueError:  # an unclosed quote
        return []
