"""The conventions of PyTorch's repository: its folders, where operators are defined, and the form of a test."""

from app.builds.build import Backend
from app.libraries.library import RegressionTests, Sources

SOURCES = Sources(
    shipped_folders=("aten/", "c10/", "torch/", "third_party/", "tools/autograd/"),
    package_folder="torch",
    version_file="version.txt",
    backend_files={
        Backend.MKLDNN: r"mkldnn|onednn|ideep",
        Backend.GPU: r"\.(?:cuh?|mm|metal)$|cuda|cudnn|triton|/(?:mps|xpu|hip|miopen|vulkan)/",
    },
    file_affixes=r"(?:Kernels?)?\.\w+$",  # as in `BinaryOps.h` and `BinaryOpsKernel.cpp`
    operator_files=("aten/src/ATen/native/*.cpp",),
    registration=r"(TORCH_(META|IMPL)_FUNC2?\(|Tensor[&>]? +)([a-z_][a-z0-9_]*)[(),]",
)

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
