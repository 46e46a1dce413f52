"""Checks the script and the expectation that a maintainer types, and applies them to a report."""

import ast
import re
import shlex
import symtable
from collections.abc import Sequence
from dataclasses import dataclass, replace

from packaging.version import Version

from app.errors import InputError
from app.failures.failure import FAILED_TEST, Failure, Kind
from app.failures.parse.error_lines import HEAP_DAMAGE, UNCAUGHT_TEXT
from app.libraries.library import Library
from app.libraries.registry import library_of
from app.reports import syntax
from app.reports.cleaning import clean_text
from app.reports.kind import ReportKind
from app.reports.needs import GPU, gpu_requirement
from app.reports.origin import Origin
from app.reports.outputs.attach import move_outputs
from app.reports.outputs.stated import MAX_OUTPUT
from app.reports.outputs.values import is_same_output, read_values
from app.reports.packages import supplied_modules, with_packages
from app.reports.prose.reported_failure import mentions_abort, reported_failure
from app.reports.report import Candidate, Report, Side, StatedOutput
from app.reports.script import SCRIPT_FILE, Script

MAX_CODE, MAX_FIELD = 100_000, 20_000  # characters

_ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)=(.*)", re.S)


@dataclass(frozen=True)
class Edit:
    """A script, and what its author typed about the bug. A field that is None leaves the report's word."""

    script: Script
    expected: str | None = None  # the failure
    wrong: str | None = None  # the output that shows the bug
    right: str | None = None  # the output or the error that shows it to be gone


def apply_edit(report: Report, edit: Edit, origin: Origin) -> Report:
    """Replace the report's script. A maintainer knows what the sandbox has, so a GPU is the only need kept."""
    library, script = library_of(report), edit.script
    own = report.likeliest or next(iter(report.candidates), None)
    outputs = move_outputs(own.outputs, own.script.code, script.code) if own else ()
    if edit.expected and (failure := read_failure(edit.expected, library)):
        report = replace(
            report,
            failure=failure,
            all_failures=(),
            aborts=mentions_abort(edit.expected),
            kind=ReportKind.CRASH,
        )
    elif edit.wrong or edit.right:
        wanted = read_failure(edit.right, library) if edit.right else None
        typed = {Side.WRONG: edit.wrong, Side.SHOWN: edit.wrong and "", Side.RIGHT: edit.right}
        outputs = tuple(each for each in outputs if typed[each.side] is None)
        # What the maintainer types on one side may have been read as the other.
        texts = [text for text in typed.values() if text]
        outputs = tuple(
            each for each in outputs if not any(is_same_output(t, each.text, library) for t in texts)
        )
        outputs += tuple(StatedOutput(text, side) for side, text in typed.items() if text)
        report = replace(report, failure=None, all_failures=(), aborts=False, wanted_error=wanted)
        report = apply_kind(report, ReportKind.WRONG_RESULT)
    requirements = gpu_requirement(script.code, library, report.failure)
    left_the_gpu = own and GPU in (*own.avoided, *own.requirements) and not requirements
    candidate = Candidate(
        script, origin, (), requirements, outputs=outputs, avoided=(GPU,) if left_the_gpu else ()
    )
    return replace(
        report,
        candidates=(candidate,),
        kind=report.kind if report.kind.is_defect else ReportKind.CRASH,
        may_be_wrong_result=report.may_be_wrong_result and not report.failure,
        requirements=(),
        blocks=(),
        has_unrun_scripts=False,
        other_cases=(),
        needed_change=None,
        unusable=None,
        draft=None,
    )


def parse_edit(
    script: Script, expected: str, wrong: str, right: str, library: Library, shown: Sequence[Failure]
) -> Edit:
    """`shown` are the failures that the author has been shown, and may quote in part."""
    wrong, right = (clean_text(text).strip("\n").rstrip() for text in (wrong, right))
    if expected.strip() and (wrong or right):
        raise InputError(
            "give either an expected failure or results, because a bug is a crash or a wrong result"
        )
    if wrong and wrong == right:
        raise InputError("the wrong and the right result are the same")
    for name, text in {"wrong": wrong, "right": right}.items():
        failure = read_failure(text[:MAX_FIELD], library) if text else None
        if failure and (name == "wrong" or failure.kind in (Kind.SIGNAL, Kind.HANG)):
            raise InputError(f"the {name} result is a failure, which belongs under the expected failure")
        if len(text) > (MAX_FIELD if failure else MAX_OUTPUT):
            raise InputError(f"the {name} result is longer than {MAX_OUTPUT:,} characters")
        if text and read_values(text, library).is_empty:
            raise InputError(f"the {name} result has no number or word to compare")
    return Edit(script, parse_typed_failure(expected, library, shown), wrong or None, right or None)


