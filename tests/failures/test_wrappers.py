"""The innermost error decides, and a wrapper's words match nothing."""

import time

import pytest

from app.failures.matching import is_same_failure
from app.failures.parse.traces import find_failures, read_failures
from app.failures.signature import is_specific, signature_of
from app.libraries.mxnet import MXNET
from app.libraries.pytorch import PYTORCH

TRACEBACK = 'Traceback (most recent call last):\n  File "/lib/python3.11/site-packages/torch/a.py", line 3, in f\n    g()\n'
CAUSED = f"\n\nThe above exception was the direct cause of the following exception:\n\n{TRACEBACK}"
FAKE_CALL = "call_function <built-in function fold>(*(FakeTensor(..., size=(2, 3)),), **{})"
FAKE = f"Dynamo failed to run FX node with fake tensors: {FAKE_CALL}"
FAKE_TITLE = "RuntimeError when making fake tensor call"
SKIPPED = "Attempted to call function marked as skipped"
NO_HANDLER = "Dynamo found no exception handler at the top-level compiled function."
BACKEND = "torch._dynamo.exc.BackendCompilerFailed: backend='inductor' raised:"
ONNX = "torch.onnx._internal.exporter._errors.TorchExportError: Failed to export the model with torch.export. \x1b[96mThis is step 1/3\x1b[0m of exporting the model to ONNX. Next steps:\n- Modify the model code."
SUMMARY = "\n\n## Exception summary\n\n<class '{}'>: {}\n\n(Refer to the full stack trace above for more information.)"
FLAT = "the tensor is too flat to fold"


def graph_break(title, explanation, context="", name="Unsupported"):
    return (
        f"torch._dynamo.exc.{name}: {title}\n  Explanation: {explanation}\n  Hint: Avoid it.\n\n"
        f"  Developer debug context: {context}\n"
    )


def failure(text, library=PYTORCH):
    (found,) = read_failures(text, library)
    return found


WRAPPED = [
    (f"torch._dynamo.exc.TorchRuntimeError: Failed running {FAKE_CALL}:\n{FLAT}", "RuntimeError"),
    (f"TorchRuntimeError: Failed running {FAKE_CALL}: {FLAT}", "RuntimeError"),
    (f"torch._dynamo.exc.TorchRuntimeError: {FAKE}: got IndexError('{FLAT}')", "IndexError"),
    (f"TorchRuntimeError: {FAKE.replace('2, 3', '2, ' * 2000)}: got IndexError('{FLAT}')", "IndexError"),
    (f"TorchRuntimeError: {FAKE}: got RuntimeError(\"\\n{FLAT}\\nIt's not your fault.\")", "RuntimeError"),
    (f"TorchRuntimeError: {FAKE} :\n  RuntimeError(\"{FLAT}\nIt's not your fault.\n\")", "RuntimeError"),
    (f"TorchRuntimeError: {FAKE}: got\nGuardOnSymNode('{FLAT}')", "GuardOnSymNode"),
    (graph_break(FAKE_TITLE, f"{FAKE}: got ValueError('{FLAT}')", name="TorchRuntimeError"), "ValueError"),
    (graph_break("TypeError when making fake tensor call", "", f"TypeError <function fold>: {FLAT}"), "TypeError"),
    (graph_break("Observed exception", NO_HANDLER, f"raised exception ValueError('{FLAT}')"), "ValueError"),
    (graph_break("Observed exception", NO_HANDLER, f"raised exception ValueError([ConstantVariable(str: '{FLAT}')])"), "ValueError"),
    (graph_break(SKIPPED, FLAT), "Unsupported"),
    (graph_break("Unsupported function call", FLAT), "Unsupported"),
    (graph_break("Unsupported method call", FLAT), "Unsupported"),
    (graph_break("Failed to trace builtin operator", FLAT), "Unsupported"),
    (f"{BACKEND}\nRuntimeError: \n{FLAT}", "RuntimeError"),
    (f"{BACKEND}\nRuntimeError: \n\n{FLAT}", "RuntimeError"),
    (f"{BACKEND}\nLoweringException: GuardOnSymNode: {FLAT}", "GuardOnSymNode"),
    (f"ValueError: {FLAT}{CAUSED}{ONNX}", "ValueError"),
    (ONNX + SUMMARY.format("ValueError", FLAT), "ValueError"),
    (ONNX + SUMMARY.format("torch.fx.GuardOnSymNode", FLAT), "GuardOnSymNode"),
    (ONNX + SUMMARY.format("torch._dynamo.exc.TorchRuntimeError", f"{FAKE}: got KeyError('{FLAT}')"), "KeyError"),
    (f"ValueError: {FLAT}{CAUSED}ConversionError: Error when translating node %fold{CAUSED}{ONNX}", "ValueError"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "exception"), WRAPPED, ids=range(len(WRAPPED)))
@pytest.mark.parametrize(("start", "prefix"), [("", ""), (TRACEBACK, ""), (TRACEBACK, "[rank0]: ")])
def test_the_inner_error_is_the_failure(text, exception, start, prefix):
    found = failure("".join(prefix + line for line in (start + text).splitlines(keepends=True)))
    assert (found.exception, found.message.partition("\n")[0]) == (exception, FLAT)
    assert not found.is_wrapper


def test_a_wrapper_behind_the_scripts_own_label_is_removed():
    (found,) = find_failures(f"It went wrong: {FAKE}: got RuntimeError('{FLAT}')", PYTORCH)
    assert found.failure.headline == f"RuntimeError: {FLAT}"


