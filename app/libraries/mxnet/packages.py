"""The packages that MXNet's scripts may import, in versions that work with its builds."""

import re

from packaging.version import Version

from app.builds.build import Build
from app.libraries.library import Packages

# Each version works with the NumPy of every build, so that a change of verdict can only come from MXNet.
_SCIPY, _PANDAS, _MATPLOTLIB, _PILLOW = "scipy==1.5.4", "pandas==1.0.5", "matplotlib==3.2.2", "pillow==9.5.0"
_OPENCV = "opencv-python-headless==4.5.1.48"
_DATEUTIL = "python-dateutil==2.8.2"
_REQUIREMENTS = {
    "scipy": (_SCIPY,),
    "pandas": (_PANDAS, _DATEUTIL),
    "matplotlib": (_MATPLOTLIB, _DATEUTIL),
    "PIL": (_PILLOW,),
    "cv2": (_OPENCV,),
    "sklearn": ("scikit-learn==0.24.2", _SCIPY),
    "skimage": ("scikit-image==0.16.2", _SCIPY, _MATPLOTLIB, _PILLOW, _DATEUTIL),
    "h5py": ("h5py==2.10.0",),
    "tqdm": ("tqdm==4.66.5",),
    "nose": ("nose==1.3.7",),
    "pytest": ("pytest==7.4.4",),
}


def _requirements(build: Build) -> dict[str, tuple[str, ...]]:
    """ONNX and GluonCV have no version that works with every release."""
    onnx = "1.5.0" if build.release < Version("1.7") else "1.8.1"
    gluoncv = "0.10.5.post0" if build.release >= Version("1.4") else "0.4.0.post0"
    return _REQUIREMENTS | {
        "onnx": (f"onnx=={onnx}", "protobuf==3.20.3"),
        "gluoncv": (f"gluoncv=={gluoncv}", _SCIPY, _PANDAS, _MATPLOTLIB, _PILLOW, _OPENCV, _DATEUTIL),
    }


PACKAGES = Packages(
    requirements=_requirements,
    used_without_import={"onnx": re.compile(r"\bonnx\b"), "scipy": re.compile(r"\basscipy\(")},
    # OpenCV's usual wheel needs the libraries of a desktop. The headless one has the same module.
    excluded=("mxnet", "opencv-python"),
)
