"""Writes and reads an exported report: GitHub's JSON of an issue, with what maintainers made of it."""

import base64
import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import Base64Bytes, BaseModel, ValidationError

from app.errors import InputError
from app.libraries.registry import library_of
from app.reports.edits import Edit, apply_edit, apply_kind, read_variables
from app.reports.files import MAX_BYTES, check_file_name, check_file_sizes, digest_of
from app.reports.formats.json_stream import MAX_ITEM_CHARACTERS
from app.reports.issue import Issue
from app.reports.kind import ReportKind
from app.reports.origin import Origin, OriginKind
from app.reports.packages import supplied_modules, with_packages
from app.reports.report import Report
from app.reports.script import Script

SUFFIX = ".crashgrid.json"
MAX_EXPORTED_CHARACTERS = MAX_ITEM_CHARACTERS + 2 * MAX_BYTES  # Base64 makes the attached files longer.


class _Script(BaseModel, extra="forbid"):
    code: str
    env: dict[str, str] = {}
    args: list[str] = []
    files: dict[str, Base64Bytes] = {}
    expected: str | None = None
    wrong: str | None = None
    right: str | None = None


class _Additions(BaseModel, extra="forbid"):
    library: str
    is_script: bool = False
    kind: ReportKind | None = None
    script: _Script | None = None
    dismissed: tuple[str, ...] = ()
    approved: tuple[str, ...] | None = None


class _File(BaseModel):
    crashgrid: _Additions


@dataclass(frozen=True)
class Additions:
    """What an exported report has beside its issue."""

    library: str | None = None
    is_script: bool = False
    kind: ReportKind | None = None  # a maintainer's correction
    edit: Edit | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    dismissed: tuple[str, ...] = ()  # the keys of claims
    # If it is set, only the edit and the scripts with these hashes run.
    approved: tuple[str, ...] | None = None

    def apply_to_issue(self, issue: Issue) -> Issue:
        return replace(issue, library=self.library, is_script=self.is_script) if self.library else issue

    def apply_to_report(self, report: Report, added_packages: tuple[str, ...]) -> Report:
        if report.fault and self.library:
            report = replace(report, library=self.library)
        if self.edit:
            library = library_of(report)
            script = with_packages(self.edit.script, library, supplied_modules(library, added_packages))
            report = apply_edit(report, replace(self.edit, script=script), Origin(OriginKind.EDIT))
        if self.approved is not None:
            report = report.with_approved(self.approved)
        report = report.with_dismissed(self.dismissed)
        return apply_kind(report, self.kind) if self.kind else report


def write_exported(issue: Issue, additions: Additions) -> str:
    added = {name: getattr(additions, name, None) for name in _Additions.model_fields}
    if edit := additions.edit:
        files = {name: base64.b64encode(data).decode() for name, data in additions.files.items()}
        script = {"code": edit.script.code, "env": edit.script.env, "args": edit.script.args, "files": files}
        added["script"] = script | {"expected": edit.expected, "wrong": edit.wrong, "right": edit.right}
    comments = [comment for comment in issue.comments if comment.is_part_of_report]
    item = {
        "html_url": f"https://github.com/{issue.repository}/issues/{issue.number}",
        "title": issue.title,
        "user": {"login": issue.author},
        "state": issue.state,
        "created_at": issue.created_at and issue.created_at.isoformat(),
        "labels": issue.labels,
        "body": issue.body,
        "comments": [{"user": {"login": comment.author}, "body": comment.body} for comment in comments],
        "crashgrid": added,
    }
    return json.dumps(item, indent=2, ensure_ascii=False) + "\n"


def read_additions(path: Path) -> Additions:
    """Call this only for a file whose issue could be read. A file that was not exported has no additions."""
    if not path.name.endswith(SUFFIX):
        return Additions()
    try:
        found = _File.model_validate_json(path.read_text("utf-8-sig")).crashgrid
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"`{'.'.join(map(str, first['loc']))}`: {first['msg'].lower()}") from None
    additions = replace(Additions(**found.model_dump(exclude={"script"})), library=found.library.lower())
    given = found.script
    if not given:
        return additions
    check_file_sizes([len(data) for data in given.files.values()])
    digests = {check_file_name(name): digest_of(data) for name, data in given.files.items()}
    env = read_variables([f"{name}={value}" for name, value in given.env.items()])
    edit = Edit(Script(given.code, env, given.args, digests), given.expected, given.wrong, given.right)
    return replace(additions, edit=edit, files=given.files)
