"""Adds CUDA's libraries, the driver's libraries and one card to the sandbox of a GPU build."""

from dataclasses import dataclass
from pathlib import Path

CUDA, DRIVER = "/opt/cuda", "/opt/driver"

# libcuda looks here to learn that the kernel's modules are loaded, and how memory is laid out.
_SYSFS = ("/sys/module/nvidia", "/sys/module/nvidia_uvm", "/sys/devices/system/node")


@dataclass(frozen=True)
class Device:
    uuid: str
    nodes: tuple[Path, ...]
    libraries: tuple[Path, ...]  # the driver's libraries, whose version must match the kernel module


def gpu_arguments(toolkit: Path | None, device: Device | None) -> list[str]:
    """These arguments must come after the script's variables, so that a script cannot choose another card."""
    arguments = ["--ro-bind", str(toolkit), CUDA] if toolkit else []
    if device:
        for node in device.nodes:
            arguments += ["--dev-bind", str(node), f"/dev/{node.name}"]
        for library in device.libraries:
            arguments += ["--ro-bind", str(library), f"{DRIVER}/{library.name}"]
        for folder in _SYSFS:
            arguments += ["--ro-bind-try", folder, folder]
        arguments += ["--setenv", "CUDA_VISIBLE_DEVICES", device.uuid]
    return arguments


def gpu_library_folders(toolkit: Path | None, device: Device | None) -> list[str]:
    return [folder for folder, wanted in ((DRIVER, device), (f"{CUDA}/lib", toolkit)) if wanted]
