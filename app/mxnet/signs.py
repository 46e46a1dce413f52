"""Errors that speak of the build or the sandbox, and not of the bug."""

import re

# The script asks for what this host cannot give. The value ends the sentence "It needs …".
HOST_LACKS = {
    r"^(?:URLError|gaierror|ConnectionError|NewConnectionError|MaxRetryError)|Failed to establish a new connection"
    r"|Network is unreachable|urlopen error": "the network",
    r"^FileNotFoundError|No such file or directory|LocalFileSystem\S* .*(?:fail|[Oo]pen)|Cannot find any files": (
        "a file that the report does not hold"
    ),
    r"No module named '(?!mxnet)": "a package that the builds do not have",
    r"^NameError": "a name that it does not define",
    r"^(?:Syntax|Indentation|Tab)Error": "a Python that can parse it; the builds run 3.7",
    r"^EOFError: EOF when reading": "someone at the keyboard",
}
# Only on a CPU build. On a GPU build, an operator with no GPU kernel is MXNet's own failure.
CPU_BUILD_LACKS = {
    r"[Cc]ompile with (?:USE_)?CUDA|GPU is not enabled|GPU support is disabled|enable GPU usage"
    r"|No GPU|is not implemented for GPU": "a GPU",
}
# Only on a GPU build.
GPU_LACKS = {
    r"no kernel image is available|CUDA_ERROR_NO_BINARY_FOR_GPU|(?:CUDNN|CUBLAS)_STATUS_ARCH_MISMATCH"
    r"|invalid value for --gpu-architecture": "another GPU: this build is too old for the card",
    r"driver version is insufficient|unsupported display driver|forward compatibility was attempted": (
        "a driver that suits this build's CUDA"
    ),
    r"no CUDA-capable device|CUDA-capable devices? (?:is/)?are busy": "a GPU that CUDA can open",
    r"invalid device ordinal": "more than the one GPU that a run gets",
}
BUILD_LACKS = re.compile(r"(?:[Bb]uil[dt]|[Cc]ompiled?) (?:\w+ ){0,3}(USE_\w+)|(USE_INT64_TENSOR_SIZE)")

OUT_OF_MEMORY = re.compile(
    r"^MemoryError|std::bad_alloc|Failed to allocate CPU Memory|Cannot allocate memory"
)
OUT_OF_RESOURCES = re.compile(
    rf"{OUT_OF_MEMORY.pattern}|No space left on device"
    r"|Resource temporarily unavailable|can't start new thread|Too many open files|Thread creation failed"
    r"|(?:cudaMalloc(?: retry)? failed|CUDA): out of memory|cudaErrorMemoryAllocation|CUDA_ERROR_OUT_OF_MEMORY"
    r"|(?:CUDNN|CUBLAS|CUSOLVER)_STATUS_ALLOC_FAILED"
)

# Wherever these are raised, the build lacks something that the script uses.
MISSING_API = re.compile(
    r"""
      ^(?:Import|ModuleNotFound)Error | ^AttributeError:\ module\ 'mxnet | unexpected\ keyword\ argument
    | Cannot\ find\ (?:argument|operator|optimizer|initializer|custom\ operator) | is\ not\ registered
    | Invalid\ Input:\ '.*',\ valid\ values\ are | Required\ parameter\ \w+\ .*is\ not\ presented
    | Block's\ (?:in|out)puts\ must\ be\ of\ type | instead\ of\ 'hybrid_forward'
    | This\ is\ a\ (?:legacy|numpy)\ operator\ which\ can\ only | is\ not\ supported\ in\ (?:MXNet\ )?2\.0
    | ^NotImplementedError$ | has\ no\ attribute\ '(?:hybrid_forward|name_scope)'
    """,
    re.X,
)
# The same, but only on a line of the script. Inside the library they are its own bugs.
MISSING_API_IN_SCRIPT = re.compile(
    r"^AttributeError: (?!'NoneType')|^TypeError: .*\(\) (?:takes|missing \d|got multiple)"
)


# An assertion on these guards a script, and checks no result.
ASKS_ABOUT_THE_BUILD = re.compile(r"\b(?:hasattr|__version__|version_info|num_gpus|list_gpus|is_enabled)\b")
