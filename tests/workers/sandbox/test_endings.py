import pytest

from app.verdicts.cells.reasons import describe_reason
from tests.support.matrices import judged

SEGFAULT = "import ctypes; ctypes.string_at(0)"
UNREAD_ERROR = "import mxnet as mx; mx.nd.random.normal(scale=-1)"


def test_a_clean_run(run):
    outcome = run("import mxnet as mx; print(mx.nd.ones(3).sum().asscalar())")
    assert (outcome.output, outcome.exit_code, outcome.limit, outcome.error) == ("3.0\n", 0, None, None)
    assert outcome.imported
    assert outcome.finished


@pytest.mark.parametrize("build", ["1.3.0-cpu", "1.6.0-mkldnn", "1.7.0-mkldnn", "2.0.0b1-mkldnn"])
def test_a_segfault_has_its_true_signal_and_line(run, build):
    outcome = run(f"import mxnet\n{SEGFAULT}", build)
    assert (outcome.signal, outcome.exit_code, outcome.finished) == ("SIGSEGV", None, False)
    assert 'File "script.py", line 2' in outcome.output


def test_sigfpe_stays_a_signal_where_mxnet_would_turn_it_into_an_exception(run):
    assert run("import ctypes, mxnet; ctypes.CDLL(None).div(1, 0)", "2.0.0b1-mkldnn").signal == "SIGFPE"


def test_exit_139_is_not_a_signal(run):
    outcome = run("raise SystemExit(139)")
    assert (outcome.signal, outcome.exit_code, outcome.imported) == (None, 139, False)


def test_a_crash_of_a_child_is_not_the_scripts(run):
    outcome = run(f"import os\nif not os.fork(): {SEGFAULT}\nos.wait()")
    assert (outcome.signal, outcome.exit_code) == (None, 0)


def test_sigkill_is_an_error_because_the_host_sends_it(run):
    outcome = run("import os; os.kill(os.getpid(), 9)")
    assert outcome.signal is None
    assert "SIGKILL" in outcome.error


@pytest.mark.parametrize(
    ("build", "code"),
    [
        ("1.5.1-cpu", UNREAD_ERROR),
        ("1.9.1-mkldnn", UNREAD_ERROR),
        ("1.8.0-cpu", f"{UNREAD_ERROR}; raise SystemExit(0)"),
        (
            "1.8.0-cpu",
            "import threading, mxnet as mx\n"
            "threading.Thread(target=lambda: (threading.main_thread().join(), mx.nd.random.normal(scale=-1)))"
            ".start()",
        ),
    ],
    ids=["1.5.1", "1.9.1", "after exit(0)", "in a thread that outlasts the script"],
)
def test_a_pending_asynchronous_error_surfaces(run, build, code):
    outcome = run(code, build)
    assert (outcome.exit_code, outcome.finished) == (1, False)
    assert "scale parameter in gaussian has to be positive" in outcome.output


def test_a_panic_is_seen_like_any_error(run):
    panic = "class Panic(BaseException):\n    pass\ndef work():\n    raise Panic('out of bounds')\n"
    assert "out of bounds" in run(f"{panic}try:\n    work()\nexcept BaseException:\n    pass\n").raised[0]
    uncaught = run(f"{panic}work()\n")
    assert (uncaught.exit_code, "harness" in uncaught.output) == (1, False)


def test_an_error_that_the_script_caught_stays_caught(run):
    outcome = run(f"try: {UNREAD_ERROR}.asnumpy()\nexcept Exception as error: print(type(error).__name__)")
    assert (outcome.output, outcome.exit_code) == ("MXNetError\n", 0)


def test_1_6_0_raises_rather_than_aborts(run):
    outcome = run("import mxnet as mx; mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((2, 3)))", "1.6.0-cpu")
    assert (outcome.signal, outcome.exit_code) == (None, 1)
    assert "MXNetError" in outcome.output


