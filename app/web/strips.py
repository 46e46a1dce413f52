"""An issue's row of verdicts in a list. A page has hundreds of these marks, too many for a template's macros."""

import functools

from markupsafe import Markup, escape

from app.mxnet.releases import Build
from app.store.issues import IssueRow
from app.verdicts.judge import Verdict

_MARK = Markup(
    '<a class="v-{verdict}" href="\0?build={build}" tabindex="-1" title="{words}" aria-label="{words}">'
    '<svg class="icon i-{verdict}" aria-hidden="true"><use href="#i-{verdict}"/></svg></a>'
)


def strip_of(issue: IssueRow, builds: list[Build]) -> Markup:
    """Tab passes over the marks: the issue's own page has each of its cells."""
    verdicts = {cell.build_id: cell.verdict for cell in issue.cells}
    marks = "".join(_mark(build.id, verdicts.get(build.id)) for build in builds).replace(
        "\0", escape(issue.path)
    )
    return Markup(f'<div class="strip">{marks}</div>')


@functools.lru_cache(maxsize=1024)
def _mark(build_id: str, verdict: Verdict | None) -> str:
    if verdict is None:
        return '<span class="none"></span>'
    return str(_MARK.format(build=build_id, verdict=verdict, words=f"{build_id}: {verdict.label}"))
