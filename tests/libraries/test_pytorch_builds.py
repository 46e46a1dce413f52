"""PyTorch on one real build, from a report to its regression test."""

import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from app.libraries.pytorch import PYTORCH
from app.libraries.registry import RELEASES
from app.reports.issue import Issue
from app.reports.read import read_report
from app.reports.script import Script
from app.suspects.query import commit_queries
from app.suspects.ranking import find_suspects
from app.verdicts.cells.reasons import describe_reason
from app.verdicts.diagnosis import failing_line
from tests.support.commands import until
from tests.support.github import deliver
from tests.support.matrices import judged
from tests.support.reports import body
from tests.support.sandboxes import find_sandbox
from tests.support.server import verdicts
from workers.builds.install import ensure_build
from workers.builds.tools import ensure_python
from workers.executor import Executor, Supplies
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

pytestmark = pytest.mark.long

BUILD = "torch-2.5.1-mkldnn"
SIGFPE = "Floating point exception (core dumped)"
DIVISION = "import torch\nx = torch.tensor([-2**63])\nprint(x.div(-1, rounding_mode='trunc'))\n"
COMPILED = "import torch\nprint(torch.compile(torch.sin)(torch.zeros(32)).sum())\n"


@pytest.fixture(scope="module", autouse=True)
def environment(cache):
    return ensure_build(cache, RELEASES.find(BUILD))


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("x = torch.ones(2)", "passed"),
        ("torch.manual_seed(0); print(torch.__version__, torch.cuda.is_available())", "skipped"),
        ("torch.no_such_function(torch.ones(2))", "incompatible"),
        ("try: torch.ones(2).bool().neg()\nexcept Exception as error: print(error)", "other_failure"),
        ("torch.ones(2).cuda()", "skipped"),
    ],
    ids=["native work", "no work", "missing API", "a printed error", "a GPU"],
)
def test_what_is_not_the_reported_crash(run, code, verdict):
    assert judged(run(f"import torch\n{code}", BUILD), None).verdict == verdict


def test_a_signal_names_its_line_and_operator(triage):
    assessment = triage(body(DIVISION, SIGFPE), BUILD)
    line = failing_line(assessment.diagnosis)
    assert (assessment.conclusion.status, line.line, line.operator) == ("still_broken", 3, "div")


def test_a_script_for_any_device_counts_on_a_cpu_only_if_it_fails_there(triage):
    text = (PYTORCH.samples / "cuda-if-available.md").read_text()
    assert triage(text, BUILD).conclusion.status == "blocked"
    on_gpu = triage(body(DIVISION.replace("])", "]).cuda()"), SIGFPE), BUILD)
    assert (on_gpu.conclusion.status, len(on_gpu.candidate.adaptations)) == ("still_broken", 1)


@pytest.mark.parametrize(("sandbox", "backend"), [("bubblewrap", "mkldnn"), ("landlock-4", "cpu")])
def test_a_data_loader_runs_and_only_one_backend_has_onednn(cache, sandbox, backend):
    code = "import torch\nprint(len(list(torch.utils.data.DataLoader(torch.ones(4), 2, num_workers=2))), torch.backends.mkldnn.enabled)"
    environment = ensure_build(cache, RELEASES.find(f"torch-2.5.1-{backend}"))
    outcome = run_script(replace(environment, sandbox=find_sandbox(cache, sandbox)), Script(code), Limits())
    assert outcome.output.endswith(f"2 {backend == 'mkldnn'}\n")


@pytest.mark.skipif(not (shutil.which("g++") or os.environ.get("CI")), reason="this host has no g++")
@pytest.mark.parametrize(
    ("build", "sandbox"),
    [(BUILD, "bubblewrap"), pytest.param("torch-2.14.1-mkldnn", "landlock", marks=pytest.mark.long)],
)
@pytest.mark.thorough
def test_compile_uses_the_hosts_compiler_with_vector_instructions(cache, build, sandbox):
    isa = "from torch._inductor.cpu_vec_isa import pick_vec_isa\nprint(bool(pick_vec_isa()))"
    environment = replace(ensure_build(cache, RELEASES.find(build)), sandbox=find_sandbox(cache, sandbox))
    outcome = run_script(environment, Script(COMPILED + isa), Limits(seconds=180))
    assert (outcome.output, judged(outcome, None).verdict) == ("tensor(0.)\nTrue\n", "passed")


