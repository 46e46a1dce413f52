"""PyTorch's errors that are about the build or the host, and not about the reported bug."""

import re

from app.builds.cuda import ANOTHER_CAPABILITY, ANOTHER_DRIVER, MORE_CARDS, WORKING_CARD
from app.libraries.library import Signs

SIGNS = Signs(
    no_gpu=r"not compiled with CUDA|Found no NVIDIA driver|No CUDA GPUs are available|Cannot access accelerator device"
    r"|not linked with support for cuda|arguments from the 'CUDA' backend|ATen_cuda library|doesn't have NCCL",
    missing_file=r"The provided filename .* does not exist|open file failed because of errno 2",
    out_of_memory=r"can't allocate memory|not enough memory|failed to map segment from shared object",
    missing_api=r"'_OpNamespace'.* has no attribute|has no overload name|No such operator"
    r"|received an invalid combination of arguments|is now removed|has been removed|Invalid backend: "
    r"|not yet supported for torch\.compile|Dynamo is not supported on Python",
    missing_feature=re.compile(r"(?:compiled|built) without (\w+)|not compiled with (\w+) support"),
    asks_about_build=r"is_available|device_count|is_built|has_mkl\w*",
    other_needs={
        r"InvalidCxxCompiler|No working C\+\+ compiler|Failed to find C compiler": (
            "a C++ compiler: install `g++` on the worker"
        ),
        r"Unable to find address for": "a network interface other than loopback",
        r"(?i)support for (?:mps|xpu|xla|hip) devices|with XPU enabled|from the 'MPS' backend": "another kind of GPU",
        r"Ninja is required": "Ninja, to build an extension",
        r"^(?:[\w.]+\.)?(?:SkipTest|Skipped)\b": "a test that runs, and is not skipped",
    },
    gpu_needs={
        r"GPUTooOldForTriton|too old to be supported by the triton|only supports? (?:Ampere|Hopper|Turing)"
        r"|Device does not support bfloat16|fp8\w+ (?:data type is )?not supported (?:in this arch|on CUDA arch)"
        r"|is not compatible with the current PyTorch installation": ANOTHER_CAPABILITY,
        r"driver on your system is too old": ANOTHER_DRIVER,
        # After the warning "CUDA initialization", a script that can choose its device goes on with the CPU.
        r"No CUDA GPUs are available|Found no NVIDIA driver|Warning: CUDA initialization: "
        r"|CUDA driver initialization failed|CUDA unknown error - |error from cudaGetDeviceCount": WORKING_CARD,
        r"Invalid device id|Duplicate GPU detected|deserialize object on CUDA device [1-9]": MORE_CARDS,
    },
)
