"""A script and an expected failure as a maintainer types them, in place of what the report gives."""

import ast
import re
import shlex
import symtable
from collections.abc import Sequence
from dataclasses import replace

from packaging.version import Version

from app.errors import InputError
from app.failures.failure import Failure, Kind
from app.failures.parse.error_lines import HEAP_DAMAGE
from app.libraries.library import Library
from app.libraries.registry import library_of
from app.reports import syntax
from app.reports.cleaning import clean
from app.reports.needs import gpu_requirement
from app.reports.origin import Origin
from app.reports.prose.reported_failure import mentions_abort, reported_failure
from app.reports.report import Candidate, Report
from app.reports.script import SCRIPT_FILE, Script

MAX_CODE, MAX_FIELD = 100_000, 20_000  # characters

_ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)=(.*)", re.S)


def edited(report: Report, script: Script, origin: Origin, expected: str | None) -> Report:
    """A maintainer knows what the sandbox has, so of its needs only a GPU holds the script back."""
    failure = (expected and read_failure(expected, library_of(report))) or report.failure
    gpu = gpu_requirement(script.code, library_of(report), failure)
    return replace(
        report,
        candidates=(Candidate(script, origin, requirements=gpu),),
        failure=failure,
        requirements=(),
        unusable=None,
        aborts=mentions_abort(expected) if expected else report.aborts,
        draft=None,
        fault=None,
        complaint=None if failure else report.complaint,
    )


def typed_script(code: str, env: str, args: str, library: Library) -> Script:
    code = code.replace("\r\n", "\n").rstrip() + "\n"
    if len(code) > MAX_CODE:
        raise InputError(f"the script is longer than {MAX_CODE:,} characters")
    if not code.strip():
        raise InputError("the script is empty")
    python = Version(library.oldest_python)
    try:
        symtable.symtable(code, syntax.FILE, "exec")
        ast.parse(code, syntax.FILE, feature_version=(python.major, python.minor))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        place = f"line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else "it"
        raise InputError(f"{place} is not Python {python}: {getattr(error, 'msg', error)}") from None
    variables = [word for word in _words(env, "the environment") if word != "export"]
    return Script(code, read_variables(variables), _words(args, "the arguments"))


def read_variables(assignments: list[str]) -> dict[str, str]:
    variables = {}
    for assignment in assignments:
        if not (found := _ASSIGNMENT.fullmatch(assignment)):
            raise InputError(f"{assignment[:60]!r} is not NAME=VALUE")
        variables[found[1]] = found[2]
    return variables


def typed_failure(text: str, library: Library, shown: Sequence[Failure] = ()) -> str | None:
    """Return the text to keep, or None for a blank one. It may be the bare message of a `shown` failure."""
    if len(text) > MAX_FIELD:
        raise InputError(f"the expected failure is longer than {MAX_FIELD:,} characters")
    text = clean(text).strip()
    words = " ".join(text.split())
    if words and (meant := next((f for f in shown if " ".join(f.message.split()) == words), None)):
        return failure_text(meant)
    if text and not read_failure(text, library):
        if len(words) > 15 and (
            meant := next((f for f in shown if words in " ".join(f.message.split())), None)
        ):
            return failure_text(meant)
        raise InputError(
            "no failure can be read from the expected one: paste its trace or its last line, "
            "name a signal such as `SIGSEGV`, or write `it hangs`"
        )
    return text or None


def read_failure(text: str, library: Library) -> Failure | None:
    if re.fullmatch(r"SIG[A-Z]{3,6}", text):
        return Failure(Kind.SIGNAL, signal=text, library=library.name)
    if re.fullmatch(r"[A-Z]\w*(?:Error|Exception)", text) and text != library.traces.error_class:
        return Failure(Kind.EXCEPTION, exception=text, library=library.name)
    return reported_failure("", [text], text, library)


def failure_text(failure: Failure, *, aborts: bool = False) -> str:
    """Return a text that `read_failure` takes for a failure which matches the same runs as this one."""
    if failure.kind is Kind.HANG:
        return "it hangs"
    if failure.kind is Kind.SIGNAL:  # damage to the heap matches more signals than its own
        return failure.message if HEAP_DAMAGE.search(failure.message) else str(failure.signal)
    error, library = failure.headline, library_of(failure)
    if failure.kind is Kind.CHECK:
        place = f"[00:00:00] src/{failure.file}:{failure.line or 0}: " if failure.file else ""
        error = f"{library.traces.error_class}: {place}{failure.headline}"
    if failure.message and read_failure(error, library):
        return f"{error}\nAborted" if aborts else error
    # An error with no message is known by its line. One with an unusual name is read only below a traceback.
    code = next((call.code for call in failure.calls if call.in_script and call.code), "")
    name = f"exceptions.{error}" if failure.kind is Kind.EXCEPTION else error
    return (
        f'Traceback (most recent call last):\n  File "{SCRIPT_FILE}", line 1, in <module>\n    {code}\n{name}'
    )


def _words(text: str, what: str) -> list[str]:
    if len(text) > MAX_FIELD or "\0" in text:
        raise InputError(f"{what} may have up to {MAX_FIELD:,} characters, and no NUL")
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"in {what}: {str(error).lower()}") from None
