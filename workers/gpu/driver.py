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
from app.text import one_line
from workers.sandbox.gpu import Device

NVIDIA_SMI = "nvidia-smi"
DEVICES = Path("/dev")

_QUERY = "--query-gpu=index,uuid,name,compute_cap,memory.total,driver_version"
_CARD = re.compile(r"^(\d+), (GPU-\S+), (.+), (\d+\.\d+), (\S+), ([\d.]+)$", re.M)
_MINOR = re.compile(r"^\s*Minor Number\s*:\s*(\d+)", re.M)
# libcuda opens the others by name, some of them by a name that ends in the driver's version.
_CUDA_LIBRARY = "libcuda.so.1"
_HELPERS = ("ml", "ptxjitcompiler", "fatbinaryloader", "nvvm*", "gpucomp")
_LIBRARY_FOLDERS = ("/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/local/nvidia/lib64", "/usr/lib")


@dataclass(frozen=True)
class Driver:
    version: str | None = None
    gpus: tuple[Gpu, ...] = ()  # those that CUDA_VISIBLE_DEVICES allows
    problem: str | None = None  # why there are none
    is_broken: bool = False


@functools.cache
def find_driver() -> Driver:
    """Asked once, since nvidia-smi can take seconds."""
    if not shutil.which(NVIDIA_SMI):
        return Driver(problem="this host has no NVIDIA driver")
    try:
        cards = _CARD.findall(_nvidia_smi(_QUERY, "--format=csv,noheader,nounits"))
    except HostError as error:
        return Driver(problem=str(error), is_broken=True)
    if not cards:
        return Driver(problem="nvidia-smi lists no GPU")
    gpus = _visible(
        [
            Gpu(int(index), name, capability, int(memory) if memory.isdigit() else 0, uuid)
            for index, uuid, name, capability, memory, _ in cards
        ]
    )
    return Driver(cards[0][-1], gpus, None if gpus else "CUDA_VISIBLE_DEVICES hides every GPU")


@functools.cache
def find_device(gpu: Gpu) -> Device:
    """The files through which a sandbox reaches this card and no other."""
    # A node's number need not be the card's index, least of all in a container.
    if not (minor := _MINOR.search(_nvidia_smi("--query", f"--id={gpu.uuid}"))):
        raise HostError(f"nvidia-smi names no device node for GPU {gpu.index}")
    nodes = tuple(DEVICES / name for name in ("nvidiactl", "nvidia-uvm", f"nvidia{minor[1]}"))
    if missing := [str(node) for node in nodes if not node.exists()]:
        raise HostError(f"the NVIDIA driver has not made {', '.join(missing)}")
    return Device(gpu.uuid, nodes, _libraries())


def _visible(gpus: list[Gpu]) -> tuple[Gpu, ...]:
    """As in CUDA, an entry is an index or the start of a UUID, and a bad one ends the list."""
    if (setting := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return tuple(gpus)
    chosen = []
    for entry in map(str.strip, setting.split(",")):
        found = [
            g for g in gpus if entry == str(g.index) or (entry[:4] == "GPU-" and g.uuid.startswith(entry))
        ]
        if len(found) != 1:
            break
        chosen += found
    return tuple(dict.fromkeys(chosen))


def _libraries() -> tuple[Path, ...]:
    for folder in (*os.environ.get("LD_LIBRARY_PATH", "").split(":"), *_LIBRARY_FOLDERS):
        if folder and (cuda := Path(folder, _CUDA_LIBRARY).absolute()).exists():
            places = (cuda.parent, cuda.resolve().parent)  # Debian links to them from afar
            helpers = (path for p in places for name in _HELPERS for path in p.glob(f"libnvidia-{name}.so.*"))
            return (cuda, *{path.name: path for path in sorted(helpers) if path.exists()}.values())
    raise HostError(f"the NVIDIA driver's {_CUDA_LIBRARY} is in no usual folder, nor on LD_LIBRARY_PATH")


def _nvidia_smi(*arguments: str) -> str:
    try:
        done = subprocess.run(
            [NVIDIA_SMI, *arguments], capture_output=True, text=True, errors="replace", timeout=30
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise HostError(f"nvidia-smi failed: {error}") from error
    if done.returncode:
        raise HostError(f"nvidia-smi failed: {one_line(done.stdout + done.stderr).rstrip('.')}")
    return done.stdout
