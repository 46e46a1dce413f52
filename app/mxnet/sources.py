"""How MXNet's repository is laid out: its tags, its folders, and where operators are registered."""

import re

from app.mxnet.releases import REPOSITORY, Backend

CLONE_URL = f"https://github.com/{REPOSITORY}.git"
COMMIT_URL = f"https://github.com/{REPOSITORY}/commit/{{sha}}"

_ODD_TAGS = {"2.0.0b1": "2.0.0.beta1"}


def tags_of(version: str) -> tuple[str, ...]:
    """The names that a release's tag may have. Early ones begin with a `v`."""
    name = _ODD_TAGS.get(version, version)
    return name, f"v{name}"


# What goes into a wheel. A submodule's update shows as one path under 3rdparty.
SHIPPED = ("src/", "include/", "python/mxnet/", "3rdparty/")
PYTHON_FOLDER = "python/"

_OWN_FILES = {
    Backend.MKLDNN: re.compile(r"mkldnn|dnnl|onednn"),
    Backend.GPU: re.compile(r"\.cuh?$|cuda|cudnn|tensorrt|gpu"),
}


def backend_of(path: str) -> Backend | None:
    """The only backend that compiles this file, if it is not common to all."""
    return next((backend for backend, pattern in _OWN_FILES.items() if pattern.search(path)), None)


def unit_of(path: str) -> str:
    """One name for `pooling.cc`, `pooling-inl.h` and `mkldnn_pooling.cc`, which make up one operator."""
    return re.sub(r"^(?:mkldnn|dnnl|cudnn)_|(?:[-_]inl)?\.\w+$", "", path.rpartition("/")[2])


OPERATOR_SOURCES = ("src/operator/*.cc", "src/ndarray/*.cc")
# Git's extended syntax and Python's both read this. The name is the last group.
REGISTRATION = r'(REGISTER_[A-Z_]*|add_alias)\("?([A-Za-z_][A-Za-z0-9_]*)'
