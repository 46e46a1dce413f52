"""SQLite has no statistics here, so a poor index can make a lookup scan a table. Its steps are counted, not timed."""

from sqlalchemy import select

from app.store.tables.issues import IssueRow, select_full_issues
from app.store.tables.queue import Priority
from app.triage.ingest.reading import READY_TO_READ
from app.triage.queue.requests import issue_runs
from tests.support.reports import PASSES, issue


def steps_for_a_shared_script(store, number):
    code = f"{PASSES}print({number})\n"
    store.add(issue(number, code))
    store.finish(store.claim())
    store.add(issue(number + 1, code), run=False)
    steps = []
    with store.service.read() as session:
        row = session.scalars(select_full_issues().where(IssueRow.number == number + 1)).one()
        connection = session.connection().connection.driver_connection
        connection.set_progress_handler(lambda: steps.append(1), 1)
        issue_runs(session, row)
        session.scalars(select(IssueRow.id).where(READY_TO_READ).order_by(IssueRow.id)).all()
        connection.set_progress_handler(None, 0)
    return len(steps)


def test_finding_an_issues_runs_and_the_unread_issues_does_not_scan_the_others(store):
    alone = steps_for_a_shared_script(store, 1)
    for number in range(10, 40):
        store.add(issue(number, f"{PASSES}print({number})\n"), priority=Priority.BACKLOG)
    assert steps_for_a_shared_script(store, 100) < alone + 30
