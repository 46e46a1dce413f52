"""Finds the host's NVIDIA driver: its cards, device nodes and libraries."""

import functools
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from app.errors import HostError
from app.hosts import Gpu
from app.text import tail_as_one_line
from workers.sandbox.environment import Device

NVIDIA_SMI = "nvidia-smi"
DEVICES = Path("/dev")

_QUERY = "--query-gpu=index,uuid,name,compute_cap,memory.total,driver_version"
_CARD = re.compile(r"^(\d+), (GPU-\S+), (.+), (\d+\.\d+), (\S+), ([\d.]+)$", re.M)
_MINOR = re.compile(r"^\s*Minor Number\s*:\s*(\d+)", re.M)
_CUDA_LIBRARY = "libcuda.so.1"
# libcuda opens these libraries by name. Some of the names end in the driver's version.
_HELPERS = ("ml", "ptxjitcompiler", "fatbinaryloader", "nvvm*", "gpucomp")
_LIBRARY_FOLDERS = ("/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/local/nvidia/lib64", "/usr/lib")


@dataclass(frozen=True)
class Driver:
    version: str | None = None
    gpus: tuple[Gpu, ...] = ()  # the GPUs that CUDA_VISIBLE_DEVICES allows
    problem: str | None = None  # why there are no GPUs
    is_broken: bool = False


@functools.cache
def find_driver() -> Driver:
    """The result is cached, because nvidia-smi can take seconds."""
    if not shutil.which(NVIDIA_SMI):
        return Driver(problem="this host has no NVIDIA driver")
    try:
        cards = _CARD.findall(_run_nvidia_smi(_QUERY, "--format=csv,noheader,nounits"))
    except HostError as error:
        return Driver(problem=str(error), is_broken=True)
    if not cards:
        return Driver(problem="nvidia-smi lists no GPU")
    gpus = [
        Gpu(int(index), name, capability, int(memory) if memory.isdigit() else 0, uuid)
        for index, uuid, name, capability, memory, _ in cards
    ]
    visible = _visible_gpus(gpus)
    return Driver(cards[0][-1], visible, None if visible else "CUDA_VISIBLE_DEVICES hides every GPU")


@functools.cache
def find_device_files(gpu: Gpu) -> Device:
    """Return the files that let a sandbox use this card and no other."""
    # A device node's number can differ from the card's index, especially in a container.
    if not (minor := _MINOR.search(_run_nvidia_smi("--query", f"--id={gpu.uuid}"))):
        raise HostError(f"nvidia-smi reports no device node for GPU {gpu.index}")
    nodes = tuple(DEVICES / name for name in ("nvidiactl", "nvidia-uvm", f"nvidia{minor[1]}"))
    if missing := [str(node) for node in nodes if not node.exists()]:
        raise HostError(f"the NVIDIA driver has not created {', '.join(missing)}")
    return Device(gpu.uuid, nodes, _find_libraries())


def _visible_gpus(gpus: list[Gpu]) -> tuple[Gpu, ...]:
    """As in CUDA, an entry is an index or the start of a UUID, and an invalid entry ends the list."""
    if (setting := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return tuple(gpus)
    chosen = []
    for entry in map(str.strip, setting.split(",")):
        is_uuid = entry.startswith("GPU-")
        matches = [gpu for gpu in gpus if entry == str(gpu.index) or (is_uuid and gpu.uuid.startswith(entry))]
        if len(matches) != 1:
            break
        chosen += matches
    return tuple(dict.fromkeys(chosen))


def _find_libraries() -> tuple[Path, ...]:
    for folder in (*os.environ.get("LD_LIBRARY_PATH", "").split(":"), *_LIBRARY_FOLDERS):
        if folder and (cuda := Path(folder, _CUDA_LIBRARY).absolute()).exists():
            places = (cuda.parent, cuda.resolve().parent)  # on Debian, libcuda is a link into another folder
            helpers = (path for p in places for name in _HELPERS for path in p.glob(f"libnvidia-{name}.so.*"))
            return (cuda, *{path.name: path for path in sorted(helpers) if path.exists()}.values())
    raise HostError(f"the NVIDIA driver's {_CUDA_LIBRARY} is not in a usual folder or on LD_LIBRARY_PATH")


def _run_nvidia_smi(*arguments: str) -> str:
    command = [NVIDIA_SMI, *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=30)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise HostError(f"nvidia-smi failed: {error}") from error
    if done.returncode:
        raise HostError(f"nvidia-smi failed: {tail_as_one_line(done.stdout + done.stderr).rstrip('.')}")
    return done.stdout
