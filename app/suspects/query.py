"""What is known at each edge of a matrix, to hold against the commits that lie within it."""

from dataclasses import dataclass

from app.builds.build import Backend
from app.failures.failure import Failure, Kind
from app.failures.signature import operator_of
from app.libraries.registry import DEFAULT_LIBRARY, library_of
from app.reports.report import Report
from app.suspects.release_ranges import Direction, ReleaseRange, release_ranges
from app.suspects.script_calls import read_calls
from app.verdicts.assess import Assessment
from app.verdicts.reasons import Verdict

MAX_TEXT = 300


@dataclass(frozen=True)
class CommitQuery:
    older: str
    newer: str
    direction: Direction
    backend: Backend = Backend.CPU  # the plainest one that fails
    file: str | None = None  # the end of the path of the source that raised the failure
    check: str | None = None  # the first line of its message
    operator: str | None = None  # in which it begins
    called: tuple[str, ...] = ()  # the operators that the script calls
    dtypes: tuple[str, ...] = ()  # that the script or the failure names
    arguments: tuple[str, ...] = ()  # the keywords of the script's calls
    issue_number: int | None = None
    library: str = DEFAULT_LIBRARY.name


def commit_queries(report: Report, assessment: Assessment, issue_number: int | None) -> list[CommitQuery]:
    """From old to new. `issue_number` must be from the library's own repository, or None."""
    code = assessment.candidate.script.code if assessment.candidate else ""
    called, arguments = read_calls(code, library_of(report))
    found = []
    for release_range in release_ranges(assessment.cells):
        accounts = _accounts(report, assessment, release_range)
        told = next((failure for failure in accounts if _file(failure)), next(iter(accounts), None))
        check = _check(told) if told else None
        backends = {cell.build.backend for cell in release_range.failing}
        found.append(
            CommitQuery(
                release_range.older.build.version,
                release_range.newer.build.version,
                release_range.direction,
                backend=next(backend for backend in Backend if backend in backends),
                file=_file(told) if told else None,
                check=check,
                operator=next(filter(None, map(operator_of, accounts)), None),
                called=called,
                dtypes=library_of(report).operators.dtypes_in(code, check or ""),
                arguments=arguments,
                issue_number=issue_number,
                library=report.library,
            )
        )
    return found


def _accounts(report: Report, assessment: Assessment, release_range: ReleaseRange) -> list[Failure]:
    """The diagnosis and the reporter's trace describe the reported failure, and no other."""
    accounts = [cell.observed for cell in release_range.failing]
    if any(cell.settled is Verdict.REPRODUCED for cell in release_range.failing):
        accounts += [assessment.diagnosis, report.failure]
    return [failure for failure in accounts if failure]


def _file(failure: Failure) -> str | None:
    library = library_of(failure)
    if failure.kind is Kind.CHECK:
        return failure.file if failure.file != library.traces.signal_handler_file else None
    if failure.kind is Kind.EXCEPTION and failure.calls and not failure.calls[0].in_script:
        _, package, inner = failure.calls[0].file.rpartition(f"{library.package}/")
        return package + inner if package else None
    return None


def _check(failure: Failure) -> str | None:
    """A signal has no words, and a script's own exception has none of the library's."""
    is_from_library = failure.kind is Kind.CHECK or _file(failure)
    return failure.message.partition("\n")[0][:MAX_TEXT] or None if is_from_library else None
