"""From 2.41, glibc refuses a library that asks for an executable stack, as MXNet 1.0 to 1.6 do, unless told not to.

An older glibc loads them anyway, so these tests also read the setting with which each process began.
"""

import pytest

IN_A_CHILD = """
import subprocess, sys
code = 'import mxnet, os; print(os.environ["GLIBC_TUNABLES"])'
subprocess.run([sys.executable, '-c', code], check=True)
"""


@pytest.mark.parametrize(
    ("env", "kept"),
    [
        ({}, ""),
        ({"GLIBC_TUNABLES": "glibc.malloc.perturb=7:malformed:a=b=c"}, "glibc.malloc.perturb=7:"),
    ],
    ids=["by default", "beside a report's tunables"],
)
def test_every_process_may_load_such_a_library(run, env, kept):
    assert run(IN_A_CHILD, "1.5.1-cpu", env).output == f"{kept}glibc.rtld.execstack=2\n"
