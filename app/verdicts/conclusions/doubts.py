"""Lists what is unproved when a script has shown a defect on one build, and no longer shows it on another."""

import re
from collections.abc import Iterable, Iterator

from app.builds.build import Backend
from app.builds.python_names import STANDARD_MODULES
from app.failures.failure import Failure, Kind
from app.libraries.registry import library_of, runtime_of
from app.reports.needs import GPU
from app.reports.prose.sides import asks_for_error
from app.reports.report import Candidate, Claim, Report, Side
from app.verdicts.cells.cell import Cell
from app.verdicts.cells.reasons import Reason, Verdict
from app.verdicts.conclusions import edges
from app.verdicts.conclusions.findings import Finding, Status, Unproved, as_code
from app.verdicts.conclusions.history import History
from app.verdicts.oracles.fails import checks_itself
from app.verdicts.oracles.oracle import Oracle
from app.verdicts.oracles.output_search import is_paste_of, is_same_statement, pasted_lines, printed_lines
from app.verdicts.oracles.prints import Prints
from app.verdicts.oracles.raises import Raises

_MISSING_IN_PYTHON = re.compile(
    r"^SyntaxError|'(?:str|bytes|int|dict|type)' (?:object (?:has no attribute|is not subscriptable)|and ')"
    r"|module '(?P<module>\w+)[\w.]*' has no attribute|cannot import name \S+ from '(?P<source>\w+)"
    r"|\(\) takes no keyword"
)


def doubts_about_evidence(history: History) -> Iterator[tuple[Status, Finding]]:
    """Yield each weakness of the matrix with the status that it leaves, the gravest first."""
    if cell := history.signal_cell:
        yield Status.CHANGED, Finding(Unproved.DIES, [cell])
    if cell := history.interrupted_cell:
        is_waiting = cell.verdict is Verdict.WAITING
        yield Status.BLOCKED, Finding(Unproved.REPEATS_WAIT if is_waiting else Unproved.REPEATS_CANCELLED)
    if cell := history.unanswered_cell:
        yield Status.BLOCKED, Finding(Unproved.OUTDATED if cell.is_outdated else Unproved.NO_ANSWER, [cell])
    if cell := history.timed_out_cell:
        yield Status.CHANGED, Finding(Unproved.TIMES_OUT, [cell])
    if cell := history.unfixed_backend_cell:
        yield Status.LIKELY_FIXED, Finding(Unproved.OTHER_BACKEND, [cell])
    if history.has_other_packages:
        yield Status.LIKELY_FIXED, Finding(Unproved.OTHER_PACKAGES)
    if history.chance_of_luck > edges.SURE:
        yield Status.LIKELY_FIXED, Finding(Unproved.FEW_PASSES, number=history.passes)


def doubts_about_meaning(
    report: Report, candidate: Candidate, oracle: Oracle, failing: Cell, clear: Cell, first_clear: Cell
) -> Iterator[Finding]:
    """Yield why the difference between two cells may not be the fix that the report asks for."""
    if changed := changed_dependencies(report, failing, first_clear):
        yield Finding(Unproved.OTHER_DEPENDENCY, text=changed)
    if GPU in candidate.avoided and {failing.build.backend, clear.build.backend} != {Backend.GPU}:
        yield Finding(Unproved.NOT_ON_GPU)
    if clear.reason is Reason.WRONG_RESULT_GONE:
        yield Finding(Unproved.NO_RIGHT_RESULT)
    elif isinstance(oracle, Prints) and oracle.is_partial:
        yield Finding(Unproved.OTHER_RESULTS)
    if clear.reason is Reason.OTHER_ERROR or (isinstance(oracle, Raises) and oracle.is_inferred):
        yield Finding(Unproved.WANTED_ERROR, [clear])
    elif isinstance(oracle, Raises) and oracle.has_other_calls:
        yield Finding(Unproved.OTHER_CALLS)
    wishes = (quote.text for quote in report.quotes if quote.side is Side.RIGHT)
    if failing.signal and not clear.observed and any(map(asks_for_error, wishes)):
        yield Finding(Unproved.NO_ERROR, [clear])
    # With no error to compare, the one that has stopped may have been a missing feature, or another bug.
    if failing.reason in (Reason.CRASH, Reason.SCRIPT_ASSERTION) and report.may_be_wrong_result:
        code = candidate.script.code
        if not (checks_itself(code) or (failing.signal and "print" not in code)):
            yield Finding(Unproved.MAY_BE_RESULT)


def doubts_about_output(
    report: Report, claim: Claim, oracle: Oracle, own_cells: list[Cell], all_cells: Iterable[Cell]
) -> Iterator[Finding]:
    """An oracle looks at one thing. Where that is gone, the rest of the output must not contradict the report."""
    library, own = library_of(report), _printed_in(own_cells)
    for result in oracle.results if isinstance(oracle, Prints) else ():
        if result.wrong and any(is_paste_of(result.wrong, text, library) for text in own):
            yield Finding(Unproved.WRONG_STILL_PRINTED, text=as_code(result.wrong))
            break
    if claim.typed or claim.is_overridden or not own:
        return
    printed = _printed_in(all_cells)
    rights = (each.text for each in pasted_lines(report.quotes) if each.side is Side.RIGHT)
    for right in (text for text in rights if text not in printed):
        is_about_script = any(is_same_statement(right, text, library) for text in own)
        if is_about_script and not any(is_paste_of(right, text, library) for text in printed):
            yield Finding(Unproved.RIGHT_NOT_PRINTED, text=as_code(right))
            return


def _printed_in(cells: Iterable[Cell]) -> set[str]:
    outputs = (cell.settled_by.outcome.printed for cell in cells if cell.settled_by)
    return {text for printed in outputs for text in printed_lines(printed or ()).values()}


def changed_dependencies(report: Report, failing: Cell, clear: Cell, code: str = "") -> str:
    """Name what else differs between two builds, if the report blames it or the failure passes through it.

    With the script's `code`, a new major version of a package that it uses counts too.
    """
    failure, changed = failing.observed, []
    old, new = sorted((failing.build, clear.build), key=lambda build: build.release)
    is_plain_python = failure and _may_be_pythons(failure)
    for name, before in runtime_of(old).versions.items():
        after = runtime_of(new).versions.get(name, before)
        is_involved = failure and (name in failure.message.lower().split() or failure.passes_through(name))
        is_major_change = name in code and before.partition(".")[0] != after.partition(".")[0]
        is_involved = is_plain_python if name == "python" else is_involved or is_major_change
        if before != after and (is_involved or name == report.environment.blamed):
            changed.append(f"{title_of(name)} ({before} and {after})")
    return " and ".join(changed)


def _may_be_pythons(failure: Failure) -> bool:
    """A built-in has no frame, so only the message shows that an older Python lacks something."""
    if failure.kind is not Kind.EXCEPTION:
        return False
    if any("/lib/python3" in call.file and "-packages" not in call.file for call in failure.calls[:1]):
        return True
    named = _MISSING_IN_PYTHON.search(failure.headline)
    module = named and (named["module"] or named["source"])
    return bool(named and (not module or module in STANDARD_MODULES))


def title_of(package: str) -> str:
    return "NumPy" if package == "numpy" else package.capitalize()
