import pytest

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


def test_a_script_with_no_failure_to_keep_gets_a_message(crashgrid, tmp_path):
    (tmp_path / "fine.py").write_text("print('no MXNet here')")
    done = crashgrid("minimize", tmp_path / "fine.py", "--build", "1.5.1-cpu")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("no failure to keep on this build. It ended without importing MXNet.\n")
