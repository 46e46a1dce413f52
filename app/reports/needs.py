"""What a script, or a report without one, needs beyond a CPU build."""

import ast
import re

from app.failures.failure import Failure
from app.mxnet import needs, traces
from app.reports import syntax
from app.reports.languages import other_language
from app.reports.repairs.imports import is_provided
from app.reports.report import Need, Requirement

GPU = Requirement(Need.GPU, "a GPU")
NETWORK = Requirement(Need.NETWORK, "the network")


def script_requirements(code: str, failure: Failure | None, text: str) -> tuple[Requirement, ...]:
    if not (tree := syntax.parse(code)):
        return ()
    nodes = list(ast.walk(tree))
    calls = [(syntax.called_name(node), node) for node in nodes if isinstance(node, ast.Call)]
    found = [GPU] if _needs_gpu(nodes, code, failure, text) else []
    if any(_downloads(name, call) for name, call in calls):
        found.append(NETWORK)
    elif file := _file_read(calls):
        found.append(Requirement(Need.DATA_FILE, file))
    optional = {node for block in nodes if isinstance(block, ast.Try) for node in block.body}
    packages = [name for node in nodes if node not in optional for name in syntax.imported_packages(node)]
    if missing := [f"`{package}`" for package in dict.fromkeys(packages) if not is_provided(package)]:
        found.append(
            Requirement(
                Need.THIRD_PARTY, f"the package{'s' if len(missing) > 1 else ''} {', '.join(missing[:5])}"
            )
        )
    return tuple(found)


def text_requirements(text: str, failure: Failure | None) -> tuple[Requirement, ...]:
    found = []
    if language := other_language(text):
        found.append(Requirement(Need.NON_PYTHON, language))
    if failure and (fails_on_gpu(failure) or needs.GPU_TEXT.search(text)):
        found.append(GPU)
    if failure and needs.DATA_TEXT.search(text):
        found.append(Requirement(Need.DATA_FILE, "a data file"))
    if failure and (package := needs.PACKAGE_TEXT.search(text)):
        found.append(Requirement(Need.THIRD_PARTY, f"the package `{package[0][1:-1]}`"))
    return tuple(found)


def fails_on_gpu(failure: Failure) -> bool:
    return bool(traces.GPU_FAILURES.search(f"{failure.file} {failure.headline}"))


def _needs_gpu(nodes: list[ast.AST], code: str, failure: Failure | None, text: str) -> bool:
    """A script that falls back to the CPU needs a GPU if that is where the reporter saw it fail."""
    asks = set(filter(_asks_for_gpu, nodes))
    branches = (node for node in nodes if asks and isinstance(node, ast.If | ast.IfExp | ast.Try))
    if asks - {node for branch in branches if _chooses_device(branch) for node in ast.walk(branch)}:
        return True
    names_cpu = re.search(r"\bcpu\b", code) and not asks
    if failure and fails_on_gpu(failure) and not names_cpu:
        return True
    flexible = asks or needs.GPU_PROBES.search(code)
    return bool(
        flexible and re.search(r"@gpu\(|mshadow(?:::|3)gpu|--gpu|(?i:\b(?:on|with) (?:the |a )?gpu)", text)
    )


def _asks_for_gpu(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = syntax.called_name(node)
    names_gpu = any(isinstance(argument, ast.Constant) and argument.value == "gpu" for argument in node.args)
    return name in needs.GPU_CALLS or (name in ("Context", "Device") and names_gpu)


def _chooses_device(branch: ast.If | ast.IfExp | ast.Try) -> bool:
    test = branch if isinstance(branch, ast.Try) else branch.test
    words = " ".join(str(getattr(node, "attr", None) or getattr(node, "id", "")) for node in ast.walk(test))
    return "cpu" in words.split() if isinstance(branch, ast.Try) else bool(re.search(r"(?i)gpu|cuda", words))


def _downloads(name: str, call: ast.Call) -> bool:
    pretrained = any(
        keyword.arg in ("pretrained", "pretrained_base") and getattr(keyword.value, "value", True)
        for keyword in call.keywords
    )
    fetches = isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") == "requests"
    return name in needs.DOWNLOAD_CALLS or pretrained or fetches


def _file_read(calls: list[tuple[str, ast.Call]]) -> str | None:
    """Where the script also writes files, only running it can tell."""
    reads = []
    for name, call in calls:
        values = [*call.args, *(keyword.value for keyword in call.keywords)]
        words = [
            value.value
            for value in values
            if isinstance(value, ast.Constant) and isinstance(value.value, str)
        ]
        if needs.WRITE_CALLS.fullmatch(name) or (
            name in needs.READ_CALLS and {"w", "wb", "a", "w+"} & set(words)
        ):
            return None
        if name in needs.READ_CALLS and not any(word.startswith(("/proc/", "/dev/")) for word in words):
            named = values and isinstance(values[0], ast.Constant) and words
            # An escape in the script can put NUL or half a surrogate pair in the name.
            reads.append(f"the file `{repr(words[0][:80])[1:-1]}`" if named else "a data file")
    return reads[0] if reads else None


def gpu_requirement(code: str, failure: Failure | None) -> tuple[Requirement, ...]:
    """For a script that a person chose to run, and that no other need holds back."""
    return tuple(found for found in script_requirements(code, failure, "") if found.need is Need.GPU)
