"""A script worker describes its machine with these classes."""

from dataclasses import dataclass

# The widest vector instructions come first.
_VECTOR_FEATURES = ("amx_tile", "avx512_bf16", "avx512_vnni", "avx512f", "avx2", "avx", "sse4_2")


@dataclass(frozen=True)
class Gpu:
    index: int  # the card's number in nvidia-smi
    name: str
    capability: str  # CUDA's compute capability, such as "9.0"
    memory_mb: int
    uuid: str = ""


@dataclass(frozen=True)
class Host:
    name: str
    cpu: str  # the model's name
    cpu_features: tuple[str, ...]  # the features that MKLDNN uses to choose its kernels
    cores: int
    memory_mb: int
    gpus: tuple[Gpu, ...] = ()
    driver: str | None = None  # the NVIDIA driver's version
    installed: tuple[str, ...] = ()  # build ids
    free_disk_mb: int = 0  # on the disk of the cache
    sandbox: str | None = None
    unfit_for: tuple[str, ...] = ()  # the ids of the GPU builds that need another card or driver

    def describe(self) -> str:
        """This text is stored with each run. MKLDNN's kernels depend on the vector instructions."""
        widest = next((name for name in _VECTOR_FEATURES if name in self.cpu_features), None)
        gpus = dict.fromkeys(gpu.name for gpu in self.gpus)
        return f"{self.name} ({', '.join(filter(None, [self.cpu, widest, *gpus]))})"
