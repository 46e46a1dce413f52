"""What a PyTorch report needs besides a CPU build, and how its script can do without a GPU or weights."""

import ast
import re

from app.libraries.library import Adaptations, Needs

_DEVICE = r"(?:cuda|mps|xpu)(?::(?:\d*|%[dis]|\{[^{}\n]{0,80}\}))?"
_GPU_MODULES = "cuda|mps|xpu|accelerator"
# The constants by which PyTorch's own tests ask for a GPU.
_GPU_FLAGS = r"(?:HAS|TEST|RUN)_(?:GPU|CUDA|XPU|MPS)(?:_AND_TRITON)?"
# These work on a host with no GPU.
_HARMLESS = re.compile(r"is_\w+|device_count|manual_seed\w*|empty_cache|amp|OutOfMemoryError")
_WEIGHTS = re.compile(r"_Weights\.|^'(?:DEFAULT|IMAGENET\w+)'$")
_DOWNLOAD_CALLS = (
    "from_pretrained load_state_dict_from_url load_url download_url_to_file MNIST CIFAR10 CIFAR100"
)
_PYTHON = re.compile(r"^\W{0,12}(?:import torch|from torch)", re.M)
_CPP = re.compile(
    r"#include [<\"](?:torch|ATen)/|^[ \t]*(?:auto|torch::Tensor|at::Tensor) \w+ = (?:torch|at)::", re.M
)


def _find_gpu_uses(tree: ast.Module) -> set[ast.AST]:
    nodes = list(ast.walk(tree))
    comparisons = [node for node in nodes if isinstance(node, ast.Compare)]  # as in `device.type == "cuda"`
    sides = [side for node in comparisons for side in (node.left, *node.comparators)]
    compared = {side for side in sides if isinstance(side, ast.Constant)}
    return {node for node in nodes if node not in compared and _names_a_gpu(node)}


def _names_a_gpu(node: ast.AST) -> bool:
    match node:
        case ast.Constant(str(text)):
            return bool(re.fullmatch(f"{_DEVICE}|nccl", text))
        case ast.Call(ast.Attribute(attr="cuda" | "xpu")) | ast.keyword("device", ast.Constant(int())):
            return True
        case ast.Attribute(ast.Attribute(ast.Name("torch"), module), name):
            return bool(re.fullmatch(_GPU_MODULES, module)) and not _HARMLESS.fullmatch(name)
        # On a host with no GPU, CUDA's `autocast` silently does nothing.
        case ast.Attribute(ast.Attribute(ast.Attribute(attr="cuda"), "amp"), "autocast"):
            return True
        case ast.ImportFrom("torch.cuda.amp", names):
            return any(alias.name == "autocast" for alias in names)
        case ast.Name("GPU_TYPE", ast.Load()):
            return True
    return False


def _names_weights(keyword: ast.keyword) -> bool:
    """torchvision downloads the weights that this option names."""
    is_named = keyword.arg == "weights" and isinstance(keyword.value, ast.Attribute | ast.Constant)
    return is_named and bool(_WEIGHTS.search(ast.unparse(keyword.value)))


NEEDS = Needs(
    find_gpu_uses=_find_gpu_uses,
    gpu_probes=re.compile(
        rf"(?:{_GPU_MODULES})\.(?:is_available|device_count)|\b(?:if|not|and|or|assert) {_GPU_FLAGS}\b"
        r"|instantiate_device_type_tests\((?![^\n]{0,200}only_for=\W{1,2}cpu\W{1,2}\))"
    ),
    # A script that takes CUDA if it is available did so, unless the reporter's machine is known to have none.
    # A machine without CUDA may still have Intel's or Apple's GPU.
    gpu_used=re.compile(
        r"(?s)\A(?:(?!.*Is CUDA available: (?:False|No))|(?=.*Is XPU available: True)(?=.*(?:xpu|accelerator)\.is_)"
        r"|(?=.*OS: macOS)(?=.*(?:mps|accelerator)\.is_))"
    ),
    gpu_mentioned=re.compile(r"cuda:\d|\.cuda\(\)|CUDA_VISIBLE_DEVICES|\bNCCL\b|\bMPS\b|device=['\"]cuda"),
    download_calls=frozenset(_DOWNLOAD_CALLS.split()),
    read_calls=frozenset({"ImageFolder", "load_file", "read_image"}),
    data_mentioned=re.compile(
        r"--(?:data|[\w-]*-(?:root|dir|path))\b|\w\.(?:pth?|ckpt|safetensors|csv|onnx)\b"
    ),
    package_frame=re.compile(
        r"-packages[/\\](torchvision|torchaudio|transformers|diffusers|(?:pytorch_)?lightning|timm|deepspeed)[/\\]"
    ),
    other_language=lambda text: "C++" if _CPP.search(text) and not _PYTHON.search(text) else None,
    is_download_option=_names_weights,
)

