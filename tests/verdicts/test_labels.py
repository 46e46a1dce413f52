"""The evidence suggests labels, and decides which wrong results are alike."""

from dataclasses import replace

import pytest

from app.reports.script import Script
from app.runs.compiled_calls import CompiledCall, Value
from app.verdicts.assess import Assessment
from app.verdicts.cluster_evidence import cluster_evidence
from app.verdicts.conclusions.findings import Conclusion, Status
from app.verdicts.labels import suggest_labels
from app.verdicts.symptoms import suspected_operators
from tests.support import scripted
from tests.support.outcomes import made_up_outcome
from tests.support.reports import body

BUILDS = ["torch-2.5.1-mkldnn", "torch-2.14.1-mkldnn"]
BACKENDS = ["off", "eager", "aot_eager", "aot_eager_decomp_partition", "inductor"]
ERROR = "RuntimeError: the running total cannot start at a negative axis"
PT2, SILENT = "oncall: pt2", "module: correctness (silent)"
PASS = replace(scripted.PASS, library="pytorch")


def script(call):
    return f"import torch\n{call}\n"


def raised(file, error=ERROR):
    return scripted.raised(error, file.replace("torch/", "/opt/site-packages/torch/"), library="pytorch")


def returned(number):
    value = Value("the result", "float32 of shape [1]", (number,), 1e-4)
    return replace(PASS, calls=(CompiledCall((2,), values=(value,), was_compiled=True),))


def from_backend(first, bad):
    def execute(script: Script, build_id):
        return (
            returned(1.0) if script.env.get("HARNESS_COMPILE") in BACKENDS[: BACKENDS.index(first)] else bad
        )

    return execute


def names(report, assessment):
    return [label.name for label in suggest_labels(report, assessment)]


COMPILED = script("print(torch.compile(lambda x: x.cumsum(0))(torch.ones(1)))")
WRONG = f"The compiled function gives a wrong result.\n```python\n{COMPILED}```\n"


@pytest.mark.parametrize(
    ("backend", "team"),
    [
        ("eager", ["module: dynamo"]),
        ("aot_eager", ["module: pt2-dispatcher", "module: aotdispatch"]),
        ("aot_eager_decomp_partition", ["module: decompositions"]),
        ("inductor", ["module: inductor"]),
    ],
)
def test_the_stage_gives_the_team_of_a_silent_wrong_result(settle, backend, team):
    report = scripted.read(WRONG, title="A wrong result")
    assessment, _ = settle(report, BUILDS, from_backend(backend, returned(7.0)))
    assert names(report, assessment) == [PT2, *team, SILENT]
    assert f"`{assessment.stage}`" in suggest_labels(report, assessment)[1].reason
    evidence = cluster_evidence(report, assessment)
    assert (evidence.stage, evidence.wrong_in) == (assessment.stage, {"cumsum"})


@pytest.mark.parametrize(("backend", "expected"), [("inductor", [PT2, "module: inductor"]), ("off", [])])
def test_a_frame_suggests_no_other_stage_than_the_one_at_fault(settle, backend, expected):
    report, failing = scripted.read(body(COMPILED, ERROR)), raised("torch/_dynamo/output_graph.py")
    assessment, _ = settle(report, BUILDS, from_backend(backend, failing))
    assert names(report, assessment) == expected


def test_an_error_that_only_compiled_code_raises_is_not_silent_and_has_a_signature(settle):
    report = scripted.read(body(COMPILED, None))
    failing = replace(raised("torch/_inductor/ir.py"), calls=(CompiledCall((2,), ERROR),))
    assessment, _ = settle(report, BUILDS, from_backend("inductor", failing))
    assert names(report, assessment) == [PT2, "module: inductor"]
    assert any("running total" in key for key in cluster_evidence(report, assessment).keys)


def test_an_operator_a_signal_and_a_regression(settle):
    report = scripted.read(
        body(script("torch.linalg.lstsq(torch.ones(1), torch.ones(1))"), "Segmentation fault")
    )
    dies = made_up_outcome(signal="SIGSEGV", imported=True, library="pytorch")
    assessment, _ = settle(report, BUILDS, lambda _, build_id: dies if build_id == BUILDS[1] else PASS)
    assert suggest_labels(report, assessment) == [
        ("module: linear algebra", "The script calls `lstsq`."),
        ("module: crash", "A run died of SIGSEGV."),
        ("module: regression", "An older release passes."),
    ]


def test_the_reproduced_frames_replace_the_pasted_ones(settle):
    report = scripted.read(body(script("torch.ones(1)"), raised("torch/optim/adam.py").output))
    assert names(report, Assessment(None, Conclusion(Status.NOT_RUN, []))) == ["module: optimizer"]
    assessment, _ = settle(report, BUILDS, lambda *_: raised("torch/utils/data/sampler.py"))
    reason = "The reproduced failure comes from `torch.utils.data`."
    assert suggest_labels(report, assessment) == [("module: dataloader", reason)]


@pytest.mark.parametrize(
    ("call", "file", "expected"),
    [
        ("torch.export.export(torch.nn.Identity(), ())", "x.py", ["oncall: export", PT2]),
        ("print(torch.ones(1), 'torch.onnx')", "x.py", []),
        ("torch.optim.Optimizer([], {})", "torch/nn/modules/module.py", []),
        ("torch.ones(1)", "C:\\site-packages\\torch\\fx\\experimental\\sym_node.py", [PT2, "module: dynamic shapes"]),
        ("from functorch.compile import nop\nnop(torch.ones(1))", "x.py", [PT2, "module: pt2-dispatcher", "module: aotdispatch"]),
    ],
)  # fmt: skip
def test_what_the_script_uses_and_where_it_fails(settle, call, file, expected):
    report = scripted.read(body(script(call), ERROR))
    assessment, _ = settle(report, BUILDS, lambda *_: raised(file))
    assert (names(report, assessment), assessment.stage) == (expected, None)


def test_no_labels_for_a_request_or_for_a_library_without_a_mapping(settle):
    request = scripted.read(f"```python\n{COMPILED}```", title="[RFC] A faster cumsum")
    assert names(request, settle(request, BUILDS, lambda *_: PASS)[0]) == []
    report = scripted.read(scripted.code("relu") + scripted.SEGFAULT)
    assert names(report, scripted.settled(report, scripted.by_operator(relu="ss"))[0]) == []


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("AvgPool2d has a large max error", {"avg_pool2d"}),
        ("The sum is wrong", {"sum"}),
        ("Wrong after export", {"avg_pool2d", "relu"}),
    ],
)
def test_the_title_chooses_among_the_operators(title, expected):
    code = script("torch.export.export(torch.nn.functional.avg_pool2d(torch.ones(1), 1).relu().sum().max())")
    assert suspected_operators(scripted.read(body(code, ERROR), title=title), code) == expected


def test_a_function_that_is_no_listed_operator_counts_if_there_is_no_other():
    code = script("torch.nn.utils.rnn.pad_sequence([torch.ones(1)])")
    assert suspected_operators(scripted.read(body(code, ERROR)), code) == {"pad_sequence"}


def test_a_reason_does_not_quote_private_output(settle):
    report = scripted.read(body(script("torch.ones(1)"), ERROR))
    failing = raised("torch/x.py", f"RuntimeError: torch.secret_loss: {ERROR.partition(': ')[2]}")
    assessment, _ = settle(report, BUILDS, lambda *_: failing)
    assert suggest_labels(report, assessment) == [("module: loss", "It fails in `secret_loss`.")]
    private = replace(assessment.conclusion, has_private_output=True)
    assert suggest_labels(report, replace(assessment, conclusion=private)) == []
