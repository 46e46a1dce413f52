"""What is known at each edge of a matrix, to hold against the commits that lie within it."""

from dataclasses import dataclass

from app.failures.failure import Failure, Kind
from app.failures.signature import operator_of
from app.mxnet import operators, traces
from app.mxnet.releases import Backend
from app.reports.report import Report
from app.suspects.calls import read_calls
from app.suspects.turns import Direction, Turn, turns
from app.verdicts.assess import Assessment
from app.verdicts.judge import Verdict

MAX_TEXT = 300


@dataclass(frozen=True)
class Lead:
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


def leads(report: Report, assessment: Assessment, issue_number: int | None) -> list[Lead]:
    """From old to new. `issue_number` must be one of MXNet's own, or None."""
    code = assessment.candidate.script.code if assessment.candidate else ""
    called, arguments = read_calls(code)
    found = []
    for turn in turns(assessment.cells):
        accounts = _accounts(report, assessment, turn)
        told = next((failure for failure in accounts if _file(failure)), next(iter(accounts), None))
        check = _check(told) if told else None
        backends = {cell.build.backend for cell in turn.failing}
        found.append(
            Lead(
                turn.older.build.version,
                turn.newer.build.version,
                turn.direction,
                backend=next(backend for backend in Backend if backend in backends),
                file=_file(told) if told else None,
                check=check,
                operator=next(filter(None, map(operator_of, accounts)), None),
                called=called,
                dtypes=operators.dtypes_in(code, check or ""),
                arguments=arguments,
                issue_number=issue_number,
            )
        )
    return found


def _accounts(report: Report, assessment: Assessment, turn: Turn) -> list[Failure]:
    """The diagnosis and the reporter's trace describe the reported failure, and no other."""
    accounts = [cell.observed for cell in turn.failing]
    if any(cell.settled is Verdict.REPRODUCED for cell in turn.failing):
        accounts += [assessment.diagnosis, report.failure]
    return [failure for failure in accounts if failure]


def _file(failure: Failure) -> str | None:
    if failure.kind is Kind.CHECK:
        return failure.file if failure.file != traces.SIGNAL_HANDLER_FILE else None
    if failure.kind is Kind.EXCEPTION and failure.calls and not failure.calls[0].in_script:
        _, package, inner = failure.calls[0].file.rpartition("mxnet/")
        return package + inner if package else None
    return None


def _check(failure: Failure) -> str | None:
    """A signal has no words, and a script's own exception has none of MXNet's."""
    is_mxnets = failure.kind is Kind.CHECK or _file(failure)
    return failure.message.partition("\n")[0][:MAX_TEXT] or None if is_mxnets else None
