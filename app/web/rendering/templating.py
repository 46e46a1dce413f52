"""Jinja, with the filters that the pages use."""

import re
import shlex
from datetime import datetime
from typing import Any

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.libraries.registry import DEFAULT_LIBRARY, library_of
from app.reports.origin import describe_origin
from app.resources import TEMPLATES
from app.store.tables.base import now
from app.store.tables.issues import IssueRow
from app.text import quantity
from app.verdicts.cell import describe_cell
from app.verdicts.findings import summarize
from app.verdicts.reasons import Reason, describe_mode, describe_reason
from app.web.lists.queries import address
from app.web.rendering import markup
from app.web.rendering.matrix import verdict_row

_UNITS = (("year", 365 * 86_400), ("month", 30 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60))


def _ago(moment: datetime) -> str:
    seconds = (now() - moment).total_seconds()
    for unit, length in _UNITS:
        if (number := int(seconds // length)) > 0:
            return f"{quantity(number, unit)} ago"
    return "just now"


def _description(issue: IssueRow) -> Markup:
    """Markdown would take a pasted script's comments for headings, and drop its indentation."""
    body = issue.body or "*No description.*"
    is_code = (
        not issue.from_github
        and "```" not in body
        and re.search(r"(?m)^(?:import \w|from \S+ import |>>> )", body)
    )
    return markup.as_text(body) if is_code or issue.is_script else markup.markdown(body)


def _without_terminal_codes(value: object) -> object:
    """Here, so that no template can forget. Markup has been through this already."""
    return markup.plain(value) if type(value) is str else value


_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    finalize=_without_terminal_codes,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters.update(
    ago=_ago,
    quantity=quantity,
    library=library_of,
    describe_cell=describe_cell,
    describe_mode=describe_mode,
    describe_origin=describe_origin,
    describe_reason=describe_reason,
    summarize=summarize,
    description=_description,
    markdown=markup.markdown,
    python_lines=markup.python_lines,
    shell_join=shlex.join,
    ticks=markup.ticks,
    log=markup.log,
    verdict_row=verdict_row,
    number="{:,}".format,
)
_environment.globals.update(address=address, default_library=DEFAULT_LIBRARY, Reason=Reason)


def render(request: Request, template: str, /, status_code: int = 200, **context: Any) -> HTMLResponse:
    context["viewer"] = getattr(request.state, "viewer", None)  # none on a page that no route answers
    return HTMLResponse(_environment.get_template(template).render(request=request, **context), status_code)
