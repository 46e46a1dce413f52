"""Issues have a library and a kind, and a script's origin is a typed value instead of a sentence."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_KINDS = {
    "a code block": "code_block",
    "unfenced code": "unfenced",
    "a Python session": "session",
    "a command line": "command_line",
    "the traceback": "traceback",
    "a sentence": "sentence",
    "the file": "file",
    "an edit": "edit",
    "an earlier revision": "restored",
    "the minimised script": "minimized",
}
_POST = re.compile(r"the description|comment (\d+)")


def upgrade() -> None:
    op.drop_index("ix_issues_is_placed", "issues")
    # SQLite reads through a long value to reach the columns behind it, so the new one goes before them.
    position: dict[str, Any] = {"insert_before": "body"} if op.get_bind().dialect.name == "sqlite" else {}
    with op.batch_alter_table("issues", recreate="always" if position else "auto") as issues:
        issues.add_column(_library(), **position)
        issues.add_column(
            sa.Column("kind", sa.String(32), nullable=False, server_default="crash"), **position
        )
        issues.add_column(sa.Column("kind_correction", sa.Text()), **position)
        issues.alter_column("is_placed", new_column_name="is_clustered")
    op.create_index("ix_issues_is_clustered", "issues", ["is_clustered"])
    op.create_index("ix_issues_kind", "issues", ["kind"])
    op.add_column("builds", _library())
    op.alter_column("actions", "deed", new_column_name="description")
    op.execute("UPDATE jobs SET kind = 'approve' WHERE kind = 'vet'")
    with op.batch_alter_table("revisions", table_kwargs={"sqlite_autoincrement": True}) as revisions:
        revisions.drop_column("uses_comments")
    _rewrite("revisions", "origin", _origin)
    _rewrite("issues", "report", _report)
    _set_aside()


def _library() -> sa.Column[str]:
    return sa.Column("library", sa.Text(), nullable=False, server_default="mxnet")


def _origin(sentence: str, *places: str) -> dict[str, Any]:
    posts = [int(number or 0) for number in _POST.findall(" ".join([sentence, *places]))]
    return {"kind": _KINDS.get(sentence.partition(" in ")[0], "joined"), "posts": list(dict.fromkeys(posts))}


def _report(text: str) -> Any:
    report = json.loads(text)
    for candidate in report.get("candidates", []):
        candidate["origin"] = _origin(candidate["origin"], *candidate.pop("places", []))
        candidate["doubt"] = "not_offered" if candidate.pop("is_doubtful", False) else None
    complaint = report.pop("complaint", None)
    report["has_prose"], report["may_be_wrong_result"] = bool(complaint), complaint in ("result", "unclear")
    return report


def _set_aside() -> None:
    """An overruling to "not a crash" becomes a correction of the kind. All other kinds are read again later."""
    database = op.get_bind()
    overruled = sa.text("SELECT id, overruling, report FROM issues WHERE overruling IS NOT NULL")
    change = "SET kind = 'none', overruling = NULL, kind_correction = :correction, report = :report"
    for issue_id, stored, report in database.execute(overruled).all():
        overruling = json.loads(stored)
        if overruling.pop("status") == "not_a_crash":
            correction, report = (
                json.dumps(old | {"kind": "none"}) for old in (overruling, json.loads(report))
            )
            values = {"id": issue_id, "correction": correction, "report": report}
            database.execute(sa.text(f"UPDATE issues {change} WHERE id = :id"), values)


def _rewrite(table: str, column: str, convert: Any) -> None:
    """Go through the rows in batches, because a large repository's reports do not fit in memory at once."""
    database, last_id = op.get_bind(), 0
    batch = sa.text(f"SELECT id, {column} FROM {table} WHERE id > :id ORDER BY id LIMIT 200")
    while rows := database.execute(batch, {"id": last_id}).all():
        values = [{"id": row_id, "value": json.dumps(convert(text))} for row_id, text in rows]
        database.execute(sa.text(f"UPDATE {table} SET {column} = :value WHERE id = :id"), values)
        last_id = rows[-1].id