def apply_kind(report: Report, kind: ReportKind) -> Report:
    is_wrong = kind is ReportKind.WRONG_RESULT
    return replace(
        report, kind=kind, has_prose=True, may_be_wrong_result=is_wrong, is_surely_wrong_result=is_wrong
    )


def parse_typed_script(
    code: str, env: str, args: str, library: Library, files: dict[str, str], added_packages: Sequence[str]
) -> Script:
    code = code.replace("\r\n", "\n").rstrip() + "\n"
    if len(code) > MAX_CODE:
        raise InputError(f"the script is longer than {MAX_CODE:,} characters")
    if not code.strip():
        raise InputError("the script is empty")
    _require_valid_syntax(code, library.newest_python)
    variables = [word for word in _split_shell_words(env, "the environment") if word != "export"]
    script = Script(code, read_variables(variables), _split_shell_words(args, "the arguments"), files)
    return with_packages(script, library, supplied_modules(library, tuple(added_packages)))


def _require_valid_syntax(code: str, python: Version) -> None:
    """One build that can run the script is enough. A build with an older Python gives no verdict."""
    grammar = (python.major, python.minor)
    if grammar > syntax.GRAMMAR and syntax.compiles(code):
        return
    try:
        symtable.symtable(code, syntax.PARSED_FILE_NAME, "exec")
        ast.parse(code, syntax.PARSED_FILE_NAME, feature_version=min(grammar, syntax.GRAMMAR))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        place = f"line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else "it"
        raise InputError(f"{place} is not valid Python {python}: {getattr(error, 'msg', error)}") from None


def read_variables(assignments: list[str]) -> dict[str, str]:
    variables = {}
    for assignment in assignments:
        if not (match := _ASSIGNMENT.fullmatch(assignment)):
            raise InputError(f"{assignment[:60]!r} is not NAME=VALUE")
        variables[match[1]] = match[2]
    return variables


def parse_typed_failure(text: str, library: Library, shown: Sequence[Failure] = ()) -> str | None:
    """Return the text to store, or None if it is blank. It may be just the message of a `shown` failure."""
    if len(text) > MAX_FIELD:
        raise InputError(f"the expected failure is longer than {MAX_FIELD:,} characters")
    if not (text := clean_text(text).strip()):
        return None
    typed = " ".join(text.split())
    messages = [(" ".join(failure.message.split()), failure) for failure in shown]
    if equal := [failure for message, failure in messages if typed == message]:
        return format_failure(equal[0])
    if read_failure(text, library):
        return text
    if len(typed) > 15 and (containing := [failure for message, failure in messages if typed in message]):
        return format_failure(containing[0])
    raise InputError(
        "the expected failure was not recognised: paste its trace or its last line, "
        "name a signal such as `SIGSEGV`, or write `it hangs`"
    )


def read_failure(text: str, library: Library) -> Failure | None:
    if re.fullmatch(r"SIG[A-Z]{3,6}", text):
        return Failure(Kind.SIGNAL, signal=text, library=library.name)
    if re.fullmatch(r"[A-Z]\w*(?:Error|Exception)", text) and text != library.traces.error_class:
        return Failure(Kind.EXCEPTION, exception=text, library=library.name)
    return reported_failure("", text, text, library).failure


def format_failure(failure: Failure, *, aborts: bool = False) -> str:
    """Write the failure as text. When that text is read again, it matches the same runs as this failure."""
    if failure.kind is Kind.HANG:
        return "it hangs"
    if failure.kind is Kind.SIGNAL:  # A message about heap damage matches several signals.
        has_text = HEAP_DAMAGE.search(failure.message) or UNCAUGHT_TEXT in failure.message
        return failure.message if has_text else failure.signal or "the kernel died"
    if failure.exception == FAILED_TEST:
        return failure.message
    error, library = failure.headline, library_of(failure)
    if failure.kind is Kind.CHECK:
        place = f"[00:00:00] src/{failure.file}:{failure.line or 0}: " if failure.file else ""
        error = f"{library.traces.error_class}: {place}{failure.headline}"
    if failure.message and read_failure(error, library):
        return f"{error}\nAborted" if aborts else error
    # Without a traceback, an error cannot be identified if it has no message or an unusual name.
    code = next((call.code for call in failure.calls if call.in_script and call.code), "")
    name = f"exceptions.{error}" if failure.kind is Kind.EXCEPTION else error
    frame = f'  File "{SCRIPT_FILE}", line 1, in <module>\n    {code}'
    return f"Traceback (most recent call last):\n{frame}\n{name}"


def _split_shell_words(text: str, field_name: str) -> list[str]:
    if len(text) > MAX_FIELD or "\0" in text:
        raise InputError(f"{field_name} must have at most {MAX_FIELD:,} characters and no NUL character")
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"in {field_name}: {str(error).lower()}") from None
