import json

import pytest

from app.libraries.record import LibraryRecord, LibrarySettings, Release
from app.triage.libraries import add_library
from tests.support import reports

BUILDS = ("--build", "1.5.1-cpu", "--build", "1.8.0-cpu")


@pytest.fixture
def report(tmp_path):
    (tmp_path / "report.md").write_text(reports.body(reports.TOPK))
    return tmp_path / "report.md"


def test_from_a_report_to_its_suspects(crashgrid, clone, report):
    clone.tag("1.5.1")
    fix = clone.commit("Add fp16 to topk \x1b[2J", ["src/operator/tensor/ordering_op-inl.h"])
    clone.commit("Tidy", ["src/io.cc"])
    clone.tag("1.8.0")

    text = crashgrid("suspects", report, *BUILDS, mxnet_clone=clone.path).stdout
    (edge,) = json.loads(crashgrid("suspects", report, *BUILDS, "--json", mxnet_clone=clone.path).stdout)[
        "edges"
    ]

    assert f"Suspects for the fix among 2 commits:\n1. {fix[:10]} Add fp16 to topk" in text
    assert "\x1b" not in text
    assert (edge["lead"]["operator"], [suspect["sha"] for suspect in edge["suspects"]]) == ("topk", [fix])


def test_without_a_clone_it_says_how_to_add_one(crashgrid, report):
    done = crashgrid("suspects", report)

    assert done.returncode == 1
    assert "git clone" in done.stderr
    assert "CRASHGRID_MXNET_CLONE" in done.stderr


def test_an_added_library_uses_its_own_clone(crashgrid, store, tmp_path):
    settings = LibrarySettings("tally", clone=str(tmp_path / "gone"))
    add_library(store.service, LibraryRecord(settings, (Release("1.0", python="3.13", dependencies=()),)))
    (tmp_path / "report.md").write_text("It crashes:\n```python\nimport tally\ntally.total([])\n```\n")

    done = crashgrid("suspects", tmp_path / "report.md")

    assert done.returncode == 1
    assert str(tmp_path / "gone") in done.stderr
