"""Signs that a script needs more than a CPU build can give it."""

import re

GPU_CALLS = frozenset({"gpu", "gpu_memory_info", "CudaModule"})
GPU_PROBES = re.compile(r"num_gpus|list_gpus|try_(?:all_)?gpu")
GPU_TEXT = re.compile(
    r"\bgpu\(\d*\)|--gpus?\b|\b\d+[ -]GPUs?\b|CUDA_VISIBLE_DEVICES|mshadow(?:::|3)gpu|horovodrun"
)

DOWNLOAD_CALLS = frozenset({
    "download", "download_model", "urlopen", "urlretrieve", "get_mnist", "get_mnist_iterator", "get_mnist_ubyte",
    "get_cifar10", "get_model_file", "MNIST", "FashionMNIST", "CIFAR10", "CIFAR100", "WikiText2", "WikiText103",
})  # fmt: skip

READ_CALLS = frozenset({
    "load", "load_checkpoint", "load_parameters", "load_params", "imports", "import_model", "imread", "loadtxt",
    "genfromtxt", "fromfile", "read_csv", "CSVIter", "LibSVMIter", "MNISTIter", "ImageRecordIter", "ImageIter",
    "ImageDetIter", "ImageDetRecordIter", "ImageFolderDataset", "ImageRecordDataset", "RecordFileDataset",
    "MXRecordIO", "MXIndexedRecordIO", "open",
})  # fmt: skip
WRITE_CALLS = re.compile(r"save\w*|export\w*|dump|write\w*|tofile|to_csv|do_checkpoint|imwrite")
DATA_TEXT = re.compile(
    r"--(?:data|[\w-]*-(?:root|dir|path|train))\b|\w\.(?:rec|params|lst|csv|onnx|libsvm)\b"
)

# Packages built on MXNet, whose frames in a trace show that a report needs them.
PACKAGE_TEXT = re.compile(
    r"[/\\](?:gluoncv|gluonnlp|gluonts|horovod|sockeye|keras|autogluon|d2l|dgl|insightface)[/\\]"
)

# A line that uses MXNet from another language.
LANGUAGES = {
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
