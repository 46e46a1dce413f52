"""The environment variables and arguments with which the reporter ran the script."""

import re
import shlex
from dataclasses import dataclass, field
from itertools import takewhile

from app.libraries.library import Library
from app.reports.prose import hints

MAX_COMMANDS, MAX_SETTINGS = 20, 40

_SETTING = re.compile(
    r"(?<![\w$-])([A-Z][A-Z0-9_]{2,60})(?: ?= ?|`? to `?)[\"']?"
    r"((?<=\")[^\"$]{1,80}(?=\")|(?<=')[^'$]{1,80}(?=')|(?:[\w.,:+-]|(?<=[a-z])=){0,80}\w)"
)
_SETS = re.compile(r"\W{0,8}(?:\d\. \W?)?(?:\S+[$#>] )?(?:export|set|env|%env|ENV) ")
_COMMAND = re.compile(
    r"(?<![\w/.-])i?python[\d.]* +(?:-[uB] +)*(?P<file>[\w./\\-]+\.py)\b(?P<args>(?:(?! 2>)[^`#|<>&;])*)"
)
_EMPTY = re.compile(r"\s*(?:(?:```|~~~)\w*\s*)?")
_HEADING = re.compile(r"(?:#{2,6} |\*\*)(.*)")
_FAILURE_BEGINS = re.compile(r"^\s*(?:Traceback|terminate called|Aborted)|Error: |\bfault|core dumped")
_BEFORE_PYTHON = re.compile(r"\W{0,8}(?:\w+=(?:\"[^\"]*\"|'[^']*'|\S+) +)++python")
_ASIDE = re.compile(r"tried|workaround", re.I)
_HOST_VARIABLE = re.compile(r"\w+_(?:HOME|PATH|DIR|ROOT|REPO|VERSION|VERBOSE)")
_READS_ARGUMENTS = re.compile(r"\bargv\b|parse_(?:known_)?args\(")


@dataclass(frozen=True)
class Invocation:
    env: dict[str, str] = field(default_factory=dict)
    args: list[str] = field(default_factory=list)

    def for_code(self, code: str, library: Library) -> "Invocation":
        """Without what this script could not notice."""
        env = {
            name: value
            for name, value in self.env.items()
            if (library.running.variables.fullmatch(name) and not _HOST_VARIABLE.fullmatch(name))
            or re.search(rf"(?:environ|getenv)\W{{1,3}}(?:get\W\W)?{name}\b", code)
        }
        return Invocation(env, self.args if _READS_ARGUMENTS.search(code) else [])

    @property
    def repairs(self) -> list[str]:
        notes = [f"set `{name}={value}`, as the report does" for name, value in self.env.items()]
        if self.args:
            notes.append(f"passed `{shlex.join(self.args)}`, as the report does")
        return notes


def read_invocations(text: str, library: Library) -> list[Invocation]:
    """The likeliest first, and never none. A setting that is said to cure the crash is left out."""
    exported: dict[str, str] = {}
    mentioned: dict[str, str] = {}
    commands: list[tuple[int, Invocation]] = []
    lines = [line[:1000] for line in text.replace("\\\n", " ").split("\n") if not _EMPTY.fullmatch(line)]
    lead, is_aside = "", False  # the sentence that introduces the commands, and whether they are only tries
    for index, line in enumerate(lines):
        if heading := _HEADING.match(line):
            is_aside = bool(_ASIDE.search(heading[1]))
        command, settings = _COMMAND.search(line), list(_SETTING.finditer(line))
        stands_alone = (
            _SETS.match(line) or _BEFORE_PYTHON.match(line) or re.fullmatch(r"\w+=\S+", line.strip())
        )
        if "os.environ" in line or not (command or settings) or len(commands) >= MAX_COMMANDS:
            lead = lead if line.lstrip().startswith(("$", "pip ", "cd ")) else line
            continue
        around = (
            _said_below(lines, index) or _said_above(lead) or (hints.WORKS if is_aside else hints.NEUTRAL)
        )
        words = _SETTING.sub(lambda found: "_" * len(found[0]), line)  # a value may be `fine`
        if command and "diagnose" not in command["file"]:
            said = hints.hint_at(words, command.start(), command.end("file")) or around
            inline = {found[1]: found[2] for found in settings if found.start() < command.start()}
            commands.append((said, Invocation(exported | inline, _arguments(command["args"]))))
            continue
        for found in settings[:10]:
            said = hints.hint_at(words, *found.span()) or (around if stands_alone else hints.NEUTRAL)
            # With no word on it and no command after it, a setting is as likely the cure as the cause.
            is_step = stands_alone and any("python" in later for later in lines[index : index + 6])
            if said != hints.WORKS and len(exported) + len(mentioned) < MAX_SETTINGS:
                (exported if is_step or said == hints.FAILS else mentioned)[found[1]] = found[2]
    ranked = [invocation for said, invocation in sorted(commands, key=lambda c: -c[0]) if said != hints.WORKS]
    first = ranked[0] if ranked else Invocation()
    if not any(invocation.env for _, invocation in commands):
        first = Invocation(exported, first.args)
    if library.running.synchronous_log.search(text):
        mentioned |= library.running.synchronous_env
    others = [invocation for _, invocation in commands]
    return [first, Invocation(first.env | mentioned, first.args), *others, Invocation({}, first.args)]


def _said_below(lines: list[str], index: int) -> int:
    output = takewhile(
        lambda line: not _COMMAND.search(line) or "fault" in line, lines[index + 1 : index + 4]
    )
    return hints.FAILS if any(map(_FAILURE_BEGINS.search, output)) else hints.NEUTRAL


def _said_above(lead: str) -> int:
    is_prose = lead.rstrip().endswith(":") or not re.search(r"[=#(]|\.py|\]$", lead)
    if not is_prose or "core dumped" in lead:
        return hints.NEUTRAL
    return hints.hint("".join(hints.clauses(lead)[-1:]))


def _arguments(text: str) -> list[str]:
    try:
        return shlex.split(re.sub(r" \(.*", "", text))
    except ValueError:  # an unclosed quote
        return []
