"""A report is a list of claims, and a maintainer can dismiss one. Libraries, commits and drafts are stored."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

BATCH = 200  # A large repository's reports do not fit in memory at once.
_LIST_COLUMNS = """
    state status regression only_backend flaky is_waiting decision return_cause repository_id is_public created_at
    changed_at id signal is_wrong_result cluster_id
"""


def upgrade() -> None:
    op.create_table(
        "commit_ranges",
        sa.Column("older", sa.Text(), nullable=False),
        sa.Column("newer", sa.Text(), nullable=False),
        sa.Column("found", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("older", "newer", name="pk_commit_ranges"),
    )
    for name in ("introduced_by", "resolved_by"):
        op.add_column("issues", sa.Column(name, sa.Text(), nullable=True))
        op.create_index(f"ix_issues_{name}", "issues", [name])
    op.create_table(
        "libraries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_libraries"),
        sa.UniqueConstraint("name", name="uq_libraries_name"),
        sqlite_autoincrement=True,
    )
    op.add_column("issues", sa.Column("dismissals", sa.Text(), nullable=False, server_default="{}"))
    for name in ("is_wrong_result", "has_open_claim"):
        op.add_column("issues", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("ix_issues_has_open_claim", "issues", ["has_open_claim"])
    for name in ("control", "summary"):
        op.add_column("trials", sa.Column(name, sa.Text(), nullable=True))
    _create_drafts()
    op.create_index("ix_cells_build_id_issue_id", "cells", ["build_id", "issue_id"])
    op.drop_index("ix_issues_views", "issues")
    op.create_index("ix_issues_views", "issues", _LIST_COLUMNS.split())
    database, last_id = op.get_bind(), 0
    # The first release had only MXNet, so its outcomes name no library.
    database.execute(
        sa.text("UPDATE runs SET outcome = :start || substr(outcome, 2) WHERE outcome NOT LIKE :named"),
        {"start": '{"library":"mxnet",', "named": '%"library":%'},
    )
    columns = "id, title, edit_id, library, report"
    batch = sa.text(f"SELECT {columns} FROM issues WHERE id > :id ORDER BY id LIMIT {BATCH}")
    change = sa.text("UPDATE issues SET report = :report WHERE id = :id")
    while rows := database.execute(batch, {"id": last_id}).all():
        reports = []
        for issue_id, title, edit_id, library, stored in rows:
            report = _with_claims(json.loads(stored), title, bool(edit_id)) | {"library": library}
            reports.append({"id": issue_id, "report": json.dumps(report)})
        database.execute(change, reports)
        last_id = rows[-1].id


def _create_drafts() -> None:
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("issue_id", sa.Integer(), nullable=False),
        sa.Column("text_digest", sa.Text(), nullable=False),
        sa.Column("asked_by", sa.Text(), nullable=True),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("answered_at", sa.DateTime(), nullable=True),
        sa.Column("messages", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["issue_id"], ["issues.id"], name="fk_drafts_issue_id"),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
    )
    for name in ("issue_id", "due_at", "answered_at"):
        op.create_index(f"ix_drafts_{name}", "drafts", [name])


def _with_claims(report: dict[str, Any], title: str, is_edited: bool) -> dict[str, Any]:
    """Keep the scripts and the failure in view until the issue is read again, which finds its real claims."""
    candidates, failure = report.pop("candidates", []), report.pop("failure", None)
    offered: dict[int, list[Any]] = {}
    for candidate in candidates:
        if not (candidate.get("doubt") or candidate.get("adaptations")):
            offered[candidate.get("part", 0)] = []
    guesses: list[Any] = []
    for candidate in candidates:
        offered.get(candidate.get("part", 0), guesses).append(candidate)
    claims: list[dict[str, Any]] = [
        {"key": str(number), "text": title[:200], "candidates": scripts}
        for number, scripts in enumerate(list(offered.values()) or [[]])
    ]
    claims[0] |= {"failure": failure, "is_edited": is_edited}
    unedited = report.get("unedited") and _with_claims(report["unedited"], title, is_edited=False)
    return report | {"claims": claims, "guesses": guesses, "unedited": unedited}
