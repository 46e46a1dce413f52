"""Finds what a script, or a report without a script, needs besides a CPU build."""

import ast
import re
from collections.abc import Set

from app.failures.failure import Failure
from app.libraries.library import Library, Needs
from app.reports.code import syntax
from app.reports.repairs.imports import is_installed
from app.reports.report import Need, Requirement
from app.reports.script import Script

Requirements = tuple[Requirement, ...]
GPU = Requirement(Need.GPU, "a GPU")

_DOWNLOAD_CALLS = {"urlopen", "urlretrieve"}
_READ_CALLS = {"open", "load", "loadtxt", "genfromtxt", "fromfile", "read_csv", "imread"}
_WRITE_CALLS = re.compile(r"save\w*|export\w*|dump|write\w*|tofile|to_csv|do_checkpoint|imwrite")
# This matches a source file's name and a message. "CUDA" alone is not enough, since CPU errors mention it too.
_GPU_FAILURE = re.compile(
    r"^\S*(?:\.cuh?\b|gpu|cud(?:a|nn))|CUDA(?: error)?:|cuDNN(?: error)?:|cuda[A-Z]\w"
    r"|(?:CUDNN|CUBLAS|CURAND)_STATUS|CUDA_ERROR|nccl[A-Z]"
)


def script_requirements(script: Script, library: Library, failure: Failure | None, text: str) -> Requirements:
    if not (tree := syntax.parse(script.code)):
        return ()
    nodes = syntax.walk(tree)
    calls = list(syntax.find_calls(tree))
    needed = [GPU] if _needs_gpu(tree, script.code, library.needs, failure, text) else []
    if any(_is_download(name, call, library.needs) for name, call in calls):
        needed.append(Requirement(Need.NETWORK, "the network"))
    elif file := _describe_input_file(calls, _READ_CALLS | library.needs.read_calls):
        needed.append(Requirement(Need.DATA_FILE, file))
    optional = {node for block in nodes if isinstance(block, ast.Try) for node in block.body}
    packages = [name for node in nodes if node not in optional for name in syntax.imported_packages(node)]
    absent = (name for name in dict.fromkeys(packages) if not is_installed(name, library))
    if missing := [f"`{name}`" for name in absent if name not in script.packages]:
        noun = "packages" if len(missing) > 1 else "package"
        needed.append(Requirement(Need.THIRD_PARTY, f"the {noun} {', '.join(missing[:5])}"))
    return tuple(needed)


def text_requirements(text: str, needs: Needs, failure: Failure | None) -> Requirements:
    needed = []
    if language := needs.other_language(text):
        needed.append(Requirement(Need.NON_PYTHON, language))
    if failure and (_is_gpu_failure(failure) or needs.gpu_mentioned.search(text)):
        needed.append(GPU)
    if failure and needs.data_mentioned.search(text):
        needed.append(Requirement(Need.DATA_FILE, "a data file"))
    if failure and (package := needs.package_frame.search(text)):
        needed.append(Requirement(Need.THIRD_PARTY, f"the package `{package[1]}`"))
    return tuple(needed)


def _is_gpu_failure(failure: Failure) -> bool:
    return bool(_GPU_FAILURE.search(f"{failure.file} {failure.headline}"))


def _needs_gpu(tree: ast.Module, code: str, needs: Needs, failure: Failure | None, text: str) -> bool:
    """A script that can fall back to the CPU needs a GPU only if the reporter saw it fail on a GPU."""
    gpu_calls = needs.find_gpu_uses(tree)
    nodes = syntax.walk(tree) if gpu_calls else ()
    branches = (node for node in nodes if isinstance(node, ast.If | ast.IfExp | ast.Try))
    if gpu_calls - {node for branch in branches if _chooses_device(branch) for node in syntax.walk(branch)}:
        return True
    names_cpu = re.search(r"\bcpu\b", code) and not gpu_calls
    if failure and _is_gpu_failure(failure) and not names_cpu:
        return True
    return bool((gpu_calls or needs.gpu_probes.search(code)) and needs.gpu_used.search(text))


def _chooses_device(branch: ast.If | ast.IfExp | ast.Try) -> bool:
    nodes = syntax.walk(branch if isinstance(branch, ast.Try) else branch.test)
    names = " ".join(str(getattr(node, "attr", None) or getattr(node, "id", "")) for node in nodes)
    return "cpu" in names.split() if isinstance(branch, ast.Try) else bool(re.search(r"(?i)gpu|cuda", names))


def _is_download(name: str, call: ast.Call, needs: Needs) -> bool:
    pretrained = any(
        (keyword.arg in ("pretrained", "pretrained_base") and getattr(keyword.value, "value", True))
        or needs.is_download_option(keyword)
        for keyword in call.keywords
    )
    uses_requests = isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") == "requests"
    return name in _DOWNLOAD_CALLS or name in needs.download_calls or pretrained or uses_requests


def _describe_input_file(calls: list[tuple[str, ast.Call]], read_calls: Set[str]) -> str | None:
    """Return None if the script also writes files, because then only a run shows whether a file is missing."""
    reads = []
    for name, call in calls:
        values = [*call.args, *(keyword.value for keyword in call.keywords)]
        constants = (value.value for value in values if isinstance(value, ast.Constant))
        strings = [constant for constant in constants if isinstance(constant, str)]
        if _WRITE_CALLS.fullmatch(name) or (name in read_calls and {"w", "wb", "a", "w+"} & set(strings)):
            return None
        if name in read_calls and not any(string.startswith(("/proc/", "/dev/")) for string in strings):
            has_file_name = values and isinstance(values[0], ast.Constant) and strings
            # `repr` keeps the name's escapes, because some characters cannot be shown.
            reads.append(f"the file `{repr(strings[0][:80])[1:-1]}`" if has_file_name else "a data file")
    return reads[0] if reads else None


def gpu_requirement(code: str, library: Library, failure: Failure | None) -> Requirements:
    """Return the needs of a script that a person chose to run. Only a missing GPU prevents such a run."""
    return (GPU,) if GPU in script_requirements(Script(code), library, failure, "") else ()
