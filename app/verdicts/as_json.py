"""The REPORT that `check --json` and the API give."""

from collections.abc import Sequence
from typing import Any

from app.failures.signature import sign
from app.reports.report import Report
from app.verdicts.assess import Assessment
from app.verdicts.evidence import best_failure


def report_json(
    report: Report,
    assessment: Assessment,
    *,
    sources: Sequence[str],
    number: int | None,
    title: str,
    cluster: str | None,
) -> dict[str, Any]:
    candidate, failure, best = assessment.candidate, report.failure, best_failure(report, assessment)
    requirements = candidate.requirements if candidate else report.requirements
    return {
        "sources": list(sources),
        "number": number,
        "title": title,
        "reported_version": report.version,
        "script": candidate
        and {
            "code": candidate.script.code,
            "env": candidate.script.env,
            "args": candidate.script.args,
            "repairs": list(candidate.repairs),
            "origin": candidate.origin,
        },
        "needs": [requirement.need for requirement in requirements],
        "failure": failure and {"kind": failure.kind, "message": failure.message, "signal": failure.signal},
        "signature": best and sign(best).text,
        "cluster": cluster,
        "matrix": {
            cell.build.id: {
                "verdict": cell.verdict,
                "reason": cell.reason,
                "runs": cell.runs,
                "reproductions": cell.reproductions,
            }
            for cell in assessment.cells
        },
        "conclusion": {"status": assessment.conclusion.status, "summary": assessment.conclusion.summary},
    }
