"""What makes a result stand on its own, and what its matrix says."""

import pytest

from app.failures.failure import Failure, Kind
from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES
from app.minimize.comparison import choose_control_build, describe_differences
from app.minimize.standalone import as_one_file, env_at_import, with_final_wait
from app.reports.script import Script
from tests.support.matrices import cell


def cells(verdicts):
    return [cell(build, word) for build, word in verdicts.items()]


@pytest.mark.parametrize(
    ("code", "added"),
    [
        ("import mxnet as mx\nmx.f()\n", "mx.nd.waitall()\n"),
        ("from mxnet import nd\nnd.f(nd.g().asnumpy())\n", "nd.waitall()\n"),
        ("from mxnet.gluon import nn\nnn.f()\n", "import mxnet\nmxnet.nd.waitall()\n"),
        ("import mxnet as mx\nmx.f().asnumpy()\n", ""),
        ("import mxnet as mx\nfor x in mx.f():\n    print(x)\n", ""),
    ],
)
def test_a_script_waits_for_its_work(code, added):
    assert with_final_wait(Script(code), MXNET).code == code + added


def test_only_variables_set_before_the_import_reach_it():
    code = "import os\nos.environ['MXNET_A'] = '1'\nimport mxnet\nos.environ['MXNET_B'] = '2'"
    assert env_at_import(Script(code, {"C": "3"}), MXNET) == {"MXNET_A": "1", "C": "3"}


def test_one_file_holds_the_variables_and_arguments():
    script = Script("from __future__ import division\nf()\n", {"MXNET_A": "1"}, ["-x"])
    assert as_one_file(script).splitlines() == [
        "from __future__ import division",
        "import os",
        "import sys",
        "os.environ['MXNET_A'] = '1'",
        "sys.argv[1:] = ['-x']",
        "f()",
    ]


def test_the_control_is_the_nearest_build_with_the_fix():
    matrix = cells(
        {"1.3.0-cpu": "passed", "1.5.1-cpu": "reproduced", "1.6.0-mkldnn": "passed", "1.8.0-cpu": "passed"}
    )
    assert choose_control_build(RELEASES.find("1.5.1-cpu"), matrix).id == "1.8.0-cpu"
    assert choose_control_build(RELEASES.find("1.5.1-cpu"), matrix[:2]).id == "1.3.0-cpu"
    assert choose_control_build(RELEASES.find("1.5.1-cpu"), matrix[1:2]) is None


def test_differences_name_the_build_and_both_verdicts():
    before = cells({"1.5.1-cpu": "reproduced", "1.8.0-cpu": "passed"})
    after = cells({"1.5.1-cpu": "reproduced", "1.8.0-cpu": "other_failure"})
    assert describe_differences(before, after) == ["1.8.0-cpu: passed before, other failure now"]


def test_another_crash_is_a_difference_too():
    before, after = (
        cell("1.5.1-cpu", "reproduced", Failure(Kind.SIGNAL, signal=s)) for s in ("SIGFPE", "SIGSEGV")
    )
    assert describe_differences([before], [before]) == []
    assert describe_differences([before], [after]) == ["1.5.1-cpu: another failure now"]
