"""How PyTorch's users write scripts, and which names they leave unimported."""

import re
from collections.abc import Set

from app.libraries.library import Imports, Scripts

_FROM = {
    "torch": "Tensor autograd nn optim tensor",
    "torch.autograd": "Function Variable gradcheck gradgradcheck",
    "torch.distributions": "Bernoulli Beta Binomial Categorical Dirichlet Gamma MultivariateNormal Normal Poisson "
    "Uniform VonMises",
    "torch.func": "functional_call jacfwd jacrev jvp vjp vmap",
    "torch.nn": "Module Parameter",
    "torch.nn.utils.rnn": "pack_padded_sequence pad_packed_sequence pad_sequence",
    "torch.testing": "assert_close make_tensor",
    "torch.utils.data": "DataLoader Dataset IterableDataset TensorDataset",
    "typing": "Any Dict List NamedTuple Optional Tuple Union",
}
_IMPORTS = {
    "torch": "import torch",
    "th": "import torch as th",
    "F": "import torch.nn.functional as F",
    "dist": "import torch.distributed as dist",
    "torchvision": "import torchvision",
    **{name: f"from {module} import {name}" for module, names in _FROM.items() for name in names.split()},
}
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
    return [imports]


SCRIPTS = Scripts(
    alias="torch",
    imports=_IMPORTS,
    guess_imports=_guess_imports,
    setup_for=lambda code, imports: ({}, []),
    used_by=re.compile(r"\b(?:torch\w*|functorch|transformers|lightning|timm)\b"),
    installed=frozenset(_INSTALLED.split()),
    silent_calls=frozenset(_SILENT_CALLS.split()),
    array_note=re.compile(r",\s*(?:size=\(([\d, ]*)\)|device='[\w:]+'|grad_fn=<\w+>|requires_grad=True)"),
    after_recording=re.compile(r"\.(?:backward|step)\(|\bprint\b"),
    test_decorators=re.compile(
        r"(?:unittest\.skip\w*|pytest\.mark\.(?!parametrize)\w+|skip\w+|only[A-Z]\w+)\b"
    ),
)
