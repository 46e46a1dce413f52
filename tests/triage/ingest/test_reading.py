"""One text that stalls or kills the reader costs only its own report."""

import sys
from pathlib import Path

import pytest

import app
from app import reader_process as reading
from app.cli.commands.importing import Importer
from app.triage.rules_version import RANKING_FILES, RULE_FILES, digest_code
from tests.support.reports import PASSES, TOPK, issue

FAULTY = """
import os, re
from app.reports import read
sound = read.read_report
read.read_report = lambda issue, packages: sound(issue) if issue.number != 1 else {fault}
import app.reader_process
app.reader_process.CPU_SECONDS = 0.3
try: app.reader_process._serve_requests(app.reader_process.Connection(0))
except EOFError: pass
"""


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("re.match('(a+)+$', 'a' * 99 + 'b')", "longer than the limit"),
        ("bytearray(2**30)", "limit of 500 MB"),
        ("os.abort()", "died while reading it"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_that_issue_is_marked_and_the_next_goes_on(store, monkeypatch, fault, words):
    monkeypatch.setattr(
        reading, "python_module_command", lambda _: [sys.executable, "-c", FAULTY.format(fault=fault)]
    )
    monkeypatch.setattr("app.triage.ingest.reading.reader", reading.Reader())
    first, second = store.add(issue(1, TOPK)), store.add(issue(2, TOPK))
    assert (first.status, words in first.summary) == ("blocked", True)
    assert second.report.likeliest.script.code == TOPK


@pytest.mark.parametrize("fault", ["os.abort()", "1 / 0"])
def test_its_neighbours_in_a_batch_keep_their_own_reports(store, monkeypatch, fault):
    monkeypatch.setattr(
        reading, "python_module_command", lambda _: [sys.executable, "-c", FAULTY.format(fault=fault)]
    )
    monkeypatch.setattr("app.triage.ingest.reading.reader", reading.Reader())
    Importer(store.service, pytest.fail).store([issue(2, TOPK), issue(1, TOPK), issue(3, PASSES)])
    assert store.issue(1).status == "blocked"
    assert [store.issue(number).report.likeliest.script.code for number in (2, 3)] == [TOPK, PASSES]


def test_a_batch_ends_when_its_time_is_used():
    issues = [issue(1, TOPK), issue(2, PASSES)]
    assert [len(reading.reader.read_some(issues, (), seconds)) for seconds in (-1, 60, -1)] == [1, 2, 1]


def test_the_rules_follow_code_and_not_comments(tmp_path):
    def version(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return digest_code(RULE_FILES, tmp_path)

    first = version(
        "triage/derived.py", '"""About it."""\n\ndef f():\n    """Old."""\n    return "#1"  # teh\n'
    )
    assert (
        version("triage/derived.py", '"""Other."""\n# new\ndef f():\n    """New."""\n    return "#1"\n')
        == first
    )
    assert version("suspects/clues.py", "x = 1") == first
    second = version("triage/derived.py", '"""Other."""\ndef f():\n    """New."""\n    return "#2"\n')
    assert len({first, second, version("triage/clusters/clustering.py", "x = 1")}) == 3


def test_each_pattern_of_the_rules_matches_a_file():
    assert [pattern for pattern in RANKING_FILES if not any(Path(app.__file__).parent.glob(pattern))] == []
