"""MXNet's releases, their wheels, and what each needs to run."""

import re
from dataclasses import replace

from packaging.version import Version

from app.builds.build import Backend, Build, Runtime
from app.builds.cuda import Cuda
from app.libraries.library import Releases

NAME = "mxnet"

# Plain `mxnet` has MKLDNN from 1.7 on. `mxnet-mkl` has it from 1.2; before that it has Intel's
# older MKL2017 kernels. Each GPU wheel is the one for the newest CUDA of its version.
_WHEELS = (
    # version, date, cpu, mkldnn, gpu
    ("0.9.5", "2017-05-02", "mxnet==0.9.5.post2", None, "mxnet-cu80==0.9.5.post3"),
    ("0.10.0", "2017-05-26", "mxnet==0.10.0.post2", None, "mxnet-cu80==0.10.0.post2"),
    ("0.11.0", "2017-08-20", "mxnet==0.11.0", None, "mxnet-cu80==0.11.0"),
    ("0.12.1", "2017-11-16", "mxnet==0.12.1", None, "mxnet-cu90==0.12.1"),
    ("1.0.0", "2017-12-04", "mxnet==1.0.0.post4", None, "mxnet-cu91==1.0.0.post4"),
    ("1.1.0", "2018-02-20", "mxnet==1.1.0.post0", None, "mxnet-cu91==1.1.0.post0"),
    ("1.2.1", "2018-07-17", "mxnet==1.2.1.post1", "mxnet-mkl==1.2.1.post1", "mxnet-cu92==1.2.1.post1"),
    ("1.3.0", "2018-09-12", "mxnet==1.3.0", "mxnet-mkl==1.3.0", "mxnet-cu92==1.3.0.post0"),
    ("1.3.1", "2018-11-27", "mxnet==1.3.1", "mxnet-mkl==1.3.1", "mxnet-cu100==1.3.1"),
    ("1.4.1", "2019-05-14", "mxnet==1.4.1", "mxnet-mkl==1.4.1", "mxnet-cu101==1.4.1"),
    ("1.5.0", "2019-07-19", "mxnet==1.5.0", "mxnet-mkl==1.5.0", "mxnet-cu101==1.5.0"),
    ("1.5.1", "2019-09-30", "mxnet==1.5.1.post0", "mxnet-mkl==1.5.1.post0", "mxnet-cu101==1.5.1.post0"),
    ("1.6.0", "2020-02-21", "mxnet==1.6.0", "mxnet-mkl==1.6.0", "mxnet-cu102==1.6.0.post0"),
    ("1.7.0", "2020-08-28", "mxnet-native==1.7.0", "mxnet==1.7.0.post2", "mxnet-cu102==1.7.0.post1"),
    ("1.8.0", "2021-03-21", "mxnet-native==1.8.0.post0", "mxnet==1.8.0.post0", "mxnet-cu112==1.8.0.post0"),
    ("1.9.0", "2021-12-18", None, "mxnet==1.9.0", "mxnet-cu112==1.9.0"),
    ("1.9.1", "2022-05-17", None, "mxnet==1.9.1", "mxnet-cu117==1.9.1"),
    ("2.0.0b1", None, None, "mxnet==2.0.0b1", "mxnet-cu112==2.0.0b1"),  # pip never chose this beta
)

# One Python runs every release. 0.12.1 links against libgfortran 3.
_CONDA_PACKAGES = ("python=3.7", "libstdcxx-ng", "libgomp", "libgfortran=3.0.0", "libgfortran5", "zlib")
_DEPENDENCIES = (
    "requests==2.31.0", "urllib3==2.0.7", "idna==3.10", "charset-normalizer==3.4.0", "certifi==2024.8.30",
    "graphviz==0.8.4",
)  # fmt: skip

# conda-forge has nothing older than 9.2. Before CUDA 11, the wheels contain cuDNN and NCCL themselves.
# They also contain PTX, which does not count, because a newer card would have to compile it in every run.
_TOOLKITS = (
    Cuda("9.2", ("cudatoolkit=9.2",), "396.26", "3.0 3.5 5.0 6.0 6.1 7.0"),
    Cuda("10.0", ("cudatoolkit=10.0",), "410.48", "3.0 3.5 5.0 6.0 6.1 7.0 7.5"),
    Cuda("10.1", ("cudatoolkit=10.1",), "418.39", "3.0 3.5 5.0 6.0 6.1 7.0 7.5"),
    Cuda("10.2", ("cudatoolkit=10.2",), "440.33", "3.0 3.5 5.0 6.0 6.1 7.0 7.5"),
    Cuda("11.0", ("cudatoolkit=11.0", "cudnn=8", "nccl"), "450.51"),  # only own builds use this one
    Cuda("11.2", ("cudatoolkit=11.2", "cudnn=8.1", "nccl"), "450.80", "5.0 6.0 7.0 8.0 8.6"),
    Cuda("11.7", ("cudatoolkit=11.7", "cudnn=8", "nccl"), "450.80", "5.0 6.0 7.0 8.0 8.6"),
)


def _cuda(build: Build) -> Cuda | None:
    """A wheel that was made from a source tree names no CUDA version, and contains its own libraries."""
    if not (named := re.match(r"(?i)mxnet[-_]cu(\d{1,2})(\d)(?:mkl)?(?:==|-)", build.wheel)):
        return None
    version = f"{named[1]}.{named[2]}"
    cuda = next((toolkit for toolkit in _TOOLKITS if toolkit.version == version), Cuda(version))
    return replace(cuda, capabilities="") if build.digest else cuda  # an own build may have any kernels


def _runtime(build: Build) -> Runtime:
    numpy = "numpy==1.14.6" if build.release < Version("1.5") else "numpy==1.18.5"
    return Runtime(
        python="3.7",
        conda_packages=_CONDA_PACKAGES,
        dependencies=(numpy, *_DEPENDENCIES),
        cuda=_cuda(build),
        can_fork=build.release.release[:2] >= (1, 5),  # before 1.5, a forked child aborts as it exits
        hides_async_errors=Version("1.2") <= build.release < Version("1.5"),
        # This wheel is packed with UPX, and conda-forge's unwinder aborts in it instead of raising an error.
        needs_host_libgcc=build.wheel == "mxnet==1.6.0" or build.wheel.startswith("mxnet-1.6.0-"),
    )


RELEASES = Releases(
    prefix="",
    builds=tuple(
        Build(NAME, str(version), backend, wheel)
        for version, _, *wheels in _WHEELS
        for backend, wheel in zip(Backend, wheels, strict=True)
        if wheel
    ),
    # These include the last release of each CPU backend, and 1.6.0 on both to tell the backends apart.
    default_ids=(
        "1.3.0-cpu", "1.5.1-cpu", "1.6.0-cpu", "1.6.0-mkldnn", "1.8.0-cpu", "1.9.1-mkldnn", "2.0.0b1-mkldnn",
    ),
    default_gpu_id="1.9.1-gpu",
    runtime=_runtime,
    dates={str(version): date for version, date, *_ in _WHEELS if date},
)  # fmt: skip
