"""Long work says how far it is, with or without a terminal."""

import pytest

from app.cli.commands.importing import Importer
from app.cli.commands.recompute import recompute
from app.cli.printing import progress as module
from app.cli.printing.progress import InstallProgress, WorkProgress
from app.reader_process import reader
from tests.support.commands import until
from tests.support.reports import issue


@pytest.fixture
def wait_for(capsys, monkeypatch):
    """Waits for a line on standard error, and returns all lines since the last call."""
    monkeypatch.setattr(module, "LINE_SECONDS", 0.01)

    def wait(line):
        lines = []
        until(lambda: lines.extend(capsys.readouterr().err.splitlines()) or line in lines)
        return lines

    return wait


def test_lines_give_the_count_and_the_time_left(wait_for):
    progress, clock = InstallProgress(), [0]
    progress.get_time = lambda: clock[0]
    with progress:
        progress.add_task("an install", total=4, has_count=False)
        progress.add_task("a search with lines of its own", total=None)
        bar = progress.add_task("running scripts", total=None)
        progress.update(bar, total=1200, completed=0)
        assert set(wait_for("running scripts: 0 of 1,200")) == {"running scripts: 0 of 1,200"}
        for clock[0], completed in (500, 1), (599, 100):  # The first result has waited for the install.
            progress.update(bar, total=1200, completed=completed)
        wait_for("running scripts: 100 of 1,200, about 18 minutes left")
        progress.update(bar, total=10_900, completed=100)
        wait_for("running scripts: 100 of 10,900, about 3 hours or more left")
        progress.update(progress.add_task("fetching", total=None), completed=300)
        wait_for("fetching: 300 so far")


def test_short_work_prints_nothing(capsys):
    with WorkProgress() as progress:
        progress.update(progress.add_task("reading", total=2), completed=1)
    assert capsys.readouterr().err == ""


def test_a_bar_has_the_same_words(capsys, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    progress, clock = WorkProgress(), [0]
    progress.get_time = lambda: clock[0]
    with progress:
        bar = progress.add_task("reading", total=32)
        for clock[0] in 0, 1:
            progress.advance(bar)
        progress.refresh()
    assert "reading: 2 of 32, about 30 seconds left" in capsys.readouterr().err


def test_import_and_recompute_print_lines_while_they_read(store, wait_for, monkeypatch):
    expected, read_some = ["reading issues: 0 of 2", "recomputing issues: 0 of 2"], reader.read_some

    def read_after_a_line(issues, *rest):
        if issues:
            wait_for(expected.pop(0))
        return read_some(issues, (), 60)

    monkeypatch.setattr(reader, "read_some", read_after_a_line)
    Importer(store.service, pytest.fail).store([issue(1), issue(2)])
    recompute(store.settings, dry_run=False)
    assert expected == []