def test_without_a_compiler_the_cure_is_named(run, monkeypatch):
    monkeypatch.setattr("workers.sandbox.environment._COMPILER", ())
    judgement = judged(run(COMPILED, BUILD), None)
    assert (judgement.verdict, "install `g++`" in describe_reason(judgement)) == ("skipped", True)


@pytest.mark.thorough
def test_minimising_and_the_regression_test(crashgrid, write, cache, settings_for):
    report = write("report.md", f"# div dies\n{body(DIVISION + 'print(torch.ones(3))', SIGFPE)}")
    small = crashgrid("minimize", report, "--build", BUILD, "--compare", BUILD, "--budget", "10").stdout
    assert ("div" in small, "ones" in small) == (True, False)
    test = crashgrid("export", report, "--build", BUILD).stdout
    assert "class TestReportedBug(TestCase):" in test
    executor, supplies = Executor(settings_for(cache)), Supplies(["expecttest"])
    outcome, _ = executor.execute(
        RELEASES.find(BUILD), Script(test), ensure_build, threading.Event(), supplies
    )[0]
    assert (outcome.exit_code, len(outcome.packages)) == (1, 1)
    assert "AssertionError: killed by SIGFPE" in outcome.output


def test_suspect_commits(run, settle, clone):
    native = "aten/src/ATen/native/"
    clone.commit("Add operators", {f"{native}BinaryOps.cpp": "TORCH_META_FUNC2(div, Tensor_mode)\n"})
    clone.tag("v2.5.1")
    fix = clone.commit("Check for overflow in div", [f"{native}cpu/BinaryOpsKernel.cpp"])
    clone.commit("Speed up div", [f"{native}cuda/BinaryDivKernel.cu"])
    clone.tag("v2.6.0")
    outcomes = {BUILD: run(DIVISION, BUILD), "torch-2.6.0-mkldnn": run("import torch; torch.ones(1)", BUILD)}
    report = read_report(Issue("It dies", body(DIVISION, SIGFPE)))
    [query] = commit_queries(report, settle(report, outcomes, lambda _, build: outcomes[build])[0], None)
    assert [each.sha for each in find_suspects(clone.path, query).suspects] == [fix]


def test_a_signed_delivery_ends_in_a_filled_matrix(serve, github):
    server = serve(builds=f"1.5.1-cpu,{BUILD}", **github.variables)
    text = (PYTORCH.samples / "lstsq-nan-session.md").read_text()
    assert deliver(server.http, github.repository("pytorch/pytorch").open(1, text)).status_code == 202
    address = "/issues/pytorch/pytorch/1"
    until(lambda: server.http.get(f"/api{address}").json().get("matrix"))
    assert verdicts(server.settled(address)) == {BUILD: "reproduced"}


def test_a_gpu_builds_python_has_setuptools_for_triton(cache, environment):
    build = RELEASES.find("torch-2.5.1-gpu")
    python_only = replace(environment, build=build, python=ensure_python(cache, build))
    assert run_script(python_only, Script("import setuptools"), Limits()).exit_code == 0


@pytest.mark.parametrize(
    ("name", "verdict"),
    [("labelled-output", "reproduced"), ("remark-in-output", "reproduced"), ("other-types", "other_failure")],
)
def test_a_run_is_looked_for_in_the_report(triage, name, verdict):
    title, _, text = (
        (Path(__file__).parent.parent / f"verdicts/misleading/{name}.md").read_text().partition("\n")
    )
    assert triage(text, BUILD, title=title).cells[0].verdict == verdict