_MODULE = rf"(?<!from )(?<!import )\btorch\.(?:{_GPU_MODULES})\."
_ARGUMENTS = r"(?:[^()]|\([^()]{0,200}\)){0,200}"  # with one level of brackets inside
# The host must give these, because a stand-in would make the script compute something else.
_NO_STAND_IN = r"\w*[gG]raph|jiterator|_?compile_|load_|amp\b|OutOfMemoryError"
# Only the script's text changes. Patching `torch.cuda` would also mislead PyTorch, whose compiler asks it too.
_ON_CPU = {
    rf"\btorch\.device\(\s*(['\"]){_DEVICE}\1,{_ARGUMENTS}\)": r"torch.device(\1cpu\1)",
    rf"(['\"])(?:cuda|mps|xpu):\1 ?\+ ?(?:str\({_ARGUMENTS}\)|[\w.]+)": r"\1cpu\1",
    rf"(['\"])(?:cuda|mps|xpu):%[dis]\1 ?% ?[\w.]*(?:\({_ARGUMENTS}\))?": r"\1cpu\1",
    rf"(?<=['\"]){_DEVICE}(?=['\"])": "cpu",
    r"(?<=['\"])nccl(?=['\"])": "gloo",
    r"(?<=device=)\d\b": "'cpu'",
    rf"\.(?:cuda|xpu)\({_ARGUMENTS}\)": ".cpu()",
    r"\.is_(?:cuda|mps|xpu)\b": ".is_cpu",
    r"\.pin_memory\(\)": "",
    r"(?<=pin_memory=)True": "False",
    r"\btorch\.cuda\.(?=\w+Tensor\b)": "torch.",
    r"\btorch\.cuda\.amp(?=\.autocast\b| import .{0,80}\bautocast\b)": "torch.cpu.amp",
    rf"{_MODULE}(?=manual_seed|[gs]et_rng_state\b)(\w+?)(?:_all)?\b": r"torch.\1",
    rf"{_MODULE}synchronize\(\d?\)": "None",
    rf"{_MODULE}device_count\(\)": "1",
    # The device that the script then picks is the CPU.
    rf"(?:{_MODULE}|\btorch\.backends\.mps\.)is_(?:available|built|bf16_supported)\(\)": "True",
    rf"\b(if|not|and|or|assert) {_GPU_FLAGS}\b": r"\1 True",
    rf"(instantiate_device_type_tests\(\s*\w+,\s*globals\(\)){_ARGUMENTS}\)": r'\1, only_for="cpu")',
    rf"{_MODULE}(?!{_NO_STAND_IN})": "no_gpu.",
}
# A comparison raises an error. A made-up measurement could fail the reporter's assertion, and look like the bug.
_STAND_IN = """\
class NoGpu:  # It stands in for torch.cuda. It does nothing, and what it measures cannot be compared.
    def ignore(self, *arguments, **options): return self
    __getattr__ = __getitem__ = __call__ = __enter__ = __round__ = ignore
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __truediv__ = __rtruediv__ = __floordiv__ = ignore
    __eq__ = __bool__ = __iter__ = None
    def __exit__(self, *error): return False
    def __format__(self, style): return "?"
    def __repr__(self): return "?"
    def current_device(self): return "cpu"
    def current_accelerator(self, check_available=False): return __import__("torch").device("cpu")
    def get_device_capability(self, device=None): return 9, 0
no_gpu = NoGpu()

"""
_GPU_TYPE = r"(?m)^(?![ \t]*(?:from |import |GPU_TYPE(?:,?$| ?[:=](?!=)))).*\bGPU_TYPE\b.*"
_UNTRAINED = """\
def untrained(model):
    return model

"""


def _to_cpu(code: str) -> str:
    for pattern, replacement in _ON_CPU.items():
        code = re.sub(pattern, replacement, code)
    code = re.sub(_GPU_TYPE, lambda line: re.sub(r"(?<![\w.])GPU_TYPE\b", _quote_cpu(line[0]), line[0]), code)
    if "no_gpu." not in code:
        return code
    start = max((line.end() for line in re.finditer(r"(?m)^from __future__ .*\n", code)), default=0)
    return code[:start] + _STAND_IN + code[start:]


def _quote_cpu(line: str) -> str:
    """Before Python 3.12, the code in an f-string cannot use the quotes of that string."""
    return "'cpu'" if 'f"' in line else '"cpu"'


def _without_weights(call: ast.Call) -> str | None:
    """A module has random weights from the start, so it is enough not to load others."""
    match call:
        case ast.Call(ast.Attribute(model, "load_state_dict"), [source, *_]) if "load" in ast.unparse(source):
            return f"untrained({ast.unparse(model)})"
    options = [each for each in call.keywords if each.arg != "pretrained" and not _names_weights(each)]
    return ast.unparse(ast.Call(call.func, call.args, options)) if options != call.keywords else None


ADAPTATIONS = Adaptations(to_cpu=_to_cpu, without_weights=_without_weights, untrained_helper=_UNTRAINED)
