"""The editor's form: a script with its files and its expectation, as a maintainer types them."""

import contextlib
import shlex
from collections.abc import Sequence
from functools import cached_property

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
from app.web.uploads import encode_upload, read_upload


class EditorForm(BaseModel):
    code: str = ""
    env: str = ""
    args: str = ""
    expected: str = ""
    wrong: str = ""
    right: str = ""
    attached: list[str] = []  # each stored file as DIGEST/NAME
    uploads: list[UploadFile | str] = []  # A text is a file that a refused form has kept.
    builds: list[str] = []
    is_experiment: bool = False
    base: int = 0  # the id of the revision that the edit started from

    @classmethod
    def from_edit(cls, edit: Edit) -> "EditorForm":
        script = edit.script
        return cls(
            code=script.code,
            env="\n".join(f"{name}={shlex.quote(value)}" for name, value in script.env.items()),
            args=shlex.join(script.args),
            expected=edit.expected or "",
            wrong=edit.wrong or "",
            right=edit.right or "",
            attached=[f"{digest}/{name}" for name, digest in script.files.items()],
        )

    @property
    def files(self) -> dict[str, str]:
        return {name: digest for digest, _, name in (each.partition("/") for each in self.attached)}

    @cached_property
    def new_files(self) -> dict[str, bytes]:
        return {name: data for name, data in map(read_upload, self.uploads) if name}

    def parse(
        self, session: Session, library: Library, packages: Sequence[str], shown: Sequence[Failure]
    ) -> Edit:
        """This also stores the new files, so a refusal must roll the transaction back."""
        sizes = {check_file_name(name): len(data) for name, data in self.new_files.items()}
        for name, digest in self.files.items():
            size = session.scalar(select(func.length(FileRow.data)).where(FileRow.digest == digest))
            if size is None:
                raise InputError(f"the file {check_file_name(name)} is no longer stored, so attach it again")
            sizes.setdefault(check_file_name(name), size)
            check_file_sizes(sizes.values())
        check_file_sizes(sizes.values())
        files = self.files | {name: ensure_file(session, data) for name, data in self.new_files.items()}
        script = parse_typed_script(self.code, self.env, self.args, library, files, packages)
        return parse_edit(script, self.expected, self.wrong, self.right, library, shown)

    def files_to_keep(self) -> dict[str, str]:
        """Return the field's value for each new file that a refused form can keep."""
        kept: dict[str, str] = {}
        sizes: list[int] = []
        for name, data in self.new_files.items():
            with contextlib.suppress(InputError):  # The form's message names the first such file.
                check_file_sizes([*sizes, len(data)])
                kept[check_file_name(name)] = encode_upload(name, data)
                sizes.append(len(data))
        return kept


def as_text(edit: Edit) -> str:
    """Return all of an edit as one text, so that a diff shows a change to any part."""
    form = EditorForm.from_edit(edit)
    parts = {
        "environment": form.env,
        "arguments": form.args,
        "file": "\n".join(f"{name} ({digest[:8]})" for name, digest in edit.script.files.items()),
        "expected": form.expected,
        "wrong result": form.wrong,
        "right result": form.right,
    }
    notes = [f"# {name}: {line}" for name, text in parts.items() for line in text.splitlines()]
    return "\n".join([*notes, form.code])
