"""An issue's page shows its conclusion, and the evidence behind it."""

import re

from tests.support.pages import Page
from tests.support.reports import PASSES, issue, path


def test_the_conclusion_leads_then_the_matrix_the_script_and_the_report(server, crash):
    text = Page(server.http.get(crash)).text
    parts = ["Still broken on 1.5.1-cpu", "reported on1.5.1", "reproduced", "Script", "It crashes."]
    assert re.search(".*".join(map(re.escape, parts)), text)


def test_the_line_that_truly_fails_is_marked(server, crash):
    blamed = re.findall(r'<li class="blamed" data-note="(.*?)">(.*?)</li>', server.http.get(crash).text)
    assert [(note, re.sub("<.*?>", "", line)) for note, line in blamed] == [
        ("fails here, in LeakyReLU", "mx.nd.LeakyReLU(empty, slope=0.1)")
    ]


def test_a_cells_panel_shows_both_failures_and_the_log_of_each_run(server, crash):
    page = Page(server.http.get(f"{crash}?build=1.5.1-cpu"))
    assert re.search("Reported SIGFPE .* Observed in run .* SIGFPE .* Fatal Python error", page.text)
    _, diagnosis, cell = (link for link in page.links if "&run=" in link)
    assert f"Log of run {cell.rpartition('=')[2]} " in page.text
    assert f"Log of run {diagnosis.rpartition('=')[2]} " in Page(server.http.get(diagnosis)).text


def test_an_unknown_cell_or_run_in_the_address_is_passed_over(server, crash):
    assert "Log of run" not in Page(server.http.get(f"{crash}?build=9.9-cpu")).text
    assert "Log of run" in Page(server.http.get(f"{crash}?build=1.5.1-cpu&run={10**30}")).text


def test_repairs_are_listed(store):
    store.add(issue(1, PASSES.replace("import mxnet as mx\n", "")))
    assert "Repairs added import mxnet as mx" in Page(store.http.get(path(1))).text


def test_an_issue_that_was_not_run_offers_to_run(store):
    store.add(issue(1, PASSES), run=False)
    page = Page(store.http.get(path(1)))
    assert "no run has been asked for" in page.text
    assert "run 1.5.1-cpu" in page.values("button", "aria-label")


def test_the_builds_page_counts_crashes_and_lists_the_workers(server, crash):
    text = Page(server.http.get("/builds")).text
    assert re.search(r"1\.5\.1-cpu default mxnet==1\.5\.1\.post0 [1-9]", text)
    assert "cpu, mkldnn" in text
