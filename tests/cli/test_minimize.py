import pytest

from tests.support.reports import RELU, WANTED_ERROR

TOPK = """
import mxnet as mx

def best(scores):
    return mx.nd.topk(scores, k=3, ret_typ='value')

print(mx.nd.zeros(3))
print(best(mx.nd.ones((4, 50), dtype='float16')))
"""


@pytest.mark.long
def test_the_script_goes_to_stdout_and_the_rest_to_stderr(crashgrid, tmp_path):
    (tmp_path / "topk.py").write_text(TOPK)
    done = crashgrid("minimize", tmp_path / "topk.py", "--build", "1.5.1-cpu", "--compare", "1.3.0-cpu")
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == 2
    assert "topk" in done.stdout
    assert "Searching: " in done.stderr
    assert "Its matrix is the same as the original's, on 2 builds." in done.stderr


@pytest.mark.long
@pytest.mark.thorough
def test_a_wrong_result_is_minimised(crashgrid, write):
    report = write("relu.md", f"# A wrong result\n{RELU}.")
    done = crashgrid("minimize", report, "--build", "1.3.0-cpu", "--compare", "1.8.0-cpu")
    assert done.returncode == 0, done.stderr
    assert (len(done.stdout.splitlines()), "relu(" in done.stdout) == (2, True), done.stdout
    assert "It still prints: [0. 1.]" in done.stderr
    assert "Its matrix is the same as the original's, on 2 builds." in done.stderr


@pytest.mark.long
@pytest.mark.thorough
def test_a_missing_error_is_minimised_only_with_a_build_that_raises_it(crashgrid, write):
    report = write(
        "vsplit.md", WANTED_ERROR.replace(">>> mx.np.vsplit", ">>> mx.np.ones(2)\n>>> mx.np.vsplit")
    )
    done = crashgrid("minimize", report, "--build", "1.6.0-cpu", "--compare", "1.8.0-cpu")
    assert ("vsplit(" in done.stdout, "ones" in done.stdout) == (True, False), done.stdout + done.stderr
    assert "Its matrix is the same as the original's, on 2 builds." in done.stderr
    alone = crashgrid("minimize", report, "--build", "1.6.0-cpu", "--compare", "1.6.0-cpu")
    assert (alone.returncode, alone.stdout, "only with a build that raises" in alone.stderr) == (1, "", True)


def test_a_script_with_no_failure_to_keep_gets_a_message(crashgrid, tmp_path):
    (tmp_path / "fine.py").write_text("print('no MXNet here')")
    done = crashgrid("minimize", tmp_path / "fine.py", "--build", "1.5.1-cpu")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("no failure to keep on this build. It ended without importing MXNet.\n")
