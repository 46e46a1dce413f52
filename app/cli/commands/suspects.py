"""Implements `crashgrid suspects`, which runs a report and ranks the commits at each edge of its matrix."""

import json
from dataclasses import asdict
from pathlib import Path

from app.cli.catalogue import stored_catalogue
from app.cli.local_runner import read_single_report, run_matrix, upstream_number
from app.errors import InputError
from app.libraries.registry import BUILT_IN, library_of
from app.settings import Settings, clone_setting_name, env_variable_name
from app.suspects.clone import Clone
from app.suspects.query import CommitQuery, commit_queries
from app.suspects.ranking import Suspects, find_suspects
from app.suspects.release_ranges import Direction
from app.text import printable, quantity
from app.verdicts.conclusions.findings import summarize


def print_suspects(settings: Settings, file: Path, build_ids: list[str], as_json: bool) -> None:
    stored_catalogue(settings)  # This makes the added libraries known, with their clones.
    issue, report = read_single_report(settings, file)
    library = library_of(report)
    if library.name not in BUILT_IN and not library.clone:
        raise InputError(
            f"give {library.name} a clone: `crashgrid libraries add {library.name} --clone PATH`"
        )
    if not (clone := settings.clone_of(library)):
        variable = env_variable_name(clone_setting_name(library))
        raise InputError(f"run `git clone --bare {library.url}.git`, and set {variable} to its folder")
    Clone(clone, library)  # this checks the path before any time is spent on the matrix
    assessment = run_matrix(settings, issue, report, build_ids)
    queries = commit_queries(report, assessment, upstream_number(issue, report))
    edges = [(query, find_suspects(clone, query)) for query in queries]
    conclusion = assessment.conclusion
    if as_json:
        answer = {
            "conclusion": {"status": conclusion.status, "summary": summarize(conclusion)},
            "edges": [{"lead": asdict(query), **asdict(ranking)} for query, ranking in edges],
        }
        print(json.dumps(answer, indent=2))
        return
    print(printable(summarize(conclusion)))
    for query, ranking in edges:
        print("", *map(printable, _describe_edge(query, ranking)), sep="\n")
    if not edges:
        print("No release fails where its neighbour passes, so there are no commits to rank.")


def _describe_edge(query: CommitQuery, ranking: Suspects) -> list[str]:
    before, after = ("Fails", "passes") if query.direction is Direction.FIX else ("Passes", "fails")
    among = f"for the {query.direction} among {quantity(ranking.commits, 'commit')}"
    result = f"Suspects {among}:" if ranking.suspects else f"No suspect {among}. {ranking.why_none}"
    lines = [f"{before} on {query.older} and {after} on {query.newer}. {result}"]
    for rank, suspect in enumerate(ranking.suspects, 1):
        lines.append(f"{rank}. {suspect.sha[:10]} {suspect.subject}")
        lines += [f"   {line}" for line in (*suspect.reasons, suspect.url)]
    return lines
