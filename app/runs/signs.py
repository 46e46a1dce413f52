"""Recognises errors that are about the host or the build, and not about the reported bug."""

import functools
import re

from app.builds.cuda import ANOTHER_CAPABILITY, ANOTHER_DRIVER, MORE_CARDS, WORKING_CARD
from app.failures.failure import Failure
from app.libraries.library import Library
from app.libraries.registry import library_of

# Each value here and in `unmet_need` ends the sentence "It needs …".
_GPU_NEEDS = {
    r"no kernel image is available|CUDA_ERROR_NO_BINARY_FOR_GPU|(?:CUDNN|CUBLAS)_STATUS_ARCH_MISMATCH"
    r"|invalid value for --gpu-architecture|invalid device function|is not defined for option 'gpu-name'": (
        "another GPU: this build is too old for the card"
    ),
    r"(?i:(?:only|requir|need|must|expect|at least)[^\n]{0,80}?(?:(?:compute|CUDA)[ _]capabilit|(?<![a-z])sm_?\d[\dx])"
    r"|(?:compute|CUDA) capability[^\n]{0,40}?(?:required|needed|not supported))": ANOTHER_CAPABILITY,
    r"driver version is insufficient|unsupported display driver|forward compatibility was attempted"
    r"|compiled with an unsupported toolchain|device kernel image is invalid": ANOTHER_DRIVER,
    r"no CUDA-capable device|uncorrectable ECC error|system not yet initialized": WORKING_CARD,
    r"invalid device ordinal": MORE_CARDS,
}
_BUSY_GPU = re.compile(
    r"CUDA-capable device\S* (?:is/)?are busy(?: or unavailable)?|cudaErrorDevicesUnavailable"
)
_GPU_SHORTAGE = re.compile(
    rf"{_BUSY_GPU.pattern}|(?i:cuda|ErrStr|allocation failed)[^\n]{{0,40}}?out of memory|cudaErrorMemoryAllocation"
    r"|CUDA_ERROR_OUT_OF_MEMORY|\bCU[A-Z_]{1,50}_ALLOC(?:ATION)?_FAILED|NOT_INITIALIZED when calling .cublasCreate"
    r"|out of resource: [a-z ]{1,20}, Required: \d+, Hardware limit: \d+"
)
_NO_NETWORK = (
    r"^(?:URLError|gaierror|ConnectionError|NewConnectionError|MaxRetryError)|Failed to establish a new connection"
    r"|Network is unreachable|urlopen error"
)
_REFUSED = re.compile(
    r"Permission denied|Operation not permitted|Read-only file system|Invalid cross-device link|\[Errno 38\]"
    r"|Interrupted system call"  # A signal can interrupt a call that waits for the Landlock sandbox's supervisor.
)
_OUT_OF_MEMORY = r"^MemoryError|std::bad_alloc|Cannot allocate memory"
_OTHER_SHORTAGES = (
    r"No space left on device|Resource temporarily unavailable|can't start new thread|Too many open files"
    rf"|Thread creation failed|is killed by signal: Killed|{_GPU_SHORTAGE.pattern}"
)
_MISSING_API = r"^(?:Import|ModuleNotFound)Error|unexpected keyword argument"
# These mean a missing API only on a line of the script. Inside the library, they are bugs.
_MISSING_API_IN_SCRIPT = (
    r"^AttributeError: (?!'NoneType')|^TypeError: .*\(\) (?:takes|missing \d|got multiple)"
)


def is_refused_by_sandbox(failure: Failure) -> bool:
    return bool(_REFUSED.search(f"{failure.headline}\n{failure.message}"))


def unmet_need(failure: Failure, on_gpu: bool) -> str | None:
    """Return what the script asked for and this host cannot give."""
    if failure.exception == "NameError" and failure.calls and not failure.calls[0].in_script:
        return None
    in_library = (call for call in failure.calls if f"/{library_of(failure).package}/" in call.file)
    if failure.exception == "SyntaxError" and not failure.is_in_an_import and any(in_library):
        return None  # It is about text that the library parses.
    text, needs = f"{failure.headline}\n{failure.message}", _signs_of_needs(library_of(failure), on_gpu)
    return next((need for sign, need in needs.items() if sign.search(text)), None)


@functools.cache
def _signs_of_needs(library: Library, on_gpu: bool) -> dict[re.Pattern[str], str]:
    # On a GPU build, an operator without a GPU kernel is a failure of the library.
    needs = ({} if on_gpu else {library.signs.no_gpu: "a GPU"}) | {
        **library.signs.other_needs,
        _NO_NETWORK: "the network",
        r"cannot enable executable stack": "an executable stack, which this host refuses",
        rf"^FileNotFoundError|No such file or directory|{library.signs.missing_file}": "a file that it does not create",
        rf"No module named '(?!{library.package}\b)": "a package that the builds do not have",
        r"^NameError": "a name that it does not define",
        r"^SyntaxError: '\w+' (?:outside|not properly in) ": "the rest of the function or loop that it is part of",
        r"^(?:Syntax|Indentation|Tab)Error": "a newer Python than this build's",
        r"^EOFError: EOF when reading": "input from a keyboard",
    }
    return {re.compile(sign): need for sign, need in needs.items()}


def find_shortage(text: str, library: Library) -> str | None:
    """Return the words which say that the host ran out of something."""
    match = re.search(f"{_OUT_OF_MEMORY}|{library.signs.out_of_memory}|{_OTHER_SHORTAGES}", text)
    return match[0] if match else None


def find_gpu_shortage(text: str) -> str | None:
    match = _GPU_SHORTAGE.search(text)
    return match[0] if match else None


def is_busy_gpu(shortage: str) -> bool:
    return bool(_BUSY_GPU.match(shortage))


def find_gpu_need(text: str, library: Library) -> str | None:
    """Return what a GPU build says that the host's card or driver lacks."""
    needs = {**library.signs.gpu_needs, **_GPU_NEEDS}
    return next((need for sign, need in needs.items() if re.search(sign, text)), None)


def is_out_of_memory(shortage: str, library: Library) -> bool:
    return bool(re.search(f"{_OUT_OF_MEMORY}|{library.signs.out_of_memory}", shortage))


def is_missing_api(failure: Failure) -> bool:
    library = library_of(failure)
    raiser = failure.calls[0] if failure.calls else None
    signs = [_MISSING_API, f"^AttributeError: module '{library.package}", library.signs.missing_api]
    if raiser is None or raiser.in_script or raiser.function in ("__getattr__", "__call__"):
        signs.append(_MISSING_API_IN_SCRIPT)
    return any(re.search(sign, failure.headline) for sign in signs)


def asks_about_the_build(code: str, library: Library) -> bool:
    """`hasattr` may ask whether a build has an API, unless it is about the result of a call."""
    pattern = rf"\bhasattr\([\w.]+,|\b(?:__version__|version_info|{library.signs.asks_about_build})\b"
    return bool(re.search(pattern, code))
