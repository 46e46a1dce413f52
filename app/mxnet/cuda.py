"""What the CUDA wheels need: their libraries on conda-forge, a driver, and a card that they have code for."""

import re
from dataclasses import dataclass

from packaging.version import Version

from app.mxnet.releases import Build

# Added to a run's memory limit: a CUDA context and cuDNN's kernels lie in the host's memory too.
CUDA_MEMORY_MB = 4096

DRIVER_LIBRARY = re.compile(r"libcuda\.so|libnvidia-")
TOOLKIT_LIBRARY = re.compile(r"libcu(?:dart|blas|dnn)\.so")


@dataclass(frozen=True)
class Toolkit:
    packages: tuple[str, ...]
    oldest_driver: str
    kernels: str = ""  # the compute capabilities that its releases hold code for, read from their libraries


# conda-forge has nothing older than 9.2. Before CUDA 11 the wheels hold cuDNN and NCCL themselves.
# Those also hold PTX, which does not count: a newer card would have to compile it anew in every run.
TOOLKITS = {
    "9.2": Toolkit(("cudatoolkit=9.2",), "396.26", "3.0 3.5 5.0 6.0 6.1 7.0"),
    "10.0": Toolkit(("cudatoolkit=10.0",), "410.48", "3.0 3.5 5.0 6.0 6.1 7.0 7.5"),
    "10.1": Toolkit(("cudatoolkit=10.1",), "418.39", "3.0 3.5 5.0 6.0 6.1 7.0 7.5"),
    "10.2": Toolkit(("cudatoolkit=10.2",), "440.33", "3.0 3.5 5.0 6.0 6.1 7.0 7.5"),
    "11.0": Toolkit(("cudatoolkit=11.0", "cudnn=8", "nccl"), "450.51"),  # only for own builds
    "11.2": Toolkit(("cudatoolkit=11.2", "cudnn=8.1", "nccl"), "450.80", "5.0 6.0 7.0 8.0 8.6"),
    "11.7": Toolkit(("cudatoolkit=11.7", "cudnn=8", "nccl"), "450.80", "5.0 6.0 7.0 8.0 8.6"),
}

_CUDA_WHEEL = re.compile(r"mxnet[-_]cu(\d{1,2})(\d)(?:mkl)?(?:==|-)", re.I)


def cuda_version(wheel: str) -> str | None:
    """From a requirement or a file name. A wheel made from a source tree has none: it brings its libraries."""
    found = _CUDA_WHEEL.match(wheel)
    return f"{found[1]}.{found[2]}" if found else None


def lacks_toolkit(build: Build) -> str | None:
    """This, like the next two, ends the sentence "It needs …"."""
    version = cuda_version(build.wheel)
    if version is None or version in TOOLKITS:
        return None
    return f"CUDA {version}, and crashgrid can get only {', '.join(TOOLKITS)} from conda-forge"


def lacks_driver(build: Build, driver: str) -> str | None:
    toolkit = TOOLKITS.get(cuda_version(build.wheel) or "")
    if toolkit and Version(driver) < Version(toolkit.oldest_driver):
        return f"NVIDIA driver {toolkit.oldest_driver} or newer, and this host has {driver}"
    return None


def lacks_card(build: Build, name: str, capability: str) -> str | None:
    """A kernel runs on its own generation, from its minor number up. An own build's self-test must tell."""
    toolkit = None if build.digest else TOOLKITS.get(cuda_version(build.wheel) or "")
    card, kernels = Version(capability), list(map(Version, toolkit.kernels.split() if toolkit else ()))
    if not kernels or any(kernel.major == card.major and kernel <= card for kernel in kernels):
        return None
    age = "old" if card > kernels[-1] else "new"
    return (
        f"another GPU: {build.id} is too {age} for the {name} (compute capability {capability}; "
        f"the wheel has kernels for {kernels[0]} to {kernels[-1]})"
    )
