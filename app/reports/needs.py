"""What a script, or a report without one, needs beyond a CPU build."""

import ast
import re
from collections.abc import Set

from app.failures.failure import Failure
from app.libraries.library import Library, Needs
from app.reports import syntax
from app.reports.repairs.imports import is_provided
from app.reports.report import Need, Requirement

GPU = Requirement(Need.GPU, "a GPU")
NETWORK = Requirement(Need.NETWORK, "the network")

_DOWNLOAD_CALLS = {"urlopen", "urlretrieve"}
_READ_CALLS = {"open", "load", "loadtxt", "genfromtxt", "fromfile", "read_csv", "imread"}
_WRITE_CALLS = re.compile(r"save\w*|export\w*|dump|write\w*|tofile|to_csv|do_checkpoint|imwrite")
# This is matched against a source file's name and a message. One that only mentions CUDA may come from a CPU.
_GPU_FAILURE = re.compile(
    r"^\S*(?:\.cuh?\b|gpu|cud(?:a|nn))|CUDA:|cuDNN:|cuda[A-Z]\w|(?:CUDNN|CUBLAS|CURAND)_STATUS|CUDA_ERROR|nccl[A-Z]"
)


def script_requirements(
    code: str, library: Library, failure: Failure | None, text: str
) -> tuple[Requirement, ...]:
    if not (tree := syntax.parse(code)):
        return ()
    nodes = list(ast.walk(tree))
    calls = [(syntax.called_name(node), node) for node in nodes if isinstance(node, ast.Call)]
    found = [GPU] if _needs_gpu(nodes, code, library.needs, failure, text) else []
    if any(_downloads(name, call, library.needs) for name, call in calls):
        found.append(NETWORK)
    elif file := _file_read(calls, _READ_CALLS | library.needs.read_calls):
        found.append(Requirement(Need.DATA_FILE, file))
    optional = {node for block in nodes if isinstance(block, ast.Try) for node in block.body}
    packages = [name for node in nodes if node not in optional for name in syntax.imported_packages(node)]
    if missing := [f"`{name}`" for name in dict.fromkeys(packages) if not is_provided(name, library)]:
        noun = "packages" if len(missing) > 1 else "package"
        found.append(Requirement(Need.THIRD_PARTY, f"the {noun} {', '.join(missing[:5])}"))
    return tuple(found)


def text_requirements(text: str, needs: Needs, failure: Failure | None) -> tuple[Requirement, ...]:
    found = []
    if language := needs.other_language(text):
        found.append(Requirement(Need.NON_PYTHON, language))
    if failure and (fails_on_gpu(failure) or needs.gpu_mentioned.search(text)):
        found.append(GPU)
    if failure and needs.data_mentioned.search(text):
        found.append(Requirement(Need.DATA_FILE, "a data file"))
    if failure and (package := needs.package_frame.search(text)):
        found.append(Requirement(Need.THIRD_PARTY, f"the package `{package[1]}`"))
    return tuple(found)


def fails_on_gpu(failure: Failure) -> bool:
    return bool(_GPU_FAILURE.search(f"{failure.file} {failure.headline}"))


def _needs_gpu(nodes: list[ast.AST], code: str, needs: Needs, failure: Failure | None, text: str) -> bool:
    """A script that falls back to the CPU needs a GPU if that is where the reporter saw it fail."""
    asks = {node for node in nodes if _asks_for_gpu(node, needs)}
    branches = (node for node in nodes if asks and isinstance(node, ast.If | ast.IfExp | ast.Try))
    if asks - {node for branch in branches if _chooses_device(branch) for node in ast.walk(branch)}:
        return True
    names_cpu = re.search(r"\bcpu\b", code) and not asks
    if failure and fails_on_gpu(failure) and not names_cpu:
        return True
    return bool((asks or needs.gpu_probes.search(code)) and needs.gpu_used.search(text))


def _asks_for_gpu(node: ast.AST, needs: Needs) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = syntax.called_name(node)
    names_gpu = any(isinstance(argument, ast.Constant) and argument.value == "gpu" for argument in node.args)
    return name in needs.gpu_calls or (name in needs.device_calls and names_gpu)


def _chooses_device(branch: ast.If | ast.IfExp | ast.Try) -> bool:
    test = branch if isinstance(branch, ast.Try) else branch.test
    words = " ".join(str(getattr(node, "attr", None) or getattr(node, "id", "")) for node in ast.walk(test))
    return "cpu" in words.split() if isinstance(branch, ast.Try) else bool(re.search(r"(?i)gpu|cuda", words))


def _downloads(name: str, call: ast.Call, needs: Needs) -> bool:
    pretrained = any(
        keyword.arg in ("pretrained", "pretrained_base") and getattr(keyword.value, "value", True)
        for keyword in call.keywords
    )
    fetches = isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") == "requests"
    return name in _DOWNLOAD_CALLS or name in needs.download_calls or pretrained or fetches


def _file_read(calls: list[tuple[str, ast.Call]], read_calls: Set[str]) -> str | None:
    """Where the script also writes files, only running it can tell."""
    reads = []
    for name, call in calls:
        values = [*call.args, *(keyword.value for keyword in call.keywords)]
        constants = (value.value for value in values if isinstance(value, ast.Constant))
        words = [constant for constant in constants if isinstance(constant, str)]
        if _WRITE_CALLS.fullmatch(name) or (name in read_calls and {"w", "wb", "a", "w+"} & set(words)):
            return None
        if name in read_calls and not any(word.startswith(("/proc/", "/dev/")) for word in words):
            named = values and isinstance(values[0], ast.Constant) and words
            # An escape in the script stays an escape, because it may stand for a character that cannot be shown.
            reads.append(f"the file `{repr(words[0][:80])[1:-1]}`" if named else "a data file")
    return reads[0] if reads else None


def gpu_requirement(code: str, library: Library, failure: Failure | None) -> tuple[Requirement, ...]:
    """For a script that a person chose to run, and that no other need holds back."""
    return (GPU,) if GPU in script_requirements(code, library, failure, "") else ()
