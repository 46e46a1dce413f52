"""Sets up Jinja with the filters that the pages use, and creates the responses of pages."""

import hashlib
import re
import shlex
from datetime import datetime
from typing import Any

import jinja2
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from app.libraries.registry import library_of
from app.reports.kind import ReportKind
from app.reports.origin import describe_origin
from app.resources import TEMPLATES
from app.store.queries.inbox import explain_rank
from app.store.queries.issue_list import VIEWS
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.text import quantity, rough_duration
from app.verdicts.cells.cell import describe_cell
from app.verdicts.cells.reasons import Reason, describe_mode, describe_reason
from app.verdicts.conclusions.findings import summarize
from app.web.auth.viewer import Viewer
from app.web.lists.queries import list_url
from app.web.rendering import markup
from app.web.rendering.matrix import verdict_row

_UNITS = (("year", 365 * 86_400), ("month", 30 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60))
_PYTHON_LINE = re.compile(r"(?m)^(?:import \w|from \S+ import |>>> )")


def _time_ago(moment: datetime) -> str:
    seconds = (now() - moment).total_seconds()
    for unit, length in _UNITS:
        if (number := int(seconds // length)) > 0:
            return f"{quantity(number, unit)} ago"
    return "just now"


def _render_description(issue: IssueRow) -> Markup:
    """Show a pasted script as plain text. Markdown would make its comments headings and drop its indents."""
    body = issue.body or "*No description.*"
    is_code = not issue.from_github and "```" not in body and _PYTHON_LINE.search(body)
    return markup.preformatted(body) if is_code or issue.is_script else markup.markdown(body)


def version_of(shown: object) -> str:
    """A form sends this back, to show which value its page had."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def _clean_value(value: object) -> object:
    """Jinja calls this for every value, so no template can forget it. A Markup value is already clean."""
    return markup.strip_terminal_codes(value) if type(value) is str else value


_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    finalize=_clean_value,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters.update(
    ago=_time_ago,
    quantity=quantity,
    rough_duration=rough_duration,
    library=library_of,
    describe_cell=describe_cell,
    describe_mode=describe_mode,
    describe_origin=describe_origin,
    describe_reason=describe_reason,
    explain_rank=explain_rank,
    summarize=summarize,
    description=_render_description,
    markdown=markup.markdown,
    python_lines=markup.python_lines,
    shell_join=shlex.join,
    inline_code=markup.inline_code,
    shorten_log=markup.shorten_log,
    version=version_of,
    verdict_row=verdict_row,
    number="{:,}".format,
)
_environment.globals.update(now=now, list_url=list_url, views=VIEWS, Reason=Reason, ReportKind=ReportKind)


def render_text(template: str, /, **context: Any) -> str:
    return _environment.get_template(template).render(context)


def render(viewer: Viewer, template: str, /, status_code: int = 200, **context: Any) -> HTMLResponse:
    context |= {"viewer": viewer, "request": viewer.request, "settings": viewer.settings}
    return HTMLResponse(render_text(template, **context), status_code)


def redirect(url: str) -> RedirectResponse:
    return RedirectResponse(url, 303)  # 303 makes the browser use GET, even after a form's POST
