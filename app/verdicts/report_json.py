"""Builds the JSON object that `check --json` and the API return for one report."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from app.failures.signature import signature_of
from app.reports.issue import Issue
from app.reports.origin import describe_origin
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.bisection import Turn
from app.verdicts.cells.cell import Cell, describe_cell
from app.verdicts.cluster_evidence import representative_failure
from app.verdicts.conclusions.findings import summarize
from app.verdicts.labels import suggest_labels


def report_json(
    issue: Issue,
    report: Report,
    assessment: Assessment,
    cluster: str | None,
    logs: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """`logs` has the log of the run that decided each cell, if they were asked for."""
    candidate, failure = assessment.candidate, assessment.failure
    best, stack = representative_failure(assessment), assessment.native_stack
    requirements = (*candidate.avoided, *candidate.requirements) if candidate else report.requirements
    return {
        "sources": list(issue.sources),
        "number": issue.number,
        "title": issue.title,
        "library": report.library,
        "kind": report.kind,
        "reported_version": report.version,
        "claims": [{"text": each.claim.text, "state": each.state} for each in assessment.listed_claims],
        "script": candidate
        and {
            "code": candidate.script.code,
            "env": candidate.script.env,
            "args": candidate.script.args,
            "repairs": list(candidate.repairs),
            "adaptations": [adaptation.text for adaptation in candidate.adaptations],
            "packages": list(assessment.packages),
            "files": list(candidate.script.files),
            "origin": describe_origin(candidate.origin),
        },
        "needs": [requirement.need for requirement in requirements],
        "failure": failure and {"kind": failure.kind, "message": failure.message, "signal": failure.signal},
        "signature": best and signature_of(best).text,
        "stage": assessment.stage,
        "labels_suggested": [label._asdict() for label in suggest_labels(report, assessment)],
        "native_stack": stack
        and {
            "build": stack.build.id,
            "signal": stack.signal,
            "frames": [frame or None for frame in stack.frames],
            "note": stack.note,
        },
        "cluster": cluster,
        "matrix": matrix_json(assessment.cells, logs),
        "conclusion": {
            "status": assessment.conclusion.status,
            "summary": summarize(assessment.conclusion),
            "introduced": _turn_json(assessment.introduced),
            "resolved": _turn_json(assessment.resolved),
        },
    }


def text_json(issue: Issue, report: Report) -> dict[str, Any]:
    comments = [{"author": c.author, "body": c.body} for c in issue.comments if c.is_part_of_report]
    code = [*(candidate.script.code for candidate in report.candidates), report.draft]
    return {
        "posts": [{"author": issue.author, "body": issue.body or ""}, *comments],
        "code": list(dict.fromkeys(filter(None, code))),
    }


def _turn_json(turn: Turn | None) -> dict[str, Any] | None:
    if not turn:
        return None
    commit = turn.commit
    return {
        "after": turn.after.build.id,
        "by": turn.by.build.id,
        "commit": commit and commit.sha,
        "subject": commit and commit.subject,
        "pull_request": commit and commit.pull_request,
    }


def matrix_json(cells: list[Cell], logs: Mapping[str, str] | None = None) -> dict[str, Any]:
    return {
        cell.build.id: {
            "verdict": cell.verdict,
            "reason": describe_cell(cell),
            "runs": cell.runs,
            "reproductions": cell.reproductions,
            **({"difference": asdict(cell.judgement.difference)} if cell.judgement.difference else {}),
            **({} if logs is None else {"log": logs.get(cell.build.id, "")}),
        }
        for cell in cells
    }
