"""Implements `crashgrid check`, which reads, runs and judges as the service does, but needs no server."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from app.agent.installed import require_model
from app.cli.chosen_library import update_releases
from app.cli.inputs import InputFiles
from app.cli.local_queue import LocalIssue
from app.cli.local_runner import LocalRunner, logs_by_build
from app.cli.printing.comments import print_comment
from app.cli.printing.report_table import print_explanation, print_reports
from app.errors import InputError
from app.failures.clusters import group_issues
from app.libraries.registry import library_of
from app.reader_process import reader
from app.reports.edits import apply_edit, parse_edit, read_variables
from app.reports.files import digest_of
from app.reports.formats.merge import merge_all
from app.reports.packages import supplied_modules, with_packages
from app.reports.report import Report
from app.reports.script import Script
from app.settings import Settings
from app.verdicts.assess import Assessment
from app.verdicts.cells.reasons import Verdict
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.explanation import explain
from app.verdicts.report_json import report_json


class Overrides(NamedTuple):
    """These values come from the command line, and replace the values in each report."""

    env: list[str]
    args: list[str]
    expected: str
    wrong: str
    right: str
    files: dict[str, bytes]

    def apply_to(self, report: Report, settings: Settings) -> Report:
        library, env = library_of(report), read_variables(self.env)
        candidate = next(iter(report.candidates), None)
        script = candidate.script if candidate else Script("")
        files = {name: digest_of(data) for name, data in self.files.items()}
        script = replace(script, env=script.env | env, args=self.args or script.args, files=files)
        script = with_packages(script, library, supplied_modules(library, tuple(settings.packages)))
        edit = parse_edit(script, self.expected, self.wrong, self.right, library, report.failures)
        return apply_edit(report, edit, candidate.origin) if candidate and any(self) else report


@dataclass(frozen=True)
class Output:
    as_json: bool
    explains: bool
    has_logs: bool
    as_markdown: bool

    def __post_init__(self) -> None:
        if self.as_markdown and (self.as_json or self.has_logs):
            raise InputError(f"--markdown cannot be used with {'--json' if self.as_json else '--logs'}")


def check(
    settings: Settings,
    files: list[Path],
    build_ids: list[str],
    library: str | None,
    overrides: Overrides,
    output: Output,
    bisect: bool,
    draft: bool,
) -> bool:
    """Return False if a file could not be read, or if every run ended as an error."""
    if draft and (output.as_markdown or overrides.files):
        raise InputError("--draft cannot be used with --markdown or --attach")
    if draft:
        require_model(settings)
        from app.cli.local_drafts import LocalDrafts

        drafts = LocalDrafts(settings)
    inputs = InputFiles(files)
    issues = merge_all(inputs)
    reports = [reader.read(replace(issue, library=library), settings.packages) for issue in issues]
    update_releases(settings, {report.library for report in reports})
    runner = LocalRunner(settings, build_ids)
    for issue, report in zip(issues, reports, strict=True):
        if report.fault:
            inputs.print_error(f"{issue.sources[0]}: it cannot be read: {report.fault}")
        runner.add(issue, overrides.apply_to(report, settings), overrides.files).narrow = bisect
    if not runner and inputs.errors:
        return False
    runner.run(keeps_logs=output.has_logs)

    assessments = [local.assess() for local in runner]
    cluster_ids = _cluster_ids(runner, assessments)
    results = []
    for local, assessment, cluster_id in zip(runner, assessments, cluster_ids, strict=True):
        logs = logs_by_build(assessment) if output.has_logs else None
        result = report_json(local.issue, local.report, assessment, cluster_id, logs)
        if draft:
            result["draft"] = drafts.draft(local) if assessment.has_open_claim else None
        if output.explains:
            print_explanation(result, explain(local.report, assessment))
        if output.as_markdown:
            print_comment(settings, local, assessment, has_heading=len(runner) > 1)
        results.append(result)
    if output.as_json:
        print(json.dumps({"reports": results}, indent=2))
    elif not output.as_markdown:
        print_reports(results)
    verdicts = {cell.verdict for each in assessments for cell in each.cells if cell.requested_runs}
    if verdicts == {Verdict.ERROR}:
        inputs.print_error("every run ended as an error, so there is no result")
    return not inputs.errors


def _cluster_ids(issues: list[LocalIssue], assessments: list[Assessment]) -> list[str | None]:
    """Return the id of each issue's cluster, or None if it is in no cluster."""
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
    return [ids.get(index) for index in evidence]
