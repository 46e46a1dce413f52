"""A store that is connected to the stand-in GitHub."""

from sqlalchemy import select

from app.errors import RetryLater
from app.github.client import Client
from app.github.jobs import job_steps
from app.github.sync import stages
from app.store.tables.github import DeliveryRow
from app.store.tables.queue import JobRow
from app.triage.queue.jobs import do_next_job
from tests.support.github import deliver
from tests.support.store import Store


class Hooked(Store):
    def __init__(self, home, github, **settings):
        super().__init__(home, **github.variables | settings)
        self.client = Client(self.settings)

    def do_jobs(self):
        while do_next_job(self.service, "a worker", job_steps(self.client)):
            pass

    def take(self, *deliveries, **how):
        """Each is handled before the next arrives."""
        for delivery in deliveries:
            assert deliver(self.http, delivery, **how).status_code == 202
            self.do_jobs()
        assert self.notes() == []

    def sync(self, name="acme/nets", full=False):
        """Returns the pauses that it should have made."""
        repository_id, pauses = stages.begin_sync(self.service, self.client, name, full=full), []
        while len(pauses) < 100:
            try:
                if not stages.run_sync_step(self.service, self.client, repository_id):
                    break
            except RetryLater as later:
                pauses.append(later.seconds)
        self.do_jobs()
        return pauses

    def notes(self):
        """Of the jobs that failed or wait."""
        return [job.note for job in self.rows(JobRow)]

    def payloads(self):
        with self.service.read() as session:
            return list(filter(None, session.scalars(select(DeliveryRow.payload))))

    def comments(self, number, repository="acme/nets"):
        return [comment.body for comment in self.issue(number, repository).comments if not comment.is_deleted]
