"""The form of a test in PyTorch's suite."""

from app.libraries.library import RegressionTests

REGRESSION_TESTS = RegressionTests(
    imports="""\
try:
    from torch.testing._internal.common_utils import run_tests, TestCase
except ImportError:  # It needs packages that only PyTorch's developers have.
    from unittest import main as run_tests, TestCase
""",
    standard_modules=("pathlib", "tempfile"),
    signature="def check_{name}(tmp_path):",
    ending="""

class TestReportedBug(TestCase):
    def test_{name}(self):
        for _ in range({repeats}):
            with tempfile.TemporaryDirectory() as folder:
                check_{name}(pathlib.Path(folder))


if __name__ == '__main__':
    run_tests()
""",
)
