"""MXNet's errors that are about the build or the host, and not about the reported bug."""

import re

from app.builds.cuda import MORE_CARDS, WORKING_CARD
from app.libraries.library import Signs

SIGNS = Signs(
    no_gpu=r"[Cc]ompile with (?:USE_)?CUDA|GPU is not enabled|GPU support is disabled|enable GPU usage"
    r"|No GPU|is not implemented for GPU",
    missing_file=r"LocalFileSystem\S* .*(?:fail|[Oo]pen)|Cannot find any files",
    out_of_memory=r"Failed to allocate CPU Memory",
    missing_api=r"Cannot find (?:argument|operator|optimizer|initializer|custom operator)|is not registered"
    r"|Invalid Input: '.*', valid values are|Required parameter \w+ .*is not presented"
    r"|Block's (?:in|out)puts must be of type|instead of 'hybrid_forward'"
    r"|This is a (?:legacy|numpy) operator which can only|is not supported in (?:MXNet )?2\.0"
    r"|^NotImplementedError$|has no attribute '(?:hybrid_forward|name_scope)'",
    missing_feature=re.compile(
        r"(?:[Bb]uil[dt]|[Cc]ompiled?) (?:\w+ ){0,3}(USE_\w+)|(USE_INT64_TENSOR_SIZE)"
    ),
    asks_about_build=r"num_gpus|list_gpus|is_enabled",
    other_needs={r"failed to get (?:ip|the interface)": "a network interface other than loopback"},
    gpu_needs={r"GPU usage requires at least 1 GPU": WORKING_CARD, r"Invalid GPU Id: ": MORE_CARDS},
)
