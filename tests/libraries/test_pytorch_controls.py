"""Control runs on a real build. The scripts stop before Inductor, whose C++ compiler is slow."""

from pathlib import Path

import pytest

from app.verdicts.oracles.agrees import Control, calls_of
from tests.support.server import verdicts

pytestmark = pytest.mark.long

BUILD = "torch-2.5.1-mkldnn"
CALLS = """\
import time, torch
def faulty(change):
    torch._dynamo.reset()
    return lambda graph, inputs: lambda *values: [change(graph(*values)[0])]
def run(function, backend, *values):
    return torch.compile(function, backend=backend, fullgraph=True)(*values)
x, leaf = torch.randn(40, 50), torch.ones(3, requires_grad=True)
run(lambda x: torch.dropout(x, 0.5, True) + torch.rand_like(x), "aot_eager", x)  # random
run(lambda x: x + 1, faulty(lambda y: y * (1 + 1e-6)), x)  # rounding
run(lambda x: x + 2, faulty(lambda y: y[:, [0, 2, 1, *range(3, 50)]].contiguous()), x)  # order
run(lambda x: x + 3, faulty(lambda y: y.t().contiguous().t()), x)  # strides
run(lambda x: x + 4, faulty(lambda y: y.double()), x)  # type
torch.compile(lambda x: (x + 5, time.time_ns()), backend="eager")(x)  # time
ragged = lambda x: torch.nested.nested_tensor_from_jagged(x, torch.tensor([0, 1, 40]))
run(lambda x: x + 7, faulty(lambda y: [ragged(y), y][1]), x)  # uses up a name
torch.compile(lambda x: torch.compiler.disable(ragged)(x + 8), backend="eager")(x)  # ragged
torch.compile(lambda: None, backend="eager")()  # no graph
run(lambda x: x + 6, faulty(lambda y: 2 * y - y.detach()), leaf).sum().backward()  # gradient
"""
TRAINS = """\
import torch
model = torch.nn.Linear(2, 1)
compiled, optimizer = torch.compile(model, backend="eager"), torch.optim.Adam(model.parameters())
compiled.eval().scale = 2
assert (model.scale, model.training, list(compiled.state_dict())[0]) == (2, False, "_orig_mod.weight")
assert "dynamo" not in type(compiled).__module__
for _ in range(2):
    compiled(torch.ones(2)).sum().backward()
    optimizer.step()
"""


def test_what_counts_as_a_difference(run):
    def outcome(variant):
        return run(CALLS, BUILD, {"HARNESS_COMPILE": variant})

    def remark(call):
        return CALLS.split("\n")[call.place[-1] - 1].partition("# ")[2]

    control, compiled = Control.of([outcome("off"), outcome("off")], True), outcome("as written")
    assert compiled.exit_code == 0, compiled.output
    pairs = [(call, control.calls[key]) for key, call in calls_of(compiled).items() if key in control.calls]
    differing = [remark(call) for call, eager in pairs if call.difference_from(eager)]
    assert differing == ["order", "strides", "type", "gradient"]
    assert [remark(call) for call in compiled.calls if not call.was_compiled] == ["no graph"]


def test_a_modules_control_acts_like_it_and_has_no_numbers_after_an_optimisers_step(run):
    calls = run(TRAINS, BUILD, {"HARNESS_COMPILE": "off"}).calls
    assert [bool(call.values[0].numbers) for call in calls] == [True, False, False]


def test_the_service_finds_a_lost_error_and_its_stage(serve):
    text = (Path(__file__).parents[1] / "verdicts/misleading/error-lost-when-compiled.md").read_text()
    server = serve(builds=BUILD)
    report = server.settled(server.paste(text=text))
    assert (verdicts(report), report["stage"]) == ({BUILD: "reproduced"}, "decompositions")
    assert "alpha cannot be 0" in report["matrix"][BUILD]["difference"]["eager"]
