"""Signs that a PyTorch report needs a GPU, a download, a file, another package or another language."""

import ast
import re

from app.libraries.library import Needs

DEVICE = r"(?:cuda|mps|xpu)(?::(?:\d*|%[dis]|\{[^{}\n]{0,80}\}))?"
GPU_MODULES = "cuda|mps|xpu|accelerator"
# The constants by which PyTorch's own tests ask for a GPU.
GPU_FLAGS = r"(?:HAS|TEST|RUN)_(?:GPU|CUDA|XPU|MPS)(?:_AND_TRITON)?"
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
    sides = (
        side for node in nodes if isinstance(node, ast.Compare) for side in (node.left, *node.comparators)
    )
    compared = {side for side in sides if isinstance(side, ast.Constant)}  # as in `device.type == "cuda"`
    return {node for node in nodes if node not in compared and _names_a_gpu(node)}


def _names_a_gpu(node: ast.AST) -> bool:
    match node:
        case ast.Constant(str(text)):
            return bool(re.fullmatch(f"{DEVICE}|nccl", text))
        case ast.Call(ast.Attribute(attr="cuda" | "xpu")) | ast.keyword("device", ast.Constant(int())):
            return True
        case ast.Attribute(ast.Attribute(ast.Name("torch"), module), name) if re.fullmatch(
            GPU_MODULES, module
        ):
            return not _HARMLESS.fullmatch(name)
        # On a host with no GPU, CUDA's `autocast` silently does nothing.
        case ast.Attribute(ast.Attribute(ast.Attribute(attr="cuda"), "amp"), "autocast"):
            return True
        case ast.ImportFrom("torch.cuda.amp", names):
            return any(alias.name == "autocast" for alias in names)
        case ast.Name("GPU_TYPE", ast.Load()):
            return True
    return False


def names_weights(keyword: ast.keyword) -> bool:
    """torchvision downloads the weights that this option names."""
    is_named = keyword.arg == "weights" and isinstance(keyword.value, ast.Attribute | ast.Constant)
    return is_named and bool(_WEIGHTS.search(ast.unparse(keyword.value)))


NEEDS = Needs(
    find_gpu_uses=_find_gpu_uses,
    gpu_probes=re.compile(
        rf"(?:{GPU_MODULES})\.(?:is_available|device_count)|\b(?:if|not|and|or|assert) {GPU_FLAGS}\b"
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
    is_download_option=names_weights,
)
