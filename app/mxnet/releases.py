"""The catalogue: MXNet's releases, their wheels, and what each needs to run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from packaging.version import Version

from app.errors import InputError

REPOSITORY = "apache/mxnet"
REPOSITORY_ALIASES = ("apache/incubator-mxnet", "dmlc/mxnet")
RELEASE_ID = re.compile(r"[\d.]+(?:b\d)?(?:-(?:cpu|mkl|gpu|cu|onednn)\w*)?$")  # or a slip for one


class Backend(StrEnum):
    CPU = "cpu"
    MKLDNN = "mkldnn"
    GPU = "gpu"

    @property
    def label(self) -> str:
        return self.name


@dataclass(frozen=True)
class Build:
    version: str
    backend: Backend
    wheel: str  # a release's requirement, or the file name of a maintainer's own wheel
    name: str | None = None  # only a maintainer's own build has one
    digest: str | None = None  # SHA-256 of that wheel

    @cached_property
    def id(self) -> str:
        return self.name or f"{self.version}-{self.backend}"

    @property
    def label(self) -> str:
        """Its column in a matrix, and its name in a sentence about versions."""
        return self.name or self.version

    @cached_property
    def release(self) -> Version:
        return Version(self.version)

    @property
    def numpy(self) -> str:
        return "numpy==1.14.6" if self.release < Version("1.5") else "numpy==1.18.5"

    @property
    def hides_async_errors(self) -> bool:
        """Here an error that nobody reads survives `waitall()`; only NaiveEngine shows it."""
        return Version("1.2") <= self.release < Version("1.5")

    @property
    def needs_host_libgcc(self) -> bool:
        """This wheel is UPX-packed, and conda-forge's unwinder aborts in it instead of raising."""
        return self.wheel == "mxnet==1.6.0" or self.wheel.startswith("mxnet-1.6.0-")


# One Python runs every release. 0.12.1 links against libgfortran 3.
RUNTIME_PYTHON = "3.7"
RUNTIME_PACKAGES = ("python=3.7", "libstdcxx-ng", "libgomp", "libgfortran=3.0.0", "libgfortran5", "zlib")
RUNTIME_WHEELS = (
    "requests==2.31.0",
    "urllib3==2.0.7",
    "idna==3.10",
    "charset-normalizer==3.4.0",
    "certifi==2024.8.30",
    "graphviz==0.8.4",
)

# Plain `mxnet` has MKLDNN from 1.7 on. `mxnet-mkl` has it from 1.2; before that it holds Intel's
# older MKL2017 kernels. A GPU build is its version's newest CUDA.
_WHEELS = (
    # version, cpu, mkldnn, gpu
    ("0.9.5", "mxnet==0.9.5.post2", None, "mxnet-cu80==0.9.5.post3"),
    ("0.10.0", "mxnet==0.10.0.post2", None, "mxnet-cu80==0.10.0.post2"),
    ("0.11.0", "mxnet==0.11.0", None, "mxnet-cu80==0.11.0"),
    ("0.12.1", "mxnet==0.12.1", None, "mxnet-cu90==0.12.1"),
    ("1.0.0", "mxnet==1.0.0.post4", None, "mxnet-cu91==1.0.0.post4"),
    ("1.1.0", "mxnet==1.1.0.post0", None, "mxnet-cu91==1.1.0.post0"),
    ("1.2.1", "mxnet==1.2.1.post1", "mxnet-mkl==1.2.1.post1", "mxnet-cu92==1.2.1.post1"),
    ("1.3.0", "mxnet==1.3.0", "mxnet-mkl==1.3.0", "mxnet-cu92==1.3.0.post0"),
    ("1.3.1", "mxnet==1.3.1", "mxnet-mkl==1.3.1", "mxnet-cu100==1.3.1"),
    ("1.4.1", "mxnet==1.4.1", "mxnet-mkl==1.4.1", "mxnet-cu101==1.4.1"),
    ("1.5.0", "mxnet==1.5.0", "mxnet-mkl==1.5.0", "mxnet-cu101==1.5.0"),
    ("1.5.1", "mxnet==1.5.1.post0", "mxnet-mkl==1.5.1.post0", "mxnet-cu101==1.5.1.post0"),
    ("1.6.0", "mxnet==1.6.0", "mxnet-mkl==1.6.0", "mxnet-cu102==1.6.0.post0"),
    ("1.7.0", "mxnet-native==1.7.0", "mxnet==1.7.0.post2", "mxnet-cu102==1.7.0.post1"),
    ("1.8.0", "mxnet-native==1.8.0.post0", "mxnet==1.8.0.post0", "mxnet-cu112==1.8.0.post0"),
    ("1.9.0", None, "mxnet==1.9.0", "mxnet-cu112==1.9.0"),
    ("1.9.1", None, "mxnet==1.9.1", "mxnet-cu117==1.9.1"),
    ("2.0.0b1", None, "mxnet==2.0.0b1", "mxnet-cu112==2.0.0b1"),
)

CATALOGUE: dict[str, Build] = {
    build.id: build
    for version, *wheels in _WHEELS
    for backend, wheel in zip(Backend, wheels, strict=True)
    if wheel
    for build in [Build(str(version), backend, wheel)]
}

# Old to new, with each CPU backend's last release, and 1.6.0 on both to tell the backends apart.
DEFAULT_BUILDS = (
    "1.3.0-cpu",
    "1.5.1-cpu",
    "1.6.0-cpu",
    "1.6.0-mkldnn",
    "1.8.0-cpu",
    "1.9.1-mkldnn",
    "2.0.0b1-mkldnn",
)
DEFAULT_GPU_BUILD = "1.9.1-gpu"


class Catalogue:
    """The releases, and a maintainer's own builds, each after the release of its version."""

    def __init__(self, own: Iterable[Build] = ()) -> None:
        ordered = sorted([*CATALOGUE.values(), *own], key=lambda b: (b.release, b.name or ""))
        self.builds = {build.id: build for build in ordered}

    def find(self, build_id: str) -> Build:
        if build := self.builds.get(build_id):
            return build
        if "," in build_id:
            raise InputError(f"unknown build {build_id[:80]!r}: give one id at a time")
        siblings = [b.id for b in self.builds.values() if b.version == build_id.partition("-")[0]]
        hint = f"that version has {', '.join(siblings)}" if siblings else None
        raise InputError(
            f"unknown build {build_id[:80]!r}: {hint or '`crashgrid builds list` shows them all'}"
        )

    def in_order(self, build_ids: Iterable[str]) -> list[Build]:
        """These builds, once each, from old to new."""
        wanted = {self.find(build_id).id for build_id in build_ids}
        return [build for build in self.builds.values() if build.id in wanted]


RELEASES = Catalogue()
find_build = RELEASES.find
