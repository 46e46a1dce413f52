"""Reports as a person reads them in a terminal."""

from collections import Counter
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from app.text import printable

_STYLES = {
    "reproduced": "red",
    "still_broken": "red",
    "passed": "green",
    "fixed": "green",
    "other_failure": "yellow",
    "changed": "yellow",
    "timed_out": "yellow",
    "error": "magenta",
}


def print_reports(reports: list[dict[str, Any]]) -> None:
    console = Console(highlight=False)
    sizes = Counter(report["cluster"] for report in reports)
    for report in reports:
        conclusion, script = report["conclusion"], report["script"]
        console.print(Text(_name(report), style="bold"))
        console.print(
            _word(conclusion["status"]) + Text(f": {printable(conclusion['summary'])}", style="default")
        )
        facts = Table.grid(padding=(0, 2))
        facts.add_column(style="dim")
        facts.add_column(overflow="fold")
        twins = (
            [other for other in reports if other["cluster"] == report["cluster"]]
            if report["cluster"] and sizes[report["cluster"]] > 1
            else []
        )
        for label, value in {
            "failure": report["signature"],
            "reported on": report["reported_version"],
            "script": script and "; ".join([f"from {script['origin']}", *script["repairs"]]),
            "same crash": "; ".join(_name(other) for other in twins[:6] if other is not report),
        }.items():
            if value:
                facts.add_row(label, Text(printable(value)))
        console.print(facts)
        if report["matrix"]:
            console.print(_matrix(report["matrix"]))
        console.print()


def _matrix(cells: dict[str, Any]) -> Table:
    table = Table("build", "verdict", "runs", "reason", box=None, header_style="dim", padding=(0, 2, 0, 0))
    for column in table.columns[:3]:
        column.no_wrap = True
    for build, cell in cells.items():
        runs = (
            f"{cell['reproductions']} of {cell['runs']}" if cell["reproductions"] else str(cell["runs"] or "")
        )
        table.add_row(build, _word(cell["verdict"]), runs, Text(printable(cell["reason"]), overflow="fold"))
    return table


def _name(report: dict[str, Any]) -> str:
    number = f"#{report['number']} " if report["number"] else ""
    return printable(f"{number}{report['title'] or report['sources'][0]}")


def _word(value: str) -> Text:
    return Text(value.replace("_", " "), style=_STYLES.get(value, "dim"))
