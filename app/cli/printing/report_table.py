"""Prints the reports of `crashgrid check` as tables for a terminal."""

import difflib
import sys
from collections import defaultdict
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from app.text import printable, quantity
from app.verdicts.conclusions.findings import Status
from app.verdicts.explanation import Explanation

MAX_FRAMES = 12  # the JSON has all of them
_COLORS = {
    "red": ("reproduced", "still_broken"),
    "green": ("passed", "fixed", "gone"),
    "cyan": ("likely_fixed",),
    "default": ("undecided", "shown"),
    "yellow": ("open", "other_failure", "changed", "timed_out"),
    "magenta": ("error",),
}


def print_reports(reports: list[dict[str, Any]]) -> None:
    console = Console(highlight=False)
    by_cluster = defaultdict(list)
    for report in reports:
        by_cluster[report["cluster"]].append(report)
    for report in reports:
        conclusion = report["conclusion"]
        summary = Text(f": {printable(conclusion['summary'])}", style="default")
        console.print(Text(_heading(report), style="bold"))
        console.print(_colored(conclusion["status"]) + summary)
        console.print(_facts_table(report, by_cluster[report["cluster"]] if report["cluster"] else []))
        if len(report["claims"]) > 1:
            console.print(_claims_table(report["claims"]))
        if report["matrix"]:
            console.print(_matrix_table(report["matrix"]))
        if stack := report["native_stack"]:
            _print_native_stack(console, stack)
        for build, cell in report["matrix"].items():
            if cell.get("log"):
                console.print(Text(f"\nThe log on {build}", style="dim"))
                console.out(*map(printable, cell["log"].expandtabs().splitlines()), sep="\n")
        if draft := report.get("draft"):
            _print_draft(console, draft)
        console.print()


def _facts_table(report: dict[str, Any], same_cluster: list[dict[str, Any]]) -> Table:
    # Code with no other clue is only taken for a crash until it has run.
    is_kind_disproved = report["kind"].is_defect and report["conclusion"]["status"] == Status.NOT_A_CRASH
    script = report["script"]
    facts = {
        "kind": None if is_kind_disproved else report["kind"].label,
        "failure": report["signature"],
        "stage": report["stage"],
        "reported on": report["reported_version"],
        "script": script and "; ".join([f"from {script['origin']}", *script["repairs"]]),
        "adapted": script and "; ".join(script["adaptations"]),
        "packages": script and ", ".join(script["packages"]),
        "labels": ", ".join(label["name"] for label in report["labels_suggested"]),
        "same crash": "; ".join(_heading(other) for other in same_cluster[:6] if other is not report),
    }
    grid = Table.grid(Column(style="dim"), Column(overflow="fold"), padding=(0, 2))
    for label, value in facts.items():
        if value:
            grid.add_row(label, Text(printable(value)))
    return grid


def _print_native_stack(console: Console, stack: dict[str, Any]) -> None:
    console.print(Text(f"\nThe native stack of {stack['signal']} on {stack['build']}", style="dim"))
    shown = stack["frames"][:MAX_FRAMES]
    lines = [f"{number:3}  {frame or '(no name)'}" for number, frame in enumerate(shown)]
    if left_out := len(stack["frames"]) - len(shown):
        lines.append(f"     and {quantity(left_out, 'outer frame')}, which --json shows")
    console.out(*map(printable, filter(None, [*lines, stack["note"]])), sep="\n")


def _print_draft(console: Console, draft: dict[str, Any]) -> None:
    console.print(Text(f"\nThe draft of {draft['model']}, for {draft['tokens']:,} tokens", style="dim"))
    if not (proposal := draft["proposal"]):
        return console.print(Text(printable(draft["result"])))
    console.print(Text(f"It {proposal['summary']}\n{printable(proposal['note'])}"))
    console.print(_matrix_table(proposal["matrix"]))
    script, control = (_lines_of(proposal[name]) for name in ("script", "control"))
    expectation = [f"# {name}: {proposal[name]}" for name in ("expected", "wrong", "right") if proposal[name]]
    changes = list(difflib.unified_diff(script, control, "the script", "its control", n=0, lineterm=""))
    return console.out(*map(printable, ["", *expectation, *script, "", *changes]), sep="\n")


def _lines_of(script: dict[str, Any]) -> list[str]:
    start = [f"# {name}: {script[name]}" for name in ("env", "args") if script[name]]
    return [*start, *script["code"].expandtabs().splitlines()]


def print_explanation(report: dict[str, Any], explanation: Explanation) -> None:
    lines = [_heading(report), f"  It is read as a {report['kind'].label}."]
    lines += [f"    {clue}" for clue in explanation.clues]
    for block in explanation.blocks:
        lines += [f"  In {block.place}: {block.first_line}", f"    {block.fate}"]
    if not explanation.blocks:
        lines.append("  It has no code.")
    print(*map(printable, lines), "", sep="\n", file=sys.stderr)


def _claims_table(claims: list[dict[str, Any]]) -> Table:
    table = Table(Column("state", no_wrap=True), "claim", box=None, header_style="dim", padding=(0, 2, 0, 0))
    for claim in claims:
        table.add_row(_colored(claim["state"]), Text(printable(claim["text"]), overflow="fold"))
    return table


def _matrix_table(cells: dict[str, Any]) -> Table:
    table = Table("build", "verdict", "runs", "reason", box=None, header_style="dim", padding=(0, 2, 0, 0))
    for column in table.columns[:3]:
        column.no_wrap = True
    for build, cell in cells.items():
        runs = f"{cell['reproductions']} of {cell['runs']}" if cell["reproductions"] else cell["runs"] or ""
        lines = [cell["reason"]]
        if difference := cell.get("difference"):
            lines += [f"{side}: {'; '.join(difference[side].splitlines())}" for side in ("compiled", "eager")]
        reason = Text("\n".join(map(printable, lines)), overflow="fold")
        table.add_row(build, _colored(cell["verdict"]), str(runs), reason)
    return table


def _heading(report: dict[str, Any]) -> str:
    number = f"#{report['number']} " if report["number"] else ""
    return printable(f"{number}{report['title'] or report['sources'][0]}")


def _colored(value: str) -> Text:
    style = next((color for color, values in _COLORS.items() if value in values), "dim")
    return Text(value.replace("_", " "), style=style)
