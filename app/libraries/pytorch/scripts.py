"""How PyTorch's users write scripts, and which names they leave unimported."""

import re
from collections.abc import Set

from app.libraries.library import Imports, Scripts
from app.libraries.pytorch.reported_tests import ANY_DEVICE, TEST_CASE, call_tests

_FROM = {
    "contextlib": "contextmanager nullcontext",
    "dataclasses": "dataclass",
    "einops": "rearrange",
    "enum": "Enum IntEnum",
    "functools": "lru_cache wraps",
    "torch": "Tensor autograd nn optim tensor",
    "torch._dynamo.testing": "CompileCounter CompileCounterWithBackend rand_strided",
    "torch._inductor.utils": "run_and_get_code",
    "torch._subclasses.fake_tensor": "FakeTensor FakeTensorMode",
    "torch.autograd": "Function Variable gradcheck gradgradcheck",
    "torch.distributed.device_mesh": "DeviceMesh init_device_mesh",
    "torch.distributed.distributed_c10d": "_get_default_group",
    "torch.distributed.tensor": "DTensor Replicate Shard distribute_tensor",
    "torch.export": "Dim ExportedProgram",
    "torch.distributions": "Bernoulli Beta Binomial Categorical Dirichlet Gamma MultivariateNormal Normal Poisson "
    "Uniform VonMises",
    "torch.func": "functional_call jacfwd jacrev jvp vjp vmap",
    "torch.fx": "GraphModule symbolic_trace",
    "torch.fx.experimental.proxy_tensor": "make_fx",
    "torch.fx.experimental.symbolic_shapes": "ShapeEnv",
    "torch.nn": "Module Parameter",
    "torch.nn.attention": "SDPBackend sdpa_kernel",
    "torch.nn.attention.flex_attention": "BlockMask create_block_mask flex_attention",
    "torch.nn.functional": "scaled_dot_product_attention",
    "torch.nn.parallel": "DistributedDataParallel",
    "torch.nn.utils.rnn": "pack_padded_sequence pad_packed_sequence pad_sequence",
    "torch.overrides": "TorchFunctionMode",
    "torch.profiler": "ProfilerActivity record_function",
    "torch.testing": "FileCheck assert_close make_tensor",
    "torch.testing._internal": "common_utils",
    "torch.testing._internal.common_device_type": "instantiate_device_type_tests",
    "torch.testing._internal.common_utils": "TestCase instantiate_parametrized_tests run_tests",
    "torch.testing._internal.inductor_utils": "GPU_TYPE HAS_GPU",
    "torch.utils._python_dispatch": "TorchDispatchMode",
    "torch.utils._pytree": "tree_flatten tree_map tree_map_only tree_unflatten",
    "torch.utils.data": "DataLoader Dataset IterableDataset TensorDataset",
    "torch.utils.flop_counter": "FlopCounterMode",
    "typing": "Any Callable Dict Iterable List Literal NamedTuple Optional Sequence Tuple Union",
}
_IMPORTS = {
    "torch": "import torch",
    "th": "import torch as th",
    "F": "import torch.nn.functional as F",
    "dist": "import torch.distributed as dist",
    "DDP": "from torch.nn.parallel import DistributedDataParallel as DDP",
    "fwAD": "import torch.autograd.forward_ad as fwAD",
    "pytree": "import torch.utils._pytree as pytree",
    **{name: f"import {name}" for name in ("pytest", "sympy", "timm", "torchvision", "transformers")},
    **{name: f"from {module} import {name}" for module, names in _FROM.items() for name in names.split()},
}
# These are also usual names of variables, so they are imported only if the script calls them.
_IF_CALLED = {
    "checkpoint": "torch.utils.checkpoint",
    "dtypes": "torch.testing._internal.common_device_type",
    "export": "torch.export",
    "field": "dataclasses",
    "parametrize": "torch.testing._internal.common_utils",
}
# PyTorch's test files import these modules, which `import torch` does not load.
_TEST_MODULES = ("torch._dynamo.test_case", "torch._dynamo.testing", "torch._inductor.test_case")
# The last three came into the standard library after the Python that `python_names.py` lists.
_INSTALLED = "torch functorch torchgen numpy sympy typing_extensions setuptools graphlib tomllib zoneinfo"
_SILENT_CALLS = """
    append backward exit help join print register_buffer retain_grad save set_default_device set_default_dtype
    set_num_interop_threads set_num_threads set_printoptions start step synchronize zero_grad manual_seed
"""

_LAYER = re.compile(
    r"(?:Lazy)?(?:Linear|Bilinear|(?:Conv|ConvTranspose|BatchNorm|InstanceNorm|(?:Adaptive)?(?:Max|Avg)Pool)[123]d)"
    r"|Sequential|Embedding(?:Bag)?|LSTM|GRU|ReLU|Dropout|LayerNorm|MultiheadAttention|CrossEntropyLoss|MSELoss"
)


def _guess_imports(code: str, text: str, unimported: Set[str]) -> list[Imports]:
    imports = {name: f"from torch.nn import {name}" for name in unimported if _LAYER.fullmatch(name)}
    # Fuzzers put what a call returns into a dict, which they leave out of the report and never read.
    if "results" in unimported and not re.search(r"\bresults\b(?!\[.{1,40}\] ?= )", code):
        imports["results"] = "results = {}"
    for name in sorted(unimported & _IF_CALLED.keys()):
        if re.search(rf"(?<![\w.]){name}\(", code):
            imports[name] = f"from {_IF_CALLED[name]} import {name}"
    # Lines that were copied from a test use its parameters. `_setup_for` gives them their values.
    if "device" in unimported:
        imports["device"] = _IMPORTS["torch"]
    if "self" in unimported and not re.search(r"\bself\b(?!\.assert)", code):
        imports["self"] = _IMPORTS["common_utils"]
    return [imports]


def _setup_for(code: str, imports: Imports) -> tuple[Imports, list[str]]:
    used = (name for name in _TEST_MODULES if f"{name}." in code and f"import {name}" not in code)
    values = {"device": ANY_DEVICE, "self": TEST_CASE}
    # Another snippet may import something else by one of these names.
    ours = {_IMPORTS["torch"], _IMPORTS["common_utils"]}
    setup = [f"{name} = {value}" for name, value in values.items() if imports.get(name) in ours]
    return {name: f"import {name}" for name in used}, setup


SCRIPTS = Scripts(
    alias="torch",
    imports=_IMPORTS,
    guess_imports=_guess_imports,
    setup_for=_setup_for,
    used_by=re.compile(r"\b(?:torch\w*|functorch|transformers|lightning|timm)\b"),
    installed=frozenset(_INSTALLED.split()),
    silent_calls=frozenset(_SILENT_CALLS.split()),
    array_note=re.compile(r",\s*(?:size=\(([\d, ]*)\)|device='[\w:]+'|grad_fn=<\w+>|requires_grad=True)"),
    after_recording=re.compile(r"\.(?:backward|step)\(|\bprint\b"),
    test_decorators=re.compile(
        rf"{Scripts.test_decorators.pattern}|(?:skip\w+|only[A-Z]\w+|dtypesIf\w+|slowTest"
        r"|(?:unittest\.)?expectedFailure\w*|xfail\w+)\b"
    ),
    call_tests=call_tests,
)
