"""The layout of MXNet's repository: its tags, its folders, and where operators are registered."""

from app.builds.build import Backend
from app.libraries.library import Sources


def _tags_of(version: str) -> tuple[str, ...]:
    name = "2.0.0.beta1" if version == "2.0.0b1" else version
    return name, f"v{name}"  # the early tags begin with a `v`


SOURCES = Sources(
    tags_of=_tags_of,
    shipped_folders=("src/", "include/", "python/mxnet/", "3rdparty/"),  # the last has the submodules
    package_folder="python/mxnet",
    version_file="python/mxnet/libinfo.py",
    built_libraries=("lib/libmxnet.so", "build/libmxnet.so"),
    backend_files={Backend.MKLDNN: r"mkldnn|dnnl|onednn", Backend.GPU: r"\.cuh?$|cuda|cudnn|tensorrt|gpu"},
    file_affixes=r"^(?:mkldnn|dnnl|cudnn)_|(?:[-_]inl)?\.\w+$",  # as in `pooling-inl.h` and `mkldnn_pooling.cc`
    operator_files=("src/operator/*.cc", "src/ndarray/*.cc"),
    registration=r'(REGISTER_[A-Z_]*|add_alias)\("?([A-Za-z_][A-Za-z0-9_]*)',
)
