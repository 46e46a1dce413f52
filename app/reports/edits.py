"""Checks the script and the expectation that a maintainer types, and applies them to a report."""

import ast
import re
import shlex
import symtable
from collections.abc import Sequence
from dataclasses import dataclass, replace

from packaging.version import Version

from app.errors import InputError
from app.failures.failure import UNNAMED_ERROR, Failure, Kind
from app.failures.matching import is_same_failure, shows_any
from app.libraries.library import Library
from app.libraries.registry import library_in, library_of
from app.reports.claims import new_claim
from app.reports.cleaning import clean_text
from app.reports.code import syntax
from app.reports.kind import ReportKind
from app.reports.needs import GPU, gpu_requirement
from app.reports.notes import first_line_of
from app.reports.origin import Origin, OriginKind
from app.reports.packages import supplied_modules, with_packages
from app.reports.prose.other_cases import names_used
from app.reports.prose.reported_failure import mentions_abort, reported_failure
from app.reports.report import Candidate, Claim, Quote, Report, Side
from app.reports.script import Script
from app.reports.values import read_values

MAX_CODE, MAX_FIELD, MAX_OUTPUT = 100_000, 20_000, 4000  # characters

_ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)=(.*)", re.S)


@dataclass(frozen=True)
class Edit:
    """A script, and what its author typed about the bug. A field that is None leaves the report's word."""

    script: Script
    expected: str | None = None  # the failure
    wrong: str | None = None  # the output that shows the bug
    right: str | None = None  # the output or the error that shows it to be gone


def library_to_edit(report: Report, code: str) -> Library:
    """If the issue's text was not read and its repository is unknown, only the script can tell."""
    return library_of(report) if report.library else library_in(code)


def apply_edit(report: Report, edit: Edit, origin: Origin) -> Report:
    """Replace the script of one claim. A maintainer knows what the sandbox has, so a GPU is the only need kept."""
    script = edit.script
    library = library_to_edit(report, script.code)
    report = replace(report, library=library.name)
    if report.fault:
        unread = replace(new_claim("The text that could not be read", identity=report.fault), is_unread=True)
        report = Report((new_claim(first_line_of(script.code)), unread), library=library.name)
    expected = read_typed_failure(edit.expected, library) if edit.expected else None
    claim = _claim_to_edit(report, script.code, expected)
    if expected:
        is_overridden = bool(report.failures) and not shows_any(report.failures, [expected])
        claim = replace(claim, failure=expected, is_overridden=is_overridden)
        report = replace(report, kind=ReportKind.CRASH, aborts=mentions_abort(edit.expected or ""))
        report = replace(report, wanted_error=None, may_be_wrong_result=False, is_surely_wrong_result=False)
    elif edit.wrong or edit.right:
        results = {Side.WRONG: edit.wrong, Side.RIGHT: edit.right}
        typed = tuple(Quote(text, side) for side, text in results.items() if text)
        claim = replace(claim, failure=None, typed=typed, is_overridden=bool(claim.failure))
        wanted = read_failure(edit.right, library) if edit.right else None
        report = apply_kind(replace(report, wanted_error=wanted), ReportKind.WRONG_RESULT)
    own = next(iter([*claim.candidates, *report.candidates]), None)
    requirements = gpu_requirement(script.code, library, claim.failure)
    left_the_gpu = own and GPU in (*own.avoided, *own.requirements) and not requirements
    candidate = Candidate(script, origin, (), requirements, part=-1, avoided=(GPU,) if left_the_gpu else ())
    if own and origin.kind is OriginKind.MINIMIZED:
        # Nobody has vouched for the script by making it smaller, and it may lack the part that still fails.
        candidates = (replace(candidate, is_commenters=own.is_commenters), *claim.candidates)
    else:
        candidates, report = (candidate,), replace(report, guesses=())
    report = report.with_claim(replace(claim, candidates=candidates, is_edited=True))
    kind = report.kind if report.kind.is_defect else ReportKind.CRASH
    return replace(report, kind=kind, requirements=(), needed_change=None, unusable=None, draft=None)


def _claim_to_edit(report: Report, code: str, expected: Failure | None) -> Claim:
    """Return the claim whose failure the edit expects, whose operators it adds, or whose script it resembles most."""
    used, words = names_used(code, library_of(report).operators), set(re.findall(r"\w+", code))

    def fit(claim: Claim) -> tuple[bool, bool, tuple[int, int]]:
        has_failure = bool(expected and claim.failure and is_same_failure(expected, claim.failure))
        scripts = [set(re.findall(r"\w+", each.script.code)) for each in claim.candidates]
        likeness = max(((len(words & each), -len(each - words)) for each in scripts), default=(0, 0))
        return has_failure, bool(claim.names) and set(claim.names) <= used, likeness

    return max((claim for claim in report.claims if not claim.is_unread), key=fit)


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
    report = replace(report, kind=kind, has_prose=True, has_evidence=False)
    return replace(report, may_be_wrong_result=is_wrong, is_surely_wrong_result=is_wrong)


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
    messages = [" ".join(failure.message.split()) for failure in shown]
    is_quoted = typed in messages or (len(typed) > 15 and any(typed in message for message in messages))
    if is_quoted or read_failure(text, library):
        return text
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


def read_typed_failure(text: str, library: Library) -> Failure:
    """Text that has no class is only a message, which is looked for in the run's error."""
    message = Failure(Kind.EXCEPTION, text, exception=UNNAMED_ERROR, library=library.name)
    return read_failure(text, library) or message


def _split_shell_words(text: str, field_name: str) -> list[str]:
    if len(text) > MAX_FIELD or "\0" in text:
        raise InputError(f"{field_name} must have at most {MAX_FIELD:,} characters and no NUL character")
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"in {field_name}: {str(error).lower()}") from None
