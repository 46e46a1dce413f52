"""What a CUDA wheel needs: its toolkit from conda-forge, a new enough driver, and a card that it has code for.

Each `missing_` method returns the end of the sentence "It needs …", or None if nothing is missing.
"""

import re
from dataclasses import dataclass

from packaging.version import Version

# A GPU run gets this much on top of its memory limit, because CUDA and cuDNN use the host's memory too.
CUDA_MEMORY_MB = 4096

# Each ends the sentence "It needs …".
ANOTHER_CAPABILITY = "a GPU with another compute capability"
ANOTHER_DRIVER = "a driver that suits this build's CUDA"
WORKING_CARD = "a GPU that CUDA can open"
MORE_CARDS = "more than the one GPU that a run gets"

DRIVER_LIBRARY = re.compile(r"libcuda\.so|libnvidia-")
TOOLKIT_LIBRARY = re.compile(r"libcu(?:dart|blas|dnn)\.so")


@dataclass(frozen=True)
class Cuda:
    version: str
    packages: tuple[str, ...] = ()  # empty if conda-forge does not have this version
    oldest_driver: str = "0"
    capabilities: str = ""  # the compute capabilities that the wheel has kernels for, if they are known
    comes_with_wheel: bool = False  # then it needs no toolkit

    def missing_toolkit(self) -> str | None:
        is_available = self.packages or self.comes_with_wheel
        return None if is_available else f"CUDA {self.version}, which crashgrid cannot get from conda-forge"

    def missing_driver(self, driver: str) -> str | None:
        if Version(driver) < Version(self.oldest_driver):
            return f"NVIDIA driver {self.oldest_driver} or newer, and this host has {driver}"
        return None

    def missing_card(self, build_id: str, card_name: str, capability: str) -> str | None:
        """A kernel runs on cards with the same major capability and at least its minor capability."""
        card, kernels = Version(capability), list(map(Version, self.capabilities.split()))
        if not kernels or any(kernel.major == card.major and kernel <= card for kernel in kernels):
            return None
        age = "old" if card > kernels[-1] else "new"
        return (
            f"another GPU: {build_id} is too {age} for the {card_name} (compute capability {capability}; "
            f"the wheel has kernels for {kernels[0]} to {kernels[-1]})"
        )
