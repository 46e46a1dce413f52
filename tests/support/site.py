"""The web app and the triage jobs in this process, on a real database, beside a stand-in GitHub."""

import httpx2
from fastapi.testclient import TestClient

from app.github.client import Client
from app.github.jobs import job_steps
from app.store.tables.activity import ActionRow
from app.store.tables.queue import JobRow
from app.triage.queue.jobs import do_next_job
from app.triage.queue.recovery import sweep
from tests.support.github import deliver
from tests.support.store import BEARER, TOKEN, Store, make_app

ADDRESS = "http://crashgrid.test"


class Site(Store):
    def __init__(self, home, github, oauth=True, host="0.0.0.0", **settings):
        variables = github.oauth_variables if oauth else github.variables
        super().__init__(home, **variables | {"api_token": TOKEN} | settings)
        self.github, self.app = github, make_app(self.service, host)
        self._steps = job_steps(Client(self.settings))
        self.http = self.visitor(headers=BEARER)

    def visitor(self, login=None, address=ADDRESS, headers=None):
        """A browser of its own, signed in through GitHub if it has a login."""
        headers = {"Origin": address} | (headers or {})
        http = TestClient(self.app, base_url=address, headers=headers, follow_redirects=False)
        if login:
            assert http.get(self.authorize(http, login)).status_code == 303
        return http

    def authorize(self, http, login, back="/"):
        """The address to which GitHub sends that browser back."""
        self.github.visitor, self.github.callback = (
            login,
            f"{self.settings.public_url or ADDRESS}/sign-in/callback",
        )
        there = http.get("/sign-in", params={"back": back}).headers["Location"]
        return httpx2.get(there, trust_env=False).headers["Location"]

    def hear(self, *deliveries):
        for delivery in deliveries:
            assert deliver(self.http, delivery).status_code == 202
            self.do_jobs()

    def hear_and_run(self, *deliveries):
        self.hear(*deliveries)
        self.settle()

    def do_next_job(self):
        return do_next_job(self.service, "a worker", self._steps)

    def do_jobs(self):
        while self.do_next_job():
            pass

    def sweep(self):
        sweep(self.service, workers_are_up=False)

    def skip_pauses(self):
        """Each job that waits gets its next try."""
        with self.service.write() as session:
            for job in session.query(JobRow):
                job.due_at = job.created_at
        self.sweep()
        self.do_jobs()

    def deeds(self):
        return [f"{row.actor} {row.description}" for row in self.rows(ActionRow)]

    def states(self):
        return [str(run.state) for run in self.runs()]
