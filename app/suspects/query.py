"""Collects what is known about the failure at each edge of a matrix, to compare with the commits there."""

from dataclasses import dataclass

from app.builds.build import Backend
from app.failures.failure import Failure, Kind
from app.failures.signature import operator_of
from app.libraries.registry import library_of
from app.reports.code.script_calls import read_calls
from app.reports.report import Report
from app.suspects.release_ranges import Direction, release_ranges
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import reproduced_cells

MAX_CHECK_LENGTH = 300


@dataclass(frozen=True)
class CommitQuery:
    library: str
    older: str
    newer: str
    direction: Direction
    backend: Backend = Backend.CPU  # the simplest backend that fails
    file: str | None = None  # the end of the path of the source file that raised the failure
    check: str | None = None  # the first line of the failure's message
    operator: str | None = None  # the operator in which the failure begins
    called: tuple[str, ...] = ()  # the operators that the script calls
    dtypes: tuple[str, ...] = ()  # the data types that the script or the failure names
    arguments: tuple[str, ...] = ()  # the keywords of the script's calls
    issue_number: int | None = None


def commit_queries(report: Report, assessment: Assessment, issue_number: int | None) -> list[CommitQuery]:
    """The oldest edge comes first. `issue_number` must be from the library's repository, or None."""
    code = assessment.candidate.script.code if assessment.candidate else ""
    called, arguments = read_calls(code, library_of(report))
    queries = []
    for edge in release_ranges(assessment.cells):
        failures = [cell.observed for cell in edge.failing if cell.observed]
        # The diagnosis and the reporter's trace describe only the reported failure.
        if reproduced_cells(edge.failing):
            failures += filter(None, [assessment.diagnosis, assessment.failure])
        clearest = next(filter(_source_file, failures), failures[0] if failures else None)
        check = _library_message(clearest) if clearest else None
        backends = {cell.build.backend for cell in edge.failing}
        query = CommitQuery(
            report.library,
            edge.older.build.version,
            edge.newer.build.version,
            edge.direction,
            backend=next(backend for backend in Backend if backend in backends),
            file=_source_file(clearest) if clearest else None,
            check=check,
            operator=next(filter(None, map(operator_of, failures)), None),
            called=called,
            dtypes=library_of(report).operators.dtypes_in(code, check or ""),
            arguments=arguments,
            issue_number=issue_number,
        )
        queries.append(query)
    return queries


def _source_file(failure: Failure) -> str | None:
    library = library_of(failure)
    if failure.kind is Kind.CHECK:
        return failure.file if failure.file != library.traces.signal_handler_file else None
    if failure.kind is Kind.EXCEPTION and failure.calls and not failure.calls[0].in_script:
        _, package, inner = failure.calls[0].file.rpartition(f"{library.package}/")
        return package + inner if package else None
    return None


def _library_message(failure: Failure) -> str | None:
    """A signal has no message, and the message of an exception in the script is not the library's."""
    first_line = failure.message.partition("\n")[0][:MAX_CHECK_LENGTH]
    is_native = failure.kind is Kind.CHECK or failure.exception in library_of(failure).traces.native_errors
    return first_line if first_line and (is_native or _source_file(failure)) else None
