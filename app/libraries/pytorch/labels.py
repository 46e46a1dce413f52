"""The labels of PyTorch's repository, and the evidence that suggests each of them."""

from app.builds.build import Backend
from app.libraries.library import Labels

_COMPILER = "oncall: pt2"
_DISPATCHER = "module: pt2-dispatcher"
_DISTRIBUTED = "oncall: distributed"

_STAGES = {
    "dynamo": (_COMPILER, "module: dynamo"),
    "aot_autograd": (_COMPILER, _DISPATCHER, "module: aotdispatch"),
    "decompositions": (_COMPILER, "module: decompositions"),
    "inductor": (_COMPILER, "module: inductor"),
}

# ONNX and quantization are built on `torch.export`, which is built on FX, so they come before those.
_FEATURES = {
    r"torch\.onnx": ("module: onnx",),
    r"torch\.(?:ao|quantization|nn\.quantized)|quantize_per_(?:tensor|channel)": ("oncall: quantization",),
    r"aoti_compile_and_package|aoti_load_package|aot_compile": (_COMPILER, "module: aotinductor"),
    r"torch\.(?:_?export|_dynamo\.export)": ("oncall: export", _COMPILER),
    r"torch\.jit\.(?:_?script|_?trace|load|freeze)": ("oncall: jit",),
    r"torch\.distributed\.fsdp|fully_shard": (_DISTRIBUTED, "module: fsdp"),
    r"torch\.distributed\._?tensor": (_DISTRIBUTED, "module: dtensor"),
    r"DistributedDataParallel": (_DISTRIBUTED, "module: ddp"),
    r"torch\.distributed": (_DISTRIBUTED,),
    r"flex_attention": (_COMPILER, "module: flex attention"),
    r"torch\.(?:cond|_higher_order_ops)": (_COMPILER, "module: higher order operators"),
    r"FakeTensorMode": (_COMPILER, "module: fakeTensor", _DISPATCHER),
    r"functorch\.compile|aot_function|aot_module": _STAGES["aot_autograd"],
    r"torch\.library": ("module: custom-operators",),
    r"torch\.(?:func|vmap)|functorch": ("module: functorch",),
    r"torch\.(?:nested|jagged)": ("module: nestedtensor",),
    r"(?:torch\.|to_)sparse(?:_(?:coo|[bc]s[cr])(?:_tensor)?)?": ("module: sparse",),
    r"torch\.(?:autograd\.)?profiler": ("oncall: profiler",),
    r"torch\.distributions": ("module: distributions",),
    r"torch\.utils\.checkpoint": ("module: activation checkpointing",),
    r"torch\.autograd\.forward_ad": ("module: forward ad",),
}

_PLACES = {
    r"torch\._inductor\.(?:codegen\.cpp|cpp_builder|mkldnn_ir|mkldnn_lowerings)": (
        _COMPILER, "oncall: cpu inductor", "module: inductor",
    ),
    r"torch\._inductor": _STAGES["inductor"],
    r"torch\._dynamo": _STAGES["dynamo"],
    r"torch\._functorch\.(?:_?aot_autograd|partitioners)": _STAGES["aot_autograd"],
    r"torch\._(?:decomp|refs)": _STAGES["decompositions"],
    r"torch\._subclasses\.functional_tensor": (_COMPILER, "module: functionalization", _DISPATCHER),
    r"torch\._subclasses\.fake_(?:tensor|impls)": (_COMPILER, "module: fakeTensor", _DISPATCHER),
    r"torch\.(?:fx\.experimental\.(?:symbolic_shapes|sym_node)|utils\._sympy)": (_COMPILER, "module: dynamic shapes"),
    r"torch\._meta_registrations": ("module: meta tensors",),
    r"torch\._functorch|at::functorch": ("module: functorch",),
    r"torch\.fx(?!\.graph_module|\.interpreter)": ("module: fx",),  # Those two only run other code.
    r"torch\.optim\.lr_scheduler": ("module: optimizer", "module: LrScheduler"),
    r"torch\.optim": ("module: optimizer",),
    r"torch\.utils\.data": ("module: dataloader",),
    r"torch\.(?:serialization|save|load)": ("module: serialization",),
    r"torch\.multiprocessing": ("module: multiprocessing",),
    r"torch\.autograd": ("module: autograd",),
    # Every layer is called through `module.py`.
    r"torch\.nn\.(?:functional|utils|modules(?!\.module\b))": ("module: nn",),
    r"torch::jit": ("oncall: jit",),
    r"c10d": (_DISTRIBUTED,),
    r"dnnl|ideep": ("module: mkldnn",),
}  # fmt: skip

_OPERATORS = {
    r"(?:fake)?quantize.*": ("oncall: quantization",),
    r".*sparse.*|coalesce|[hs]?spmm|sspaddmm": ("module: sparse",),
    r"(?:lazy)?conv(?:olution|transpose|tbc)?(?:\dd)?": ("module: convolution",),
    r".*pool\dd.*": ("module: pooling",),
    r"(?:rnn|lstm|gru)(?:cell)?": ("module: rnn",),
    r".*(?:batch|layer|group|instance|rms)norm.*": ("module: norms and normalization",),
    r".*(?:loss|crossentropy).*|kldiv": ("module: loss",),
    r"embedding.*": ("module: embedding",),
    r".*pad\dd|pad|constantpadnd": ("module: padding",),
    r"interpolate|upsampl.*|gridsampl.*": ("module: interpolation",),
    r"scaleddotproductattention": ("module: sdpa",),
    r"i?[rh]?fft[2n]?|i?stft": ("module: fft",),
    r"(?:add|badd)?b?m[mv]|matmul|einsum|tensordot|cholesky.*|eig.*|svd.*|qr|lu(?:factor|solve|unpack)?|ldl.*|lstsq"
    r"|p?inv(?:erse)?|.*solve.*|(?:s?log)?det|matrix.*|vectornorm|or[gm]qr|geqrf": ("module: linear algebra",),
    r"zeta|.*gamma.*|.*bessel.*|.*polynomial.*|erf.*|i[01]e?|.*ndtri?|xlog.*|entr": ("module: special",),
    r"scatter.*|gather|index(?:add|copy|fill|reduce|select)": ("module: scatter & gather ops",),
    r"indexput": ("module: advanced indexing",),
    r"(?:arg|m)?sort|topk|kthvalue|searchsorted|bucketize|unique.*": ("module: sorting and selection",),
    r"(?:nan)?(?:sum|mean|median|quantile)|prod|(?:a|arg)?(?:max|min)|std|var": ("module: reductions",),
    r"[cp]dist|pairwisedistance|cosinesimilarity": ("module: distance functions",),
    r"multinomial|bernoulli|poisson|randperm": ("module: random",),
    r"asstrided|view|reshape|unflatten": ("module: viewing and reshaping",),
    r"foreach.*": ("module: mta",),
    r"\w+lr": ("module: optimizer", "module: LrScheduler"),
    r"[nr]?adam.*|ada(?:grad|delta|factor)|a?sgd|rmsprop|lbfgs": ("module: optimizer",),
    r"dataloader": ("module: dataloader",),
}  # fmt: skip

LABELS = Labels(
    stages=_STAGES,
    compiling=(_COMPILER,),
    features=_FEATURES,
    places=_PLACES,
    operators=_OPERATORS,
    backends={Backend.GPU: ("module: cuda",), Backend.MKLDNN: ("module: mkldnn",)},
    signal=("module: crash",),
    wrong_result=("module: correctness (silent)",),
    missing_error=("module: error checking",),
    regression=("module: regression",),
)
