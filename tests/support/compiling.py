"""Reports whose script compiles, with outcomes that a test makes up for each way to run it."""

from dataclasses import replace

from app.runs.compiled_calls import CompiledCall, Value
from tests.support import scripted

OLD, NEW = BUILDS = ["torch-2.5.1-mkldnn", "torch-2.14.1-mkldnn"]
CODE = "import torch\nx = torch.ones(2)\nprint(torch.compile(torch.cumsum)(x, 0))\n"
BACKENDS = ["off", "eager", "aot_eager", "aot_eager_decomp_partition", "inductor"]
ERROR = "RuntimeError: the running total cannot start at a negative axis"


def body(code=CODE, pasted=""):
    output = f"```\n{pasted}\n```\n" if pasted else ""
    return f"The compiled function gives a wrong result.\n```python\n{code}```\n{output}\nPyTorch version: 2.5.1\n"


def returns(*numbers, form="float32 of shape [2]", was_compiled=True, **fields):
    call = CompiledCall((3,), values=(Value("the result", form, numbers, 1e-4),), was_compiled=was_compiled)
    return replace(scripted.PASS, library="pytorch", calls=(call,), **fields)


def raises(error=ERROR, file="/opt/site-packages/torch/x.py"):
    return replace(scripted.raised(error, file, 3, "pytorch"), calls=(CompiledCall((3,), error),))


RIGHT, WRONG = returns(1.0, 2.0), returns(1.0, 7.0)


def by_build(old, new=(RIGHT, RIGHT), first_bad="inductor"):
    """Each build has a pair of outcomes: with no compiling, and from the backend `first_bad` on."""

    def execute(script, build_id):
        eager, compiled = new if build_id == NEW else old
        variant = script.env.get("HARNESS_COMPILE")
        outcome = eager if variant in BACKENDS[: BACKENDS.index(first_bad)] else compiled
        outcome = outcome() if callable(outcome) else outcome
        return outcome if variant else replace(outcome, calls=())

    return execute
