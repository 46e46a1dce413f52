"""A plugin that adds the logs to each failure's report, and keeps their files if the session fails."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.logs import FOLDER_VARIABLE, worker_folder

SHOWN_CHARACTERS = 10_000
_START = "start"  # a file whose time is that of the running test's start


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # xdist's workers inherit the variable
        (parent := config.rootpath / ".test-logs").mkdir(exist_ok=True)
        os.environ[FOLDER_VARIABLE] = folder = tempfile.mkdtemp(dir=parent, prefix="")
        config.pluginmanager.register(Keeper(config, Path(folder)))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    (worker_folder() / _START).touch()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        report.sections += recent_logs(worker_folder())
    return report


@pytest.hookimpl(optionalhook=True)
def pytest_handlecrashitem(report):
    report.sections += recent_logs(worker_folder(report.node.gateway.id))


def recent_logs(folder):
    """The end of each log that grew during the test. That includes the logs of servers that tests share."""
    started = (folder / _START).stat().st_mtime_ns if (folder / _START).exists() else 0
    return [
        (str(log), log.read_text(errors="replace")[-SHOWN_CHARACTERS:])
        for log in sorted(folder.glob("*.log"))
        if log.stat().st_size and log.stat().st_mtime_ns >= started
    ]


class Keeper:
    """It runs in the process that collects the reports of all workers."""

    def __init__(self, config, folder):
        self._config, self._folder = config, folder

    def pytest_runtest_logreport(self, report):
        if not report.failed:
            return
        sections = (f"--- {title}\n{text}" for title, text in report.sections)
        text = "\n".join(["", f"=== {report.nodeid} failed", report.longreprtext, *sections])
        with (self._folder / "failures.log").open("a", errors="replace") as file:
            print(text, file=file)
        if os.environ.get("CI"):  # pytest's own summary never comes if CI stops the run at its time limit
            self._config.get_terminal_writer().write(f"{text}\n", flush=True)

    def pytest_terminal_summary(self, terminalreporter):
        if (self._folder / "failures.log").exists():
            terminalreporter.write_line(f"The failures and all logs are kept in {self._folder}")

    def pytest_unconfigure(self):
        if not (self._folder / "failures.log").exists():
            shutil.rmtree(self._folder)
