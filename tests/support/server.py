"""A real `crashgrid serve`, with its Redis and workers."""

import os
import re

import httpx2

from tests.support.commands import PATIENCE, descendants, environment, start_command, until
from tests.support.forked import Forked
from tests.support.logs import FOLDER_VARIABLE, new_log
from tests.support.reports import TOPK_ERROR, body
from tests.support.store import BEARER, TOKEN, Store


class Server:
    def __init__(self, home, *arguments, program=None, **variables):
        """Without a `program` to start, it is a fork that has the code imported already."""
        self.home, self._arguments, self._program = home, arguments, program
        self._env = environment(home, **{"api_token": TOKEN} | variables)
        self._stdout, self._stderr = new_log("serve.stdout"), new_log("serve.stderr")

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        self.store = Store(
            self.home, self._env["CRASHGRID_BUILDS"], database_url=self._env["CRASHGRID_DATABASE_URL"] or None
        )
        return self

    def __exit__(self, *exception):
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()
        if any(exception) and FOLDER_VARIABLE not in os.environ:  # a benchmark has failed
            print(self.log)

    @property
    def greeting(self):
        return self._stdout.read_text()

    @property
    def log(self):
        return self._stderr.read_text()

    def start(self):
        arguments = ["serve", "--port", "0", *self._arguments]
        with self._stdout.open("w") as stdout, self._stderr.open("a") as stderr:
            if self._program:
                self.process = start_command(
                    arguments, self._env, self._program, stdout=stdout, stderr=stderr
                )
            else:
                self.process = Forked(arguments, self._env, self._stdout, self._stderr)

        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"(http://\S+)/ ", self._stdout.read_text())

        self.url = until(address)[1]
        self.http = httpx2.Client(
            base_url=self.url, headers={"Origin": self.url, **BEARER}, timeout=PATIENCE, trust_env=False
        )

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def child(self, word):
        return until(lambda: [p for p in descendants(self.process, word) if p.ppid() == self.process.pid])[0]

    def paste(self, code=None, error=TOPK_ERROR, title="A crash", text=None):
        """The new issue's path."""
        response = self.http.post("/new", data={"title": title, "body": text or body(code, error)})
        assert response.status_code == 303, response.text
        return response.headers["Location"]

    def report(self, path):
        return self.http.get(f"/api{path}").raise_for_status().json()

    def settled(self, path):
        """The report, once its page would stop asking."""
        until(lambda: 'id="poll-' not in self.http.get(f"{path}/live").raise_for_status().text)
        return self.report(path)


def verdicts(report):
    return {build: cell["verdict"] for build, cell in report["matrix"].items()}