@pytest.mark.parametrize("name", ["RuntimeError", "AssertionError"])
def test_advice_is_not_the_message_of_an_error_without_one(name):
    found = failure(f"{TRACEBACK}{BACKEND}\n{name}: \n\nSet TORCHDYNAMO_VERBOSE=1 for the stack trace")
    assert (found.exception, found.message) == (name, "")


@pytest.mark.parametrize(
    "text",
    [
        f"torch._dynamo.exc.TorchRuntimeError: {FAKE_TITLE}",
        f"TorchRuntimeError: {FAKE}",
        f"TorchRuntimeError: Failed running {FAKE_CALL}:",
        graph_break(FAKE_TITLE, FAKE, name="TorchRuntimeError"),
        f"torch._dynamo.exc.Unsupported: {SKIPPED}",
        "Unsupported: Unsupported function call",
        graph_break("Observed exception", NO_HANDLER, "raised exception AttributeError([])"),
        BACKEND,
        BACKEND.removeprefix("torch._dynamo.exc."),
        ONNX,
        "RuntimeError: Caught KeyError in DataLoader worker process 0.",
        "RuntimeError: The following operation failed in the TorchScript interpreter.",
    ],
)
@pytest.mark.parametrize("start", ["", TRACEBACK], ids=["bare", "traced"])
def test_a_wrapper_alone_matches_and_clusters_nothing(text, start):
    found = failure(start + text)
    assert found.is_wrapper
    assert not is_same_failure(found, found)
    assert signature_of(found).key is None
    assert not is_specific(found)


def test_mxnet_has_wrappers_too():
    deferred = "ValueError: Deferred initialization failed because shape cannot be inferred."
    assert failure("RuntimeError: simple_bind error. Arguments:\ndata: (1, 2)", MXNET).is_wrapper
    assert failure(deferred, MXNET).is_wrapper
    assert not failure(f"{deferred} {FLAT}", MXNET).is_wrapper


@pytest.mark.parametrize("title", [SKIPPED, "Unsupported method call", "Operator with a dynamic shape"])
def test_graph_breaks_with_one_title_differ_by_their_subject(title):
    one, same, other = (
        failure(graph_break(title, f"Dynamo cannot trace `{name}`, as it may raise TypeError: no.", context))
        for name, context in [("fold", "old"), ("fold", "new"), ("unfold", "old")]
    )
    assert is_same_failure(one, same)
    assert signature_of(one).key == signature_of(same).key
    assert not is_same_failure(one, other)
    assert signature_of(one).key != signature_of(other).key


def test_a_specific_title_stays_the_first_line():
    found = failure(graph_break("Data-dependent branching", FLAT))
    assert found.message.partition("\n")[0] == "Data-dependent branching"
    assert found.headline == f"Unsupported: Data-dependent branching: {FLAT}"
    assert is_same_failure(failure(found.headline), found)


@pytest.mark.parametrize(
    "piece",
    [FAKE, f"KeyError: Failed running {FAKE_CALL}", "Observed exception ", "TypeError when making fake ", ONNX,
     "InductorError: ", "aA" * 30 + ".", "Aa" * 40 + " "],
    ids=range(8),
)  # fmt: skip
def test_unwrapping_is_quick_on_hostile_text(piece):
    start = time.process_time()
    PYTORCH.traces.unwrap(piece * (300_000 // len(piece)))
    assert time.process_time() - start < 5


def linked(title, explanation, context, number):
    return (
        f"{graph_break(title, explanation, context)}\n For more, visit: graph-break-site/gb/gb{number}.html\n"
    )


def share_a_key(*texts):
    one, other = ({each.key, each.code_key} - {None} for each in map(signature_of, map(failure, texts)))
    return bool(one & other)


def test_a_graph_break_is_its_id_and_its_subject():
    title, fixed = "Failed to set tensor attribute", "`torch.compile` cannot set these attributes."
    grad = linked(title, fixed, "setattr(TensorVariable(), grad_fn, [1, 2])", "0058")
    assert share_a_key(grad, graph_break(title, fixed, "setattr(LazyVariableTracker(), grad_fn, ['a'])"))
    assert not share_a_key(grad, grad.replace("grad_fn", "names"))
    reworded = grad.replace("cannot set these", "will never change such").replace("Failed to set", "Bad")
    assert share_a_key(grad, reworded)
    assert not share_a_key(grad, reworded.replace("0058", "0059"))


def test_a_graph_break_does_not_take_the_context_of_the_next_one():
    text = f"Unsupported: {FLAT}\n\n{linked('Import failure', 'It failed.', 'module_name: fold', '0069')}"
    assert [(each.code, each.subject) for each in read_failures(text, PYTORCH)] == [
        (None, ""),
        ("gb0069", "module_name fold"),
    ]


def test_a_known_limit_joins_nothing_but_still_matches_a_run():
    text = linked("Data-dependent branching", FLAT, "attempted to jump with TensorVariable()", "0170")
    assert not share_a_key(text, text)
    assert is_specific(failure(text))


def test_an_assertion_without_a_message_is_its_line_and_never_its_wrapper():
    text = f"{TRACEBACK}{BACKEND}\nAssertionError: \n".replace("g()", "assert rows")
    assert share_a_key(text, text)
    assert not share_a_key(text, text.replace("rows", "columns"))
    wrapped = text.replace("in f\n", "in call_user_compiler\n")
    assert not share_a_key(wrapped, wrapped)
