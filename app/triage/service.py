"""Bundles the settings, the database and the broker, which every use case needs."""

import contextlib
from collections.abc import Iterator

from sqlalchemy import event
from sqlalchemy.orm import Session

from app.runs.run import State
from app.settings import Settings
from app.store.database.connection import Database
from app.store.tables.queue import LeasedRow
from app.triage.queue.broker import Broker


class Service:
    def __init__(self, settings: Settings, database: Database | None = None) -> None:
        self.settings = settings
        self.database = database or Database(settings)
        self.broker = Broker(settings)

    def read(self) -> Session:
        return self.database.read()

    @contextlib.contextmanager
    def write(self, *, alone: bool = True) -> Iterator[Session]:
        """Open one transaction. After it commits, wake each queue that got work."""
        queues: set[str] = set()

        def collect_queues(session: Session, context: object) -> None:
            rows = (row for row in [*session.new, *session.dirty] if isinstance(row, LeasedRow))
            queues.update(row.queue for row in rows if row.state is State.QUEUED)

        with self.database.write(alone=alone) as session:
            event.listen(session, "after_flush", collect_queues)
            yield session
        self.broker.wake(queues)
