"""The editor's form: a script with its files and its expectation, as a maintainer types them."""

import shlex
from collections.abc import Sequence

from fastapi import UploadFile
from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.errors import InputError
from app.failures.failure import Failure
from app.libraries.library import Library
from app.reports.edits import Edit, parse_edit, parse_typed_script
from app.reports.files import check_file_name, check_file_sizes
from app.store.tables.scripts import FileRow, ensure_file


class Draft(BaseModel):
    code: str = ""
    env: str = ""
    args: str = ""
    expected: str = ""
    wrong: str = ""
    right: str = ""
    attached: list[str] = []  # each stored file as DIGEST/NAME
    uploads: list[UploadFile | str] = []  # A browser sends an empty one if no file is chosen.
    builds: list[str] = []
    is_experiment: bool = False
    base: int = 0  # the id of the revision that the edit started from

    @classmethod
    def from_edit(cls, edit: Edit, base: int = 0) -> "Draft":
        script = edit.script
        return cls(
            code=script.code,
            env="\n".join(f"{name}={shlex.quote(value)}" for name, value in script.env.items()),
            args=shlex.join(script.args),
            expected=edit.expected or "",
            wrong=edit.wrong or "",
            right=edit.right or "",
            attached=[f"{digest}/{name}" for name, digest in script.files.items()],
            base=base,
        )

    @property
    def files(self) -> dict[str, str]:
        return {name: digest for digest, _, name in (each.partition("/") for each in self.attached)}

    def store_uploads(self, session: Session) -> None:
        """Store them before anything else is checked, so that a refused form does not lose them."""
        uploads = [each for each in self.uploads if not isinstance(each, str) and each.filename]
        check_file_sizes([upload.size or 0 for upload in uploads])
        files = self.files | {
            check_file_name(str(each.filename)): ensure_file(session, each.file.read()) for each in uploads
        }
        self.attached = [f"{digest}/{name}" for name, digest in files.items()]

    def parse(
        self, session: Session, library: Library, packages: Sequence[str], shown: Sequence[Failure]
    ) -> Edit:
        sizes = []
        for name, digest in self.files.items():
            size = session.scalar(select(func.length(FileRow.data)).where(FileRow.digest == digest))
            if size is None:
                raise InputError(f"the file {check_file_name(name)} is no longer stored, so attach it again")
            sizes.append(size)
            check_file_name(name)
            check_file_sizes(sizes)
        script = parse_typed_script(self.code, self.env, self.args, library, self.files, packages)
        return parse_edit(script, self.expected, self.wrong, self.right, library, shown)


def as_text(edit: Edit) -> str:
    """Return all of an edit as one text, so that a diff shows a change to any part."""
    draft = Draft.from_edit(edit)
    parts = {
        "environment": draft.env,
        "arguments": draft.args,
        "file": "\n".join(f"{name} ({digest[:8]})" for name, digest in edit.script.files.items()),
        "expected": draft.expected,
        "wrong result": draft.wrong,
        "right result": draft.right,
    }
    notes = [f"# {name}: {line}" for name, text in parts.items() for line in text.splitlines()]
    return "\n".join([*notes, draft.code])
