"""What an MXNet report needs besides a CPU build, and how its script can do without a GPU or weights."""

import ast
import re

from app.libraries.library import Adaptations, Needs
from app.screened import ScreenedPattern

_DOWNLOAD_CALLS = """
    download download_model get_mnist get_mnist_iterator get_mnist_ubyte get_cifar10 get_model_file MNIST
    FashionMNIST CIFAR10 CIFAR100 WikiText2 WikiText103
"""
_READ_CALLS = """
    load_checkpoint load_parameters load_params imports import_model CSVIter LibSVMIter MNISTIter ImageRecordIter
    ImageIter ImageDetIter ImageDetRecordIter ImageFolderDataset ImageRecordDataset RecordFileDataset MXRecordIO
    MXIndexedRecordIO
"""

_LANGUAGES = {
    "R": r"(?:library|require)\([\"']?mxnet"
    r"|^\s*(?:> )?[\w.]+ ?<- ?(?:mx\.|c\(|function)|\bmx\.[\w.]+\(.*\b[a-z]+\.[a-z]+ ?=[^=]",
    "Scala or Java": r"^\s*import (?:org\.apache|ml\.dmlc)\.mxnet|^\s*va[lr] \w+(?:: \S+)? = "
    r"|^\s*at (?:org\.apache|ml\.dmlc)\.mxnet",
    "C++": r"#include [<\"]mxnet-cpp|using namespace mxnet::cpp|mxnet::cpp::"
    r"|\bMXPred(?:Create|Forward)\(|c_predict_api\.h",
    "Julia": r"^\s*(?:using MXNet|julia> )",
    "Perl": r"\buse AI::MXNet",
    "Clojure": r"org\.apache\.clojure-mxnet",
}
_LANGUAGE_SIGNS = {language: ScreenedPattern(sign) for language, sign in _LANGUAGES.items()}
_PYTHON = ScreenedPattern(r"^\W{0,12}(?:import mxnet|from mxnet)", re.M)
_MAY_HAVE_A_SIGN = ScreenedPattern(r"mx|MX|<-|va[lr] |julia")


def _other_language(text: str) -> str | None:
    """Recognise a language by its code, because the label of a code block is often wrong."""
    if _PYTHON.search(text):
        return None
    lines = [line[:200] for line in text.split("\n") if _MAY_HAVE_A_SIGN.search(line)]
    return next((name for line in lines for name, sign in _LANGUAGE_SIGNS.items() if sign.search(line)), None)


def _is_gpu_call(call: ast.AST) -> bool:
    if not isinstance(call, ast.Call):
        return False
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    names_gpu = any(isinstance(argument, ast.Constant) and argument.value == "gpu" for argument in call.args)
    return name in ("gpu", "gpu_memory_info", "CudaModule") or (name in ("Context", "Device") and names_gpu)


NEEDS = Needs(
    find_gpu_uses=lambda tree: set(filter(_is_gpu_call, ast.walk(tree))),
    gpu_probes=re.compile(r"num_gpus|list_gpus|try_(?:all_)?gpu"),
    gpu_used=re.compile(r"@gpu\(|mshadow(?:::|3)gpu|--gpu|(?i:\b(?:on|with) (?:the |a )?gpu)"),
    gpu_mentioned=re.compile(
        r"\bgpu\(\d*\)|--gpus?\b|\b\d+[ -]GPUs?\b|CUDA_VISIBLE_DEVICES|mshadow(?:::|3)gpu|horovodrun"
    ),
    download_calls=frozenset(_DOWNLOAD_CALLS.split()),
    read_calls=frozenset(_READ_CALLS.split()),
    data_mentioned=re.compile(
        r"--(?:data|[\w-]*-(?:root|dir|path|train))\b|\w\.(?:rec|params|lst|csv|onnx|libsvm)\b"
    ),
    package_frame=re.compile(
        r"[/\\](gluoncv|gluonnlp|gluonts|horovod|sockeye|keras|autogluon|d2l|dgl|insightface)[/\\]"
    ),
    other_language=_other_language,
)

_UNTRAINED = """\
def untrained(net, ctx=None):
    net.initialize('xavier', ctx)
    return net

"""
# GluonCV downloads the base network of these models by default.
_HAS_A_BASE = re.compile(r"ssd|yolo|rcnn|fcn|psp|deeplab|pose|center_net|icnet")


def _to_cpu(code: str) -> str:
    code = re.sub(r"(?m)^(\s*from mxnet[\w.]* import [\w, ]*)\bgpu\b", r"\1cpu", code)
    return re.sub(r"\bgpu(?= ?\()|(?<=Context\(['\"])gpu|(?<=Device\(['\"])gpu", "cpu", code)


def _without_weights(call: ast.Call) -> str | None:
    keywords = {keyword.arg: keyword for keyword in call.keywords}
    device = [ast.unparse(keywords[name].value) for name in ("ctx", "device") if name in keywords]
    if isinstance(call.func, ast.Attribute) and call.func.attr in ("load_parameters", "load_params"):
        arguments = [ast.unparse(call.func.value), *device, *map(ast.unparse, call.args[1:2])]
        return f"untrained({', '.join(arguments)})"
    downloads = [name for name in ("pretrained", "pretrained_base") if name in keywords]
    if not any(getattr(keywords[name].value, "value", True) for name in downloads):
        return None
    model = ast.Call(call.func, call.args, [each for each in call.keywords if each.arg not in downloads])
    if "pretrained_base" in downloads or _HAS_A_BASE.search(ast.unparse(model)):
        model.keywords.append(ast.keyword("pretrained_base", ast.Constant(False)))
    return f"untrained({', '.join([ast.unparse(model), *device])})"


ADAPTATIONS = Adaptations(to_cpu=_to_cpu, without_weights=_without_weights, untrained_helper=_UNTRAINED)
