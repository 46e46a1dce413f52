"""Which variables and version a report gives, and which syntax its script may have."""

import pytest

from app.errors import InputError
from app.libraries.mxnet import MXNET
from app.libraries.pytorch import PYTORCH
from app.reports.edits import parse_typed_script
from app.reports.issue import Issue
from app.reports.read import read_report
from tests.support.matrices import judged
from tests.support.reports import PASSES, body

ON_TORCH = "import torch\nprint(torch.ones(2).sum())\n"
DYNAMO_HINT = 'Set TORCH_LOGS="+dynamo" and TORCHDYNAMO_VERBOSE=1 for more information'


def variables_in(text, code=ON_TORCH):
    report = read_report(Issue("sum fails", f"{body(code, None)}\n{text}\n"))
    return {
        name for candidate in report.candidates if not candidate.adaptations for name in candidate.script.env
    }


@pytest.mark.parametrize(
    "text",
    [
        DYNAMO_HINT,
        f"```\nRuntimeError: no\n\n{DYNAMO_HINT}\n```",
        "> Set TORCHDYNAMO_VERBOSE=1 for the internal stack trace (do this if you report a bug)",
        "For debugging consider passing CUDA_LAUNCH_BLOCKING=1",
        "Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.",
        "```\nThe cache is stale. Run it again with TORCHINDUCTOR_FX_GRAPH_CACHE=0 if this fails.\n```",
        "RuntimeError: the kernel fails, see TORCH_LOGS=output_code",
        "model.py:12: UserWarning: consider OMP_NUM_THREADS=4",
    ],
)
def test_a_variable_in_a_programs_message_is_not_the_reporters(text):
    assert variables_in(text) == set()


def test_nor_is_one_in_mxnets_advice():
    advice = (
        "You can set environment variable MXNET_STORAGE_FALLBACK_LOG_VERBOSE to 0 to suppress this warning."
    )
    engine = "set environment variable MXNET_ENGINE_TYPE to NaiveEngine and run with debugger (i.e. gdb)."
    assert variables_in(f"{advice}\n{engine}", PASSES) == set()


@pytest.mark.parametrize(
    "text",
    [
        "It fails only if I set TORCH_LOGS=graph for the run.",
        "```\n$ export TORCH_LOGS=graph  # the error needs this one\n```",
        "```\n# run this with TORCH_LOGS=graph\n$ ./run.sh\n```",
        f"```\n$ TORCH_LOGS=graph python a.py\nRuntimeError: no\n{DYNAMO_HINT}\n```",
    ],
)
def test_the_reporters_own_variable_stays(text):
    assert variables_in(text) == {"TORCH_LOGS"}


def test_a_commands_variables_for_triton_and_cuda_stay_but_not_its_paths():
    command = "TRITON_INTERPRET=1 CUDA_LAUNCH_BLOCKING=1 TRITON_CACHE_DIR=cache python a.py"
    assert variables_in(f"```\n{command}\n```") == {"TRITON_INTERPRET", "CUDA_LAUNCH_BLOCKING"}


@pytest.mark.parametrize(
    ("sentence", "version"),
    [
        ("Calling topk on a tensor (version 1.4.1) fails.", "1.4.1"),
        ("The result is not what numpy gives (version 1.4.1).", "1.4.1"),
        ("Python dies in this script (version 1.4.1).", "1.4.1"),
        ("I get zeros instead of ones (version 1.4.1).", "1.4.1"),
        ("A scalar fails on version 1.4.1.", "1.4.1"),
        ("It fails with onnx (version 1.4.1).", None),
        ("It used to work (version 1.4.1).", None),
    ],
)
def test_a_version_in_a_sentence(sentence, version):
    assert read_report(Issue("A report", sentence, library="mxnet")).version == version


NEWER_SYNTAX = [
    "try:\n    raise ExceptionGroup('a', [ValueError()])\nexcept* ValueError:\n    print(1)\n",
    "def first[T, *Rest](items: list[T]) -> T:\n    return items[0]\nprint(first([1]))\n",
    "type Pair[T] = tuple[T, T]\ntype Size = int\nprint(Pair, Size)\n",
    'sizes = {"a": 1}\nprint(f"{sizes["a"]} and {"\\n".join(sizes)}")\n',
]


@pytest.mark.parametrize("code", NEWER_SYNTAX)
def test_a_script_may_have_the_syntax_of_any_build(code):
    candidate = read_report(Issue("sum fails", body(ON_TORCH + code, None))).likeliest
    assert (candidate.script.code, candidate.requirements) == (ON_TORCH + code, ())
    assert parse_typed_script(code, "", "", PYTORCH, {}, ()).code == code


@pytest.mark.parametrize(("code", "library"), [(NEWER_SYNTAX[0], MXNET), ("def f[T](:\n", PYTORCH)])
def test_a_typed_script_that_no_build_can_run_is_refused(code, library):
    with pytest.raises(InputError, match="is not valid Python"):
        parse_typed_script(code, "", "", library, {}, ())


@pytest.mark.parametrize("code", [NEWER_SYNTAX[0], NEWER_SYNTAX[3], "print(ExceptionGroup)\n"])
def test_a_build_whose_python_is_too_old_gives_no_verdict(run, code):
    assert judged(run(PASSES + code)).verdict == "skipped"
