"""Works through the queued drafts in the web host, which is the only process that has the model's key."""

import logging
import threading
from datetime import timedelta

import anyio
import httpx2
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import SecretStr
from sqlalchemy import delete, update
from sqlalchemy.orm import Session
from starlette.types import ASGIApp

from app.agent.dashboard import Dashboard
from app.agent.drafter import Drafter
from app.agent.model import ModelFailed, load_model
from app.errors import RetryLater
from app.store.tables.activity import MODEL_ACTOR
from app.store.tables.base import now
from app.store.tables.issues import IssueRow, load_issue
from app.store.tables.trials import DraftRow
from app.triage import drafts
from app.triage.queue.admission import unapproved_hashes
from app.triage.queue.requests import issue_runs
from app.triage.service import Service
from app.triage.trials import proposals_for

logger = logging.getLogger(__name__)
MAX_FAILURES = 3
PAUSE_AFTER_FAILURE = timedelta(minutes=10)


def start_drafting(service: Service, app: ASGIApp, token: SecretStr) -> None:
    """The model's tools call the API inside this process, so the rules for what it may see are the API's."""
    settings = service.settings
    with_token = settings.model_copy(update={"agent_token": token})
    transport = httpx2.ASGITransport(app, raise_app_exceptions=False)
    drafter = Drafter(settings, load_model(settings), Dashboard(with_token, "http://localhost", transport))
    threading.Thread(target=anyio.run, args=[_work_on_drafts, service, drafter], daemon=True).start()


async def _work_on_drafts(service: Service, drafter: Drafter) -> None:
    while True:
        try:
            if not await _take_step(service, drafter):
                await anyio.sleep(1)
        except Exception:  # A database that is away for a while must not end drafting for good.
            logger.exception("drafting failed")
            await anyio.sleep(60)


async def _take_step(service: Service, drafter: Drafter) -> bool:
    """Take one step of the next draft that is due. Return False if none is."""
    settings = service.settings
    with service.read() as session:
        if not (draft := drafts.next_due_draft(session, settings)):
            return False
        issue, today = load_issue(session, draft.issue_id), drafts.tokens_of_last_day(session)
        is_new = not draft.messages
        # A maintainer's request starts the count of tokens again, but someone who edits the issue cannot.
        spent, is_needed, is_unapproved = draft.tokens, True, False
        if not draft.asked_by:
            spent = drafts.tokens_spent(session, DraftRow.issue_id == issue.id)
            is_needed = _is_needed(session, issue)
            is_unapproved = bool(unapproved_hashes(issue_runs(session, issue)))
    # The date is also the claim. Another web host, or new text, that changes it first makes this step void.
    claimed_until, tokens_before = now() + timedelta(seconds=settings.model_timeout + 600), draft.tokens
    with service.write() as session:
        claim = update(DraftRow).filter_by(id=draft.id, due_at=draft.due_at).values(due_at=claimed_until)
        if not session.scalar(claim.returning(DraftRow.id)):
            return True
        if is_new and not is_needed:  # With no row, it is queued again when it is reopened, for example.
            session.execute(delete(DraftRow).filter_by(id=draft.id))
    draft.note, draft.due_at = (None, now()) if is_needed else ("It was no longer needed.", None)
    try:
        if is_needed and is_unapproved:
            raise RetryLater(60, "a maintainer to approve the issue's own script")
        if is_needed:
            await drafter.step(draft, issue.reference, spent, today)
    except RetryLater as wait:
        draft.note, draft.due_at = f"It is {wait}.", now() + timedelta(seconds=wait.seconds)
    except Exception as error:  # Every failure is counted, so that no draft is repeated for ever.
        is_expected = isinstance(error, ModelFailed | ToolError)
        draft.note = str(error) if is_expected else "crashgrid failed. See its log for the error."
        draft.failures += 1
        logger.warning("%s: %s", issue.reference, draft.note, exc_info=not is_expected)
        draft.due_at = now() + PAUSE_AFTER_FAILURE * draft.failures if draft.failures < MAX_FAILURES else None
    with service.write() as session:
        row = update(DraftRow).filter_by(id=draft.id)
        if draft.tokens > tokens_before:
            session.execute(row.values(tokens=draft.tokens, answered_at=draft.answered_at, model=draft.model))
        changes = {name: getattr(draft, name) for name in ("messages", "note", "failures", "due_at")}
        session.execute(row.filter_by(due_at=claimed_until).values(changes))
    return True


def _is_needed(session: Session, issue: IssueRow) -> bool:
    """A draft ends when it proposes. So a proposal of the model is for an earlier text, and does not count."""
    proposal = proposals_for(session, [issue]).get(issue.id)
    if proposal and proposal.author != MODEL_ACTOR:
        return False
    return issue.state == "open" and issue.wants_runs and issue.has_open_claim and not issue.decision
