"""`check --draft` with a scripted model, on real builds."""

import json
import time

import pytest

from app.agent.model import ModelFailed, ask_model, load_model
from app.errors import InputError
from app.settings import Settings
from tests.support.model import KEY, Model, call, propose
from tests.support.reports import DOT_ERROR, PASSES, TOPK, TOPK_ERROR, body, github

CONTROL = TOPK.replace("float16", "float32")
GOOD = (call("try_script", code=TOPK), call("try_script", code=CONTROL), propose())


@pytest.fixture
def check(crashgrid, write):
    def check(model, *arguments, report=None, **variables):
        file = (
            write("report.json", report)
            if report
            else write("report.md", f"# topk of half floats\n\n{body()}")
        )
        builds = ["--build", "1.5.1-cpu", "--build", "1.8.0-cpu"]
        with model:
            done = crashgrid("check", file, "--draft", *builds, *arguments, **model.variables | variables)
        assert KEY not in done.stdout + done.stderr
        return json.loads(done.stdout)["reports"] if "--json" in arguments else done

    return check


def test_a_good_draft_is_a_proposal_and_changes_no_conclusion(check):
    [report] = check(model := Model(*GOOD), "--json")
    proposal = report["draft"]["proposal"]
    assert proposal["summary"] == (
        "fails on 1.5.1, passes on 1.8.0. It matches what the report pasted. Its control passes."
    )
    assert (proposal["script"]["code"], proposal["control"]["code"]) == (TOPK, CONTROL)
    assert (report["conclusion"]["status"], report["script"], report["draft"]["tokens"]) == (
        "no_script",
        None,
        1500,
    )
    assert model.keys == {f"Bearer {KEY}"}
    assert not any(request.get("stream") for request in model.requests)
    assert "Ask the reporter" not in model.sent
    assert "The end of the log on 1.5.1-cpu" in model.answers[0]


@pytest.mark.long
def test_the_table_shows_how_the_control_differs(check):
    printed = check(Model(*GOOD)).stdout
    assert "It fails on 1.5.1, passes on 1.8.0." in printed
    assert "\n+x = mx.nd.ones((2, 3), dtype='float32')\n" in printed


@pytest.mark.long
@pytest.mark.parametrize(
    ("script", "control", "refusal"),
    [
        (f"{PASSES}raise mx.base.MXNetError({TOPK_ERROR.partition(': ')[2]!r})", PASSES, "on no build"),
        (f"{PASSES}print({TOPK_ERROR!r})", PASSES, "on no build"),
        (TOPK, TOPK.replace("k=2", "k=1"), "on 1.5.1-cpu it is reproduced"),
        (TOPK, CONTROL.replace("k=2", "k=9"), "on 1.5.1-cpu it is other failure"),
        (TOPK, f"{TOPK}# the control", "with only the reported trigger changed"),
        (TOPK, PASSES, "with only the reported trigger changed"),
        (TOPK, None, "give a control"),
    ],
    ids=[
        "raised",
        "printed",
        "control with the bug",
        "broken control",
        "same script",
        "unrelated script",
        "no control",
    ],
)
def test_what_is_refused_as_a_proposal(check, script, control, refusal):
    tries = [call("try_script", code=code, builds=["1.5.1-cpu"]) for code in (script, control) if code]
    model = Model(*tries, propose(0, control and 1), "I give up.")
    [report] = check(model, "--json")
    assert refusal in model.answers[-1]
    assert report["draft"]["proposal"] is None
    assert report["draft"]["result"] == "The model proposed no script. It said: “I give up.”"


@pytest.mark.long
@pytest.mark.parametrize(
    ("pasted", "line", "expected", "match"),
    [
        (None, "assert x.sum().asscalar() == {} + 3", "", "It fails only its own check"),
        (None, "assert x.sum().asscalar() == {} + 3", "AssertionError", "It fails only its own check"),
        (
            None,
            "mx.nd.dot(mx.nd.ones((2, 3)), mx.nd.ones((3 - {}, 3))).asnumpy()",
            DOT_ERROR,
            "It matches nothing that",
        ),
        (
            "ValueError: the sum lost its axis",
            "if {}: raise ValueError('the sum lost its axis')",
            "",
            "own check",
        ),
        (
            "Segmentation fault",
            "if {}: __import__('ctypes').string_at(0)",
            "",
            "other causes fail in that way",
        ),
    ],
)
def test_only_the_librarys_own_pasted_error_is_a_match(check, pasted, line, expected, match):
    code = f"import mxnet as mx\nx = mx.nd.ones(3)\nx.wait_to_read()\n{line}\n".format
    tries = [call("try_script", code=code(n), expected=expected, builds=["1.5.1-cpu"]) for n in (1, 0)]
    issue = github(1, title="sum gives a wrong result", body=f"MXNet's sum is wrong.\n\n{body(None, pasted)}")
    [report] = check(model := Model(*tries, propose(), "No."), "--json", report=issue)
    assert report["draft"]["proposal"], model.answers
    assert match in report["draft"]["proposal"]["summary"]


