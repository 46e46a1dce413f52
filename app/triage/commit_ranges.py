"""Reads the commits between two builds from the clone, in a job. They are stored, so that judging needs no git."""

from app.store.tables.builds import CommitRangeRow
from app.store.tables.issues import load_issue
from app.suspects.clone import read_commit_range
from app.triage.refresh import assessment_of, missing_ranges, refresh_soon
from app.triage.service import Service


def store_commit_ranges(service: Service, issue_id: int) -> bool:
    with service.read() as session:
        issue = load_issue(session, issue_id)
        missing = missing_ranges(session, assessment_of(session, issue, service.settings))
    rows = [
        CommitRangeRow(older=old.id, newer=new.id, found=read_commit_range(old, new)) for old, new in missing
    ]
    with service.write() as session:
        for row in rows:
            session.merge(row)
        refresh_soon(session, [issue_id], service.settings)
    return False
