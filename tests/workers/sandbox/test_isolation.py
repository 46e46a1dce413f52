import contextlib
import dataclasses
import json
import socket
import sqlite3
import tempfile
import uuid
from pathlib import Path

import pytest

from app.libraries.registry import RELEASES
from app.reports.script import Script
from workers.builds.install import ensure_build
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script


def answer(outcome):
    assert outcome.exit_code == 0, outcome
    return json.loads(outcome.output)


def test_a_listener_on_the_host_is_out_of_reach(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        outcome = run(f"import socket; socket.create_connection({address}, timeout=5)")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        socket.create_connection(address).close()  # from outside, it does answer
    assert "ConnectionRefusedError" in outcome.output


def test_loopback_is_the_only_interface(run):
    assert run("import socket; print(socket.if_nameindex())").output == "[(1, 'lo')]\n"


def test_host_files_are_absent(run, tmp_path):
    (tmp_path / "private").write_text("private")
    code = "import json, os, sys; print(json.dumps([os.path.exists(sys.argv[1]), sorted(os.listdir('/'))]))"
    found, root = answer(run(code, args=[str(tmp_path / "private")]))
    assert not found
    assert root == ["dev", "lib64", "opt", "proc", "tmp"]


def test_a_secret_and_the_database_cannot_be_read_by_any_path(run):
    code = """
import sys
for path in sys.argv[1:]:
    for prefix in ('', '/proc/1/root', '/proc/self/cwd/..', '/opt/site-packages/../../../../../..'):
        try: print(open(prefix + path, 'rb').read())
        except OSError as error: print(type(error).__name__)
"""
    with tempfile.TemporaryDirectory() as name:
        secret, database = Path(name, "secret"), Path(name, "crashgrid.db")
        secret.write_text("a token")
        with contextlib.closing(sqlite3.connect(database)) as connection:
            connection.execute("create table issues (title)")
        for path in (Path(name), secret, database):
            path.chmod(0o755)  # so that only the sandbox stands in the way
        assert run(code, args=[str(secret), str(database)]).output.split() == ["FileNotFoundError"] * 8


def test_a_unix_socket_on_the_host_is_out_of_reach(run):
    name = f"\0crashgrid-test-{uuid.uuid4().hex}"  # abstract, so no file hides it
    with socket.create_server(name, family=socket.AF_UNIX):
        outcome = run(f"import socket; socket.socket(socket.AF_UNIX).connect({name!r})")
    assert "ConnectionRefusedError" in outcome.output


def test_a_build_cannot_be_written_even_where_its_mode_allows_it(cache):
    environment = ensure_build(cache, RELEASES.find("1.8.0-cpu"))
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        script = Script("open('/opt/site-packages/planted.py', 'w')")
        outcome = run_script(dataclasses.replace(environment, site=Path(name)), script, Limits())
        assert list(Path(name).iterdir()) == []
    assert "Read-only file system" in outcome.output


def test_host_processes_are_absent(run):
    assert run("import os; print([p for p in os.listdir('/proc') if p.isdigit()])").output == "['1', '2']\n"


def test_the_host_environment_is_absent(run, monkeypatch):
    monkeypatch.setenv("ONLY_ON_THE_HOST", "1")
    outcome = run("import os; print(os.environ, open('/proc/1/environ').read())")
    assert "PYTHONPATH" in outcome.output
    assert "ONLY_ON_THE_HOST" not in outcome.output


def test_no_descriptor_leads_to_the_host(run):
    code = """
import json, os
links = [f"/proc/self/fd/{number}" for number in os.listdir("/proc/self/fd")]
print(json.dumps([os.readlink(link) for link in links if os.path.lexists(link)]))
"""
    assert {link.partition(":")[0] for link in answer(run(code))} == {"/dev/null", "pipe"}


@pytest.mark.parametrize("folder", ["/", "/dev", "/opt/python", "/opt/base", "/opt/site-packages/mxnet"])
def test_all_but_the_scratch_folders_is_read_only(run, folder):
    code = "import os, sys; print(bool(os.statvfs(sys.argv[1]).f_flag & os.ST_RDONLY))"
    assert run(code, args=[folder]).output == "True\n"


def test_a_script_has_no_capabilities_and_can_gain_none(run):
    status = dict(
        line.split(":\t")
        for line in run("print(open('/proc/self/status').read())").output.splitlines()
        if line
    )
    assert {int(status[name], 16) for name in ("CapPrm", "CapEff", "CapInh", "CapAmb")} == {0}
    assert status["NoNewPrivs"] == "1"
    assert status["Uid"].split() == ["65534"] * 4


def test_a_script_cannot_make_a_user_namespace(run):
    assert run("import ctypes; print(ctypes.CDLL(None).unshare(0x10000000))").output == "-1\n"


def test_env_and_args_arrive_untouched(run):
    env = {"MXNET_ENGINE_TYPE": "NaiveEngine", "OPENBLAS_NUM_THREADS": "2", "NOTE": "a b=$c\n值"}
    args = ["--batch", "two words", "", "--", "值"]
    code = "import json, os, sys; print(json.dumps([dict(os.environ), sys.argv, __name__]))"
    seen, argv, name = answer(run(code, env=env, args=args))
    assert env.items() <= seen.items()
    assert argv == ["script.py", *args]
    assert name == "__main__"


def test_a_script_cannot_override_the_fixed_environment(run):
    names = ["PATH", "HOME", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "LANG"]
    code = "import json, os, mxnet; print(json.dumps(dict(os.environ)))"
    seen = answer(run(code, env=dict.fromkeys(names, "/home/reporter")))
    assert not [name for name in names if "reporter" in seen[name]]