def test_variables_set_before_the_import_take_effect(run):
    code = "import os; os.environ['MXNET_ENGINE_TYPE'] = 'NaiveEngine'; import mxnet as mx; mx.nd.ones(1)"
    assert "using engine: NaiveEngine" in run(code).output


@pytest.mark.parametrize("build", ["1.3.0-cpu", "1.8.0-cpu"])
def test_data_loader_workers_run(run, build):
    code = "from mxnet.gluon.data import DataLoader; print(len(list(DataLoader(range(8), 2, num_workers=2))))"
    assert run(code, build).output == "4\n"


@pytest.mark.parametrize(("code", "name"), [("1 / 0", "ZeroDivisionError"), ("print 1", "SyntaxError")])
def test_a_traceback_shows_the_script_and_not_the_harness(run, code, name):
    outcome = run(code)
    assert outcome.exit_code == 1
    assert name in outcome.output
    assert code in outcome.output
    assert "harness" not in outcome.output


def test_the_paths_that_python_recorded_at_its_install_exist(run):
    code = "import os, sysconfig; print([os.path.isdir(p) for p in sysconfig.get_config_vars('LIBDIR', 'INCLUDEPY')])"
    assert run(code).output == "[True, True]\n"


def test_a_python_that_the_script_starts_is_watched_too(run):
    code = "import subprocess, sys; subprocess.run([sys.executable, '-c', 'try: 1 / 0\\nexcept Exception: pass'])"
    assert "ZeroDivisionError" in run(code).raised[0]


@pytest.mark.parametrize(
    "code",
    [
        "open('/opt/site-packages/mxnet/new.py', 'w')",
        "mx.nd.save('/opt/python/x', [x])",
        "open('/etc/hostname')",
        "os.chmod('/opt/base/numpy', 0o755)",
        "try: os.chown('/opt/base/numpy', -1, -1)\nexcept OSError: traceback.print_exc(); os.abort()",
    ],
)
def test_what_the_sandbox_refuses_is_no_crash(run, code):
    outcome = run(f"import os, traceback, mxnet as mx; x = mx.nd.ones(1)\n{code}")
    assert judged(outcome, None).verdict == "skipped"


def test_a_script_that_needs_loopback_runs_or_is_skipped(run, sandbox):
    outcome = run(
        "import socket\ntry: socket.socket().bind(('127.0.0.1', 0))\nexcept OSError: raise SystemExit(1)"
    )
    assert (outcome.sandbox, outcome.exit_code == 0) == (sandbox.name, sandbox.name == "bubblewrap")
    assert ("TCP" in describe_reason(judged(outcome, None))) == (sandbox.name == "landlock")


def test_ending_a_child_by_its_group_does_not_kill_the_script(run):
    code = """
import os, subprocess, sys, mxnet as mx
mx.nd.ones(1)
child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True)
os.killpg(os.getpgid(child.pid), 15)
"""
    assert judged(run(code), None).verdict in ("passed", "skipped")


def test_only_a_path_is_taken_for_a_path(run):
    code = "tmp = 2; print(6 /tmp, f'{[6][0]/tmp}', len('a' + '/tmp'), len('./tmp'))"
    assert run(code).output == "3.0 3.0 5 5\n"


def test_closing_every_descriptor_does_not_fail_a_script(run):
    assert run("import os; os.closerange(3, 100)").exit_code == 0


def test_binary_output_becomes_text(run):
    assert run(r"import os; os.write(1, b'a\0\xffb')").output == "a\ufffd\ufffdb"


@pytest.mark.parametrize(
    "unusable",
    [{"env": {"A": "\0"}}, {"env": {"A=B": "c"}}, {"args": ["\ud800"]}, {"args": ["x" * 200_000]}],
    ids=["NUL", "a name with =", "a surrogate", "too long"],
)
def test_unusable_env_or_args_are_an_error(run, unusable):
    assert run("print(1)", **unusable).error.startswith("the sandbox did not start")
