"""The debugger run, on real builds."""

import json
import threading

import pytest

from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.reports.script import Script
from app.runs.observation import observe
from app.runs.run import Mode, script_for_mode
from app.settings import Settings
from app.triage.queue import claims
from tests.support.outcomes import made_up_outcome
from tests.support.pages import Page
from tests.support.reports import SIGFPE, SIGFPE_ERROR, issue, path
from tests.support.sandboxes import find_sandbox
from workers.builds.install import ensure_build
from workers.executor import Executor, Supplies

DIVIDES = "import torch\ntorch.div(torch.tensor([-2**63]), torch.tensor([-1]), rounding_mode='trunc')\n"


def test_a_pytorch_signal_names_its_kernel(crashgrid, write):
    done = crashgrid("check", write("div.py", DIVIDES), "--build", "torch-2.14.1-cpu", "--json")
    report = json.loads(done.stdout)["reports"][0]
    assert report["matrix"]["torch-2.14.1-cpu"]["runs"] == 1
    assert report["signature"] == "SIGFPE in div"
    assert any(frame.endswith("::div_trunc_kernel") for frame in report["native_stack"]["frames"][:5])


def test_the_terminal_says_that_it_shortens_the_stack(crashgrid, write):
    printed = crashgrid("check", write("divide.py", SIGFPE), "--build", "1.5.1-cpu").stdout
    assert "The native stack of SIGFPE on 1.5.1-cpu" in printed
    assert "outer frames, which --json shows" in printed


def test_the_page_says_which_frames_have_no_name(store):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    store.settle()
    text = Page(store.http.get(path(1))).text
    assert "Native stack of SIGFPE on 1.5.1-cpu" in text
    assert all(words in text for words in ("mxnet::Imperative::Invoke", "no name", "has no symbols for"))


@pytest.mark.parametrize(
    ("outcome", "note"),
    [
        (made_up_outcome("", 0, imported=True, finished=True), "did not crash"),
        (made_up_outcome(error="glog could not be installed"), "glog could not be installed"),
        (made_up_outcome(signal="SIGSEGV", imported=True), "died before its stack could be read"),
    ],
)
def test_whatever_it_finds_changes_no_cell(store, outcome, note):
    store.add(issue(1, SIGFPE, SIGFPE_ERROR))
    while "HARNESS_UNWINDER" not in (claim := store.claim()).script.env:
        store.finish(claim)
    before = store.http.get(f"/api{path(1)}").json()
    claims.record(store.service, claim, outcome, "a fingerprint")
    after = store.http.get(f"/api{path(1)}").json()
    assert note in after["native_stack"]["note"]
    assert after | {"native_stack": None} == before


@pytest.mark.parametrize("sandbox", ["bubblewrap", "landlock"])
def test_it_reads_a_damaged_heap_and_has_no_more_rights(cache, sandbox, monkeypatch):
    find_sandbox(cache, sandbox)
    monkeypatch.setenv("CRASHGRID_SANDBOX", sandbox)
    code = """
import ctypes, os, mxnet
libc = ctypes.CDLL(None, use_errno=True)
assert libc.ptrace(0, 0, 0, 0) == -1
for name, flags in [("/opt/unwinder/lib/libglog.so", os.O_WRONLY), ("/etc/passwd", os.O_RDONLY)]:
    try:
        os.open(name, flags)
    except OSError:
        continue
    raise SystemExit(name)
libc.malloc.restype = ctypes.c_void_p
first, second = (ctypes.c_void_p(libc.malloc(4000)) for _ in range(2))
libc.free(first)
libc.free(first)
"""
    script = script_for_mode(Script(code), MXNET, Mode.DEBUGGER)
    supplies, build = Supplies.for_script(script, (), {}), RELEASES.find("1.5.1-cpu")
    outcome, _ = Executor(Settings()).execute(build, script, ensure_build, threading.Event(), supplies)[0]
    assert (outcome.signal, outcome.sandbox) == ("SIGABRT", sandbox), outcome.output
    assert "abort" in observe(outcome).native_frames
