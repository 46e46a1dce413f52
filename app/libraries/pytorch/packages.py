"""The packages that PyTorch's scripts may import. Each build gets the newest version that fits its Python and NumPy.

torchvision is not among them, because its wheels work only with the official wheel of PyTorch.
"""

import re

from app.libraries.library import Packages

_SAME_NAME = "scipy pandas matplotlib onnx onnxscript einops h5py tqdm pytest expecttest psutil"
_REQUIREMENTS: dict[str, tuple[str, ...]] = {
    **{name: (name,) for name in _SAME_NAME.split()},
    "PIL": ("pillow",),
    "cv2": ("opencv-python-headless",),
    "sklearn": ("scikit-learn",),
}

PACKAGES = Packages(
    requirements=lambda build: _REQUIREMENTS,
    used_without_import={
        "onnxscript": re.compile(r"\bonnx\.(?:dynamo_)?export\b"),
        "expecttest": re.compile(r"\btesting\._internal\b"),
    },
    excluded=("torch",),
)
