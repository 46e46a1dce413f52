"""The layout of PyTorch's repository: its tags, its folders, and where operators are defined."""

import re

from app.builds.build import Backend
from app.libraries.library import Sources

_BACKEND_FILES = {
    Backend.MKLDNN: r"mkldnn|onednn|ideep",
    Backend.GPU: r"\.(?:cuh?|mm|metal)$|cuda|cudnn|triton|/(?:mps|xpu|hip|miopen|vulkan)/",
}


def _backend_of(path: str) -> Backend | None:
    return next((backend for backend, pattern in _BACKEND_FILES.items() if re.search(pattern, path)), None)


def _unit_of(path: str) -> str:
    """Give one name to `BinaryOps.cpp`, `BinaryOps.h` and `BinaryOpsKernel.cpp`."""
    return re.sub(r"(?:Kernels?)?\.\w+$", "", path.rpartition("/")[2])


SOURCES = Sources(
    tags_of=lambda version: (f"v{version}",),
    shipped_folders=("aten/", "c10/", "torch/", "third_party/", "tools/autograd/"),
    package_folder="torch",
    version_file="version.txt",
    backend_of=_backend_of,
    unit_of=_unit_of,
    operator_files=("aten/src/ATen/native/*.cpp",),
    registration=r"(TORCH_(META|IMPL)_FUNC2?\(|Tensor[&>]? +)([a-z_][a-z0-9_]*)[(),]",
)
