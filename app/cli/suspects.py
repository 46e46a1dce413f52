"""`crashgrid suspects`: runs a report's matrix, and ranks the commits within each of its edges."""

import json
from dataclasses import asdict
from pathlib import Path

from app.cli.local_runs import read_one, run_matrix, upstream_number
from app.errors import InputError
from app.libraries.registry import library_of
from app.settings import Settings, clone_setting, variable_name
from app.suspects.clone import Clone
from app.suspects.query import CommitQuery, commit_queries
from app.suspects.ranking import Suspects, find_suspects
from app.suspects.release_ranges import Direction
from app.text import printable, quantity
from app.verdicts.findings import summarize


def print_suspects(settings: Settings, file: Path, build_ids: list[str], as_json: bool) -> None:
    issue, report = read_one(file)
    library = library_of(report)
    if not (clone := settings.clone_of(library)):
        variable = variable_name(clone_setting(library))
        raise InputError(f"run `git clone --bare {library.url}.git`, and set {variable} to its folder")
    Clone(clone, library)  # this checks the path before any time is spent on the matrix
    assessment = run_matrix(settings, issue, report, build_ids)
    edges = [
        (query, find_suspects(clone, query))
        for query in commit_queries(report, assessment, upstream_number(issue, report))
    ]
    conclusion = assessment.conclusion
    if as_json:
        answer = {
            "conclusion": {"status": conclusion.status, "summary": summarize(conclusion)},
            "edges": [{"lead": asdict(query), **asdict(found)} for query, found in edges],
        }
        print(json.dumps(answer, indent=2))
        return
    print(printable(summarize(conclusion)))
    for query, found in edges:
        print("", *map(printable, _lines(query, found)), sep="\n")
    if not edges:
        print("No release fails where its neighbour passes, so there are no commits to rank.")


def _lines(query: CommitQuery, found: Suspects) -> list[str]:
    before, after = ("Fails", "passes") if query.direction is Direction.FIX else ("Passes", "fails")
    among = f"for the {query.direction} among {quantity(found.commits, 'commit')}"
    lines = [f"{before} on {query.older} and {after} on {query.newer}."]
    lines[0] += f" Suspects {among}:" if found.suspects else f" No suspect {among}. {found.why_none}"
    for place, suspect in enumerate(found.suspects, 1):
        lines.append(f"{place}. {suspect.sha[:10]} {suspect.subject}")
        lines += [f"   {line}" for line in (*suspect.reasons, suspect.url)]
    return lines