def test_nonsense_calls_are_answered_until_the_tries_are_used(check):
    model = Model(
        call("run_shell", command="id"),
        call("read_issue", issue="acme/nets#2"),
        {"name": "try_script", "arguments": "{not json"},
        call("try_script", code=TOPK, builds=["torch-2.8.0-mkldnn"]),
        call("read_log", build="1.5.1-cpu", trial=7),
        call("list_builds"),
    )
    [report] = check(model, "--json", model_tries=2)
    assert [answer.startswith("Refused: ") for answer in model.answers] == [True] * 5 + [False]
    assert "1.5.1-cpu (default)" in model.answers[-1]
    assert "CRASHGRID_MODEL_TRIES" in report["draft"]["result"]


@pytest.mark.parametrize(
    ("cap", "requests"),
    [({"model_tries": 2}, 3), ({"model_tokens_per_issue": 21_000}, 2), ({"model_tokens_per_day": 21_000}, 2)],
)
def test_each_cap_ends_the_draft(check, cap, requests):
    [report] = check(model := Model(call("try_script", code="x = ("), tokens=10_000), "--json", **cap)
    assert len(model.requests) == requests
    assert f"CRASHGRID_{next(iter(cap)).upper()}" in report["draft"]["result"]


def test_only_a_public_issue_with_an_open_claim_is_sent(check):
    private = {
        "action": "opened",
        "issue": github(1),
        "repository": {"full_name": "acme/nets", "private": True},
    }
    [report] = check(model := Model("No."), "--json", report=private)
    assert "It is private" in report["draft"]["result"]
    [report] = check(other := Model("No."), "--json", report=github(2, TOPK))
    assert (report["draft"], model.requests, other.requests) == (None, [], [])


def test_a_provider_that_is_down_costs_one_line_and_keeps_the_report(check):
    done = check(Model(503))
    assert (done.returncode, done.stderr) == (0, "")
    assert "no script" in done.stdout
    assert "The model is down." in done.stdout


def test_a_draft_needs_a_model(crashgrid, write):
    assert "set CRASHGRID_MODEL" in crashgrid("check", write("a.md", body()), "--draft").stderr


def settings_for(model, **values):
    return Settings(**{name: value for name, value in model.variables.items() if name.islower()} | values)


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (401, "refused CRASHGRID_MODEL_KEY"),
        (404, "was not found"),
        (400, "refused the request"),
        (429, "is limited"),
        (500, "is down"),
        ("Half an emoji: \ud83d", "cannot be read"),
        (b"<html>", "cannot be read"),
        (b'{"choices": []}', "cannot be read"),
        (lambda request: time.sleep(3) or "Late.", "did not answer"),
        (None, "cannot be reached"),
    ],
)
def test_each_failure_of_the_provider_is_named(reply, problem, monkeypatch):
    from anyio.from_thread import start_blocking_portal
    from pydantic_ai.messages import ModelRequest

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Model(reply) as model, start_blocking_portal() as portal:
        if reply is None:
            model.__exit__()
        seconds, messages = 0.3 if callable(reply) else 60, [ModelRequest.user_text_prompt("Hello")]
        with pytest.raises(ModelFailed, match=problem) as raised:
            portal.call(ask_model, load_model(settings_for(model)), messages, [], 100, seconds)
    assert KEY not in str(raised.value)


def test_no_key_of_another_program_is_sent(check):
    check(model := Model("No."), model_key="", OPENAI_API_KEY="for another program")
    assert model.keys == {"Bearer none"}


@pytest.mark.parametrize(
    ("model", "variable"), [("openai:large", "OPENAI_BASE_URL"), ("google:large", "GOOGLE_GEMINI_BASE_URL")]
)
def test_no_address_of_another_program_is_used(monkeypatch, model, variable):
    monkeypatch.setenv(variable, "http://127.0.0.1:1/v1")
    with pytest.raises(InputError, match=f"set CRASHGRID_MODEL_URL, or unset {variable}"):
        load_model(Settings(model=model))


def test_the_address_that_is_set_wins_over_that_of_another_program(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    model = load_model(Settings(model="openai:large", model_url="http://127.0.0.1:2/v1"))
    assert model.base_url == "http://127.0.0.1:2/v1/"


def test_a_missing_extra_is_named():
    with pytest.raises(InputError, match=r"pydantic-ai-slim\[groq\]"):
        load_model(Settings(model="groq:large"))


def test_a_password_in_a_bad_url_is_not_quoted():
    with pytest.raises(InputError, match="does not take this key and URL") as raised:
        load_model(Settings(model="openai:large", model_url="http://ann:hunter/2@127.0.0.1/v1"))
    assert "hunter" not in str(raised.value)


def test_an_unknown_provider_is_named():
    with pytest.raises(InputError, match="CRASHGRID_MODEL: nobody is unknown"):
        load_model(Settings(model="nobody:large"))
