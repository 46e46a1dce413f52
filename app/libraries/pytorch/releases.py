"""PyTorch's releases. CPU builds come from conda-forge, because PyPI has only CUDA wheels of up to 3 GB."""

import re
from dataclasses import replace

from packaging.version import Version

from app.builds.build import Backend, Build, Runtime, Source
from app.builds.cuda import Cuda
from app.libraries.library import Releases

NAME, _PREFIX = "pytorch", "torch-"
_NIGHTLIES = "https://download.pytorch.org/whl/nightly"

# These builds have MKL, as the official wheels do. conda-forge has no build of 2.2 or 2.11.
_RELEASES = {
    # version: date, conda-forge's build, Python, NumPy, the CUDA of the official wheel
    "1.12.1": ("2022-08-05", "cpu_py310h02c325b_1", "3.10", "1.23.5", "10.2"),
    "1.13.1": ("2022-12-15", "cpu_py310hd11e9c7_1", "3.10", "1.23.5", "11.7"),
    "2.0.0": ("2023-03-15", "cpu_mkl_py310h6d3c8b7_104", "3.10", "1.26.4", "11.7"),
    "2.1.2": ("2023-12-14", "cpu_mkl_py311h9835ca6_104", "3.11", "1.26.4", "12.1"),
    "2.3.1": ("2024-06-05", "cpu_mkl_py311hcb16b95_100", "3.11", "1.26.4", "12.1"),
    "2.4.1": ("2024-09-04", "cpu_mkl_py311_h217b6e6_106", "3.11", "2.1.3", "12.1"),
    "2.5.1": ("2024-10-29", "cpu_mkl_py311_he84fd7d_117", "3.11", "2.1.3", "12.4"),
    "2.6.0": ("2025-01-29", "cpu_mkl_py311_he84fd7d_104", "3.11", "2.1.3", "12.4"),
    "2.7.1": ("2025-06-04", "cpu_mkl_py312_h8abce0f_103", "3.12", "2.3.5", "12.6"),
    "2.8.0": ("2025-08-06", "cpu_mkl_py312_hb1fc07b_102", "3.12", "2.3.5", "12.8"),
    "2.9.1": ("2025-11-12", "cpu_mkl_py312_h73e021d_105", "3.12", "2.3.5", "12.8"),
    "2.10.0": ("2026-01-21", "cpu_mkl_py312_hca44ed5_103", "3.12", "2.3.5", "12.8"),
    "2.12.1": ("2026-06-17", "cpu_mkl_py311_h8dcea03_100", "3.11", "2.3.5", "13.0"),
    "2.13.0": ("2026-07-08", "cpu_mkl_py312_h999dc20_102", "3.12", "2.3.5", "13.0"),
    "2.14.1": ("2026-09-30", "cpu_mkl_py313_h7b4a8e5_100", "3.13", "2.5.4", "13.0"),
}
_OLDEST_DRIVERS = {"10": "440.33", "11": "450.80", "12": "525.60", "13": "580.65"}  # by CUDA's major version
# The compute capabilities that the official wheels have kernels for, by their CUDA.
_CAPABILITIES = {
    "10.2": "3.7 5.0 6.0 7.0",
    "11.7": "3.7 5.0 6.0 7.0 7.5 8.0 8.6",
    **dict.fromkeys(["12.1", "12.4", "12.6"], "5.0 6.0 7.0 7.5 8.0 8.6 9.0"),
    "12.8": "7.0 7.5 8.0 8.6 9.0 10.0 12.0",
    "13.0": "7.5 8.0 8.6 9.0 10.0 12.0",
}
_NUMPY_FOR_PYTHON = {"3.8": "1.24.4", "3.9": "1.26.4", "3.10": "1.26.4", "3.11": "1.26.4", "3.12": "1.26.4"}


def _cuda(version: str, capabilities: str = "") -> Cuda:
    oldest_driver = _OLDEST_DRIVERS.get(version.partition(".")[0], "0")
    return Cuda(version, oldest_driver=oldest_driver, capabilities=capabilities, comes_with_wheel=True)


def _runtime(build: Build) -> Runtime:
    if build.digest:
        return _own_runtime(build)
    _, _, python, numpy, cuda = _RELEASES[build.version]
    if build.backend is Backend.GPU:
        return _wheel_runtime(build, python, numpy, _cuda(cuda, _CAPABILITIES[cuda]))
    packages = (build.wheel, f"python={python}", f"numpy={numpy}", _setuptools_for(build))
    # With a newer SLEEF, its headers do not compile, and `torch.compile` silently uses no vector instructions.
    sleef = ("sleef=3.5.1",) if build.version == "2.0.0" else ()
    return Runtime(python, packages + sleef, (f"numpy=={numpy}",), Source.CONDA, is_asynchronous=False)


def _own_runtime(build: Build) -> Runtime:
    """A wheel's name tells its Python and its CUDA, as in `torch-2.9.0+cu128-cp312-cp312-linux_x86_64.whl`."""
    tag = re.search(r"-cp3(\d+)-", build.wheel)
    python = f"3.{tag[1]}" if tag else "3.12"
    earlier = [numpy for version, (*_, numpy, _) in _RELEASES.items() if Version(version) <= build.release]
    numpy = _NUMPY_FOR_PYTHON.get(python) or max(["2.3.5", *earlier], key=Version)
    if not (cuda := re.search(r"\+cu(\d\d)(\d)", build.wheel)):
        return _wheel_runtime(build, python, numpy, None)
    # Only its own index has the Triton that a CUDA nightly requires.
    index = f"{_NIGHTLIES}/cu{cuda[1]}{cuda[2]}" if build.release.is_devrelease else None
    return replace(_wheel_runtime(build, python, numpy, _cuda(f"{cuda[1]}.{cuda[2]}")), index=index)


def _setuptools_for(build: Build) -> str:
    """Triton and `torch.compile` import setuptools, but many wheels do not list it as a dependency."""
    return "setuptools<80" if build.release < Version("2.5") else "setuptools"  # for `pkg_resources`


def _wheel_runtime(build: Build, python: str, numpy: str, cuda: Cuda | None) -> Runtime:
    packages = (f"python={python}", "libstdcxx-ng", "libgomp", "zlib", _setuptools_for(build))
    source = Source.WHEEL_WITH_DEPENDENCIES
    return Runtime(python, packages, (f"numpy=={numpy}",), source, cuda, is_asynchronous=cuda is not None)


def _build(version: str, backend: Backend) -> Build:
    on_conda_forge = f"pytorch=={version}[build={_RELEASES[version][1]}]"
    wheel = f"torch=={version}" if backend is Backend.GPU else on_conda_forge
    return Build(NAME, version, backend, wheel, prefix=_PREFIX)


RELEASES = Releases(
    prefix=_PREFIX,
    builds=tuple(_build(version, backend) for version in _RELEASES for backend in Backend),
    # The newest release on both backends, and an older one to show a regression. That takes two installs.
    default_ids=("torch-2.5.1-mkldnn", "torch-2.14.1-cpu", "torch-2.14.1-mkldnn"),
    default_gpu_id="torch-2.14.1-gpu",
    runtime=_runtime,
    dates={version: date for version, (date, *_) in _RELEASES.items()},
    has_one_per_series=True,
    project="torch",
    index="https://download.pytorch.org/whl/cpu",
    nightly_index=f"{_NIGHTLIES}/cpu",
    backends=(Backend.CPU, Backend.MKLDNN),
    also_installed=lambda version: ("numpy<2" if version < Version("2.3") else "numpy",),
)
