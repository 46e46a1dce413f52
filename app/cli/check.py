"""`crashgrid check`: the same reading, sandbox and judging as the service, with no server or database."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from app.cli.inputs import Inputs
from app.cli.local_runs import LocalIssue, LocalRunner
from app.cli.report_table import print_reports
from app.failures.clusters import partition
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.edits import edited, read_variables, typed_failure
from app.reports.formats.merge import merge_all
from app.reports.report import Report
from app.reports.script import Script
from app.settings import Settings
from app.verdicts.assess import Assessment
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.reasons import Verdict
from app.verdicts.report_json import report_json


@dataclass(frozen=True)
class Overrides:
    """From the command line, over what each report gives."""

    env: list[str]
    args: list[str]
    expected: str | None

    def applied_to(self, report: Report) -> Report:
        shown = [report.failure] if report.failure else []
        env, expected = (
            read_variables(self.env),
            typed_failure(self.expected or "", library_of(report), shown),
        )
        if not (env or self.args or expected) or not (candidate := report.likeliest):
            return report
        script = Script(candidate.script.code, candidate.script.env | env, self.args or candidate.script.args)
        return edited(report, script, candidate.origin, expected)


def check(
    settings: Settings, files: list[Path], build_ids: list[str], as_json: bool, overrides: Overrides
) -> bool:
    """False if a file could not be read, or if every run ended as an error."""
    inputs, cases = Inputs(files), LocalRunner(settings, build_ids)
    for issue in merge_all(inputs):
        if (report := reader.read(issue)).fault:
            inputs.complain(f"{issue.sources[0]}: it cannot be read: {report.fault}")
        cases.add(issue, overrides.applied_to(report))
    if cases or inputs.all_good:
        cases.run()
        assessments = [case.assess() for case in cases]
        judged = zip(cases, assessments, _clusters(cases, assessments), strict=True)
        reports = [report_json(case.issue, case.report, found, cluster) for case, found, cluster in judged]
        if as_json:
            print(json.dumps({"reports": reports}, indent=2))
        else:
            print_reports(reports)
        tried = [cell for assessment in assessments for cell in assessment.cells if cell.asked]
        if tried and all(cell.verdict is Verdict.ERROR for cell in tried):
            inputs.complain("every run ended as an error, so nothing was answered")
    return inputs.all_good


def _clusters(cases: list[LocalIssue], assessments: list[Assessment]) -> list[str | None]:
    evidence = {index: cluster_evidence(case.report, assessments[index]) for index, case in enumerate(cases)}
    ids: list[str | None] = [None] * len(cases)
    taken: set[str] = set()
    for members in sorted(partition(evidence), key=min):
        if keys := [key for index in members for key in evidence[index].keys]:
            name = hashlib.sha256(min(keys).encode()).hexdigest()[:12]
            while name in taken:  # one signature, two bugs
                name = hashlib.sha256(name.encode()).hexdigest()[:12]
            taken.add(name)
            for index in members:
                ids[index] = name
    return ids
