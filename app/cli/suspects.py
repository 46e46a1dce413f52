"""`crashgrid suspects`: runs a report's matrix, and ranks the commits within each of its edges."""

import json
from dataclasses import asdict
from pathlib import Path

from app.cli.files import printable
from app.cli.one_report import mxnet_number, read_one, run_matrix
from app.errors import InputError
from app.mxnet.sources import CLONE_URL
from app.settings import Settings
from app.suspects.clone import Clone
from app.suspects.find import Suspects, find_suspects
from app.suspects.leads import Lead, leads
from app.suspects.turns import Direction
from app.verdicts.phrases import count


def print_suspects(settings: Settings, file: Path, build_ids: list[str], as_json: bool) -> None:
    if not (clone := settings.mxnet_clone):
        raise InputError(f"run `git clone --bare {CLONE_URL}`, and set CRASHGRID_MXNET_CLONE to its folder")
    Clone(clone)  # a wrong path should not cost a whole matrix
    issue, report = read_one(file)
    assessment = run_matrix(settings, issue, report, build_ids)
    edges = [(lead, find_suspects(clone, lead)) for lead in leads(report, assessment, mxnet_number(issue))]
    conclusion = assessment.conclusion
    if as_json:
        answer = {
            "conclusion": {"status": conclusion.status, "summary": conclusion.summary},
            "edges": [{"lead": asdict(lead), **asdict(found)} for lead, found in edges],
        }
        print(json.dumps(answer, indent=2))
        return
    print(printable(conclusion.summary))
    for lead, found in edges:
        print("", *map(printable, _lines(lead, found)), sep="\n")
    if not edges:
        print("No release fails where its neighbour passes, so there are no commits to rank.")


def _lines(lead: Lead, found: Suspects) -> list[str]:
    before, after = ("Fails", "passes") if lead.direction is Direction.FIX else ("Passes", "fails")
    among = f"for the {lead.direction} among {count(found.commits, 'commit')}"
    lines = [f"{before} on {lead.older} and {after} on {lead.newer}."]
    lines[0] += f" Suspects {among}:" if found.suspects else f" No suspect {among}. {found.why_none}"
    for place, suspect in enumerate(found.suspects, 1):
        lines.append(f"{place}. {suspect.sha[:10]} {suspect.subject}")
        lines += [f"   {line}" for line in (*suspect.reasons, suspect.url)]
    return lines
