"""The packages that PyTorch's scripts may import. Each build gets the newest version that fits its Python and NumPy."""

import re

from packaging.version import Version

from app.builds.build import Backend, Build
from app.libraries.library import Packages

_SAME_NAME = """
    scipy pandas matplotlib onnx onnxscript onnxruntime einops opt_einsum h5py tqdm pytest expecttest psutil
    packaging parameterized safetensors
"""
_REQUIREMENTS: dict[str, tuple[str, ...]] = {
    **{name: (name,) for name in _SAME_NAME.split()},
    "PIL": ("pillow",),
    "cv2": ("opencv-python-headless",),
    "sklearn": ("scikit-learn",),
}
_SELF_TESTS = {
    # An old torchvision only warns if its native code does not load.
    "torchvision": "import torch, torchvision\ntorchvision.ops.nms(torch.ones(1, 4), torch.ones(1), 0.5)",
    # transformers loads its models only when they are used, and goes on without a PyTorch that it finds too old.
    "transformers": "import transformers.modeling_utils\nassert transformers.is_torch_available()",
}


def _requirements(build: Build) -> dict[str, tuple[str, ...]]:
    torchvision = _torchvision_for(build)
    return _REQUIREMENTS | {
        "torchvision": (torchvision,),
        "timm": ("timm", torchvision),
        "transformers": (_transformers_for(build),),
    }


def _transformers_for(build: Build) -> str:
    """Later versions need a newer PyTorch, although their wheels do not say so."""
    if build.release < Version("2.3"):
        return "transformers<4.47"
    return "transformers<5" if build.release < Version("2.9") else "transformers"


def _torchvision_for(build: Build) -> str:
    """Each series of PyTorch has its own series of torchvision: 0.14 for 1.13, 0.15 for 2.0, and so on."""
    release = build.release
    series = release.minor + (1 if release.major == 1 else 15)
    if build.backend is Backend.GPU or build.digest:
        return f"torchvision==0.{series}.{release.micro + (build.version == '2.0.0')}"
    # conda-forge's packages say which PyTorch they fit, except very old ones that claim to fit all.
    return f"torchvision>=0.{series}"


PACKAGES = Packages(
    requirements=_requirements,
    used_without_import={
        "onnxscript": re.compile(r"\bonnx\.(?:dynamo_)?export\b"),
        "expecttest": re.compile(r"\btesting\._internal\b|\b_(?:dynamo|inductor)\.test_case\b"),
        "opt_einsum": re.compile(r"\bbackends\.opt_einsum\b"),
    },
    excluded=("torch", "triton"),
    linked=("torchvision",),  # PyPI's wheel links to CUDA's build of PyTorch, and does not load without it.
    self_tests=_SELF_TESTS,
)
