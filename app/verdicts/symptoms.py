"""Tells whether the defect that an issue's runs show is a silent wrong result, and which operators it may lie in."""

import re

from app.libraries.library import plain_spelling
from app.libraries.registry import library_of
from app.reports.code.script_calls import read_calls
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.cells.cell import reproduced_cells
from app.verdicts.cells.reasons import Reason
from app.verdicts.oracles.fails import is_scripts_assertion


def shows_wrong_result(assessment: Assessment) -> bool:
    """The library raised no error. The output, a control run or the script's own check shows the defect."""
    if not (shown := reproduced_cells(assessment.cells)):
        return False
    if not (failure := shown[-1].observed):
        return shown[-1].reason in (Reason.WRONG_RESULT, Reason.DIFFERS, Reason.SCRIPT_EXIT)
    return is_scripts_assertion(failure)


def suspected_operators(report: Report, code: str) -> frozenset[str]:
    """A wrong result has no trace. So take the script's calls that the title names, or else all of its operators."""
    operators = library_of(report).operators
    called, _ = read_calls(code, library_of(report))
    title = re.findall(r"\w+", report.quotes[0].text if report.quotes else "")
    named = {plain_spelling(operators.behind_call(word)) for word in title}
    known = {name for name in called if plain_spelling(name) in operators.names}
    known |= {name for name in called if name in operators.nicknames}
    # A plain word such as `export` is in many titles that are about something else.
    unusual = {name for name in called if re.search(r"_|.[A-Z]", name)}
    in_title = {name for name in known | unusual if plain_spelling(name) in named}
    supporting = operators.supporting_calls
    choices = (in_title - supporting, in_title, known - supporting, known | unusual)
    return frozenset(next(filter(None, choices), ()))
