"""What a script worker announces about its machine."""

from dataclasses import dataclass

_VECTORS = ("amx_tile", "avx512_bf16", "avx512_vnni", "avx512f", "avx2", "avx", "sse4_2")


@dataclass(frozen=True)
class Gpu:
    index: int  # as nvidia-smi counts
    name: str
    capability: str  # CUDA's compute capability, such as "9.0"
    memory_mb: int
    uuid: str = ""


@dataclass(frozen=True)
class Host:
    name: str
    cpu: str  # the model's name
    cpu_features: tuple[str, ...]  # those by which MKLDNN chooses its kernels
    cores: int
    memory_mb: int
    gpus: tuple[Gpu, ...] = ()
    driver: str | None = None  # the NVIDIA driver's version
    installed: tuple[str, ...] = ()  # build ids
    free_disk_mb: int = 0  # where the cache lies

    def describe(self) -> str:
        """For each run's record. The widest vector instructions decide which kernels MKLDNN takes."""
        widest = next((name for name in _VECTORS if name in self.cpu_features), None)
        gpus = dict.fromkeys(gpu.name for gpu in self.gpus)
        return f"{self.name} ({', '.join(filter(None, [self.cpu, widest, *gpus]))})"
