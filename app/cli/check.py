"""Implements `crashgrid check`, which reads, runs and judges as the service does, but needs no server."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from app.cli.inputs import InputFiles
from app.cli.local_runner import LocalIssue, LocalRunner
from app.cli.report_table import print_explanation, print_reports
from app.failures.clusters import group_issues
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.edits import apply_edit, parse_typed_failure, read_variables
from app.reports.formats.merge import merge_all
from app.reports.report import Report
from app.reports.script import Script
from app.settings import Settings
from app.verdicts.assess import Assessment
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.explanation import explain
from app.verdicts.reasons import Verdict
from app.verdicts.report_json import report_json


class Overrides(NamedTuple):
    """These values come from the command line, and replace the values in each report."""

    env: list[str]
    args: list[str]
    expected: str | None

    def apply_to(self, report: Report) -> Report:
        env = read_variables(self.env)
        expected = parse_typed_failure(self.expected or "", library_of(report), report.failures)
        if not (env or self.args or expected) or not report.candidates:
            return report
        candidate = report.candidates[0]
        script = Script(candidate.script.code, candidate.script.env | env, self.args or candidate.script.args)
        return apply_edit(report, script, candidate.origin, expected)


def check(
    settings: Settings,
    files: list[Path],
    build_ids: list[str],
    as_json: bool,
    overrides: Overrides,
    explains: bool,
) -> bool:
    """Return False if a file could not be read, or if every run ended as an error."""
    inputs = InputFiles(files)
    runner = LocalRunner(settings, build_ids)
    for issue in merge_all(inputs):
        if (report := reader.read(issue)).fault:
            inputs.print_error(f"{issue.sources[0]}: it cannot be read: {report.fault}")
        runner.add(issue, overrides.apply_to(report))
    if not runner and inputs.has_errors:
        return False
    runner.run()
    assessments = [local.assess() for local in runner]
    cluster_ids = _cluster_ids(runner, assessments)
    reports = [
        report_json(local.issue, local.report, assessments[index], cluster_ids.get(index))
        for index, local in enumerate(runner)
    ]
    if explains:
        for report_data, local, assessment in zip(reports, runner, assessments, strict=True):
            print_explanation(report_data, explain(local.report, assessment))
    if as_json:
        print(json.dumps({"reports": reports}, indent=2))
    else:
        print_reports(reports)
    verdicts = {
        cell.verdict for assessment in assessments for cell in assessment.cells if cell.requested_runs
    }
    if verdicts == {Verdict.ERROR}:
        inputs.print_error("every run ended as an error, so there is no result")
    return not inputs.has_errors


def _cluster_ids(issues: list[LocalIssue], assessments: list[Assessment]) -> dict[int, str]:
    """Map the index of each issue that is in a cluster to the id of that cluster."""
    evidence = {i: cluster_evidence(local.report, assessments[i]) for i, local in enumerate(issues)}
    ids: dict[int, str] = {}
    used_ids: set[str] = set()
    for members in sorted(group_issues(evidence), key=min):
        if keys := [key for index in members for key in evidence[index].keys]:
            cluster_id = hashlib.sha256(min(keys).encode()).hexdigest()[:12]
            while cluster_id in used_ids:  # two different bugs can have the same signature
                cluster_id = hashlib.sha256(cluster_id.encode()).hexdigest()[:12]
            used_ids.add(cluster_id)
            ids |= dict.fromkeys(members, cluster_id)
    return ids
