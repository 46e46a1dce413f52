"""Lets a language model draft the script of one issue. A draft can be stored and resumed after each step."""

import inspect
import textwrap
from functools import partial
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import TypeAdapter, ValidationError
from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model
from pydantic_ai.tools import ToolDefinition

from app.agent.dashboard import Api, HourlyLimit
from app.agent.model import ask_model
from app.agent.tools import HOW_TO_PROPOSE, Tools
from app.errors import RetryLater
from app.settings import Settings
from app.store.tables.base import now
from app.store.tables.trials import DraftRow

INSTRUCTIONS = f"""\
crashgrid runs the scripts of bug reports on real builds of a library. No run has shown the open claims of the
following report. Write a short script that shows them. You have {{tries}} tries, controls included.
Nobody reads a question.
{HOW_TO_PROPOSE}"""
TOOL_NAMES = ("read_issue", "list_builds", "try_script", "read_log", "propose_script")
CALLS_PER_TRY = 3
MIN_REPLY_TOKENS, MAX_REPLY_TOKENS = 1000, 16_000
MAX_CREDIBLE_TOKENS = 10_000_000
CHARACTERS_PER_TOKEN = 3  # on the low side, so that a cap is not passed


class Drafter:
    def __init__(self, settings: Settings, model: Model, dashboard: Api) -> None:
        self._settings, self._model = settings, model
        self._tools = Tools(dashboard, postpones=True)

    async def step(self, draft: DraftRow, issue: str, spent_on_issue: int, spent_today: int) -> None:
        """Get one reply, or answer its calls. At the draft's end, set its `note` and clear its `due_at`."""
        messages = ModelMessagesTypeAdapter.validate_json(draft.messages or "[]")
        if not messages:
            instructions = SystemPromptPart(INSTRUCTIONS.format(tries=self._settings.model_tries))
            messages.append(ModelRequest([instructions, UserPromptPart(await self._tools.read_issue(issue))]))
        elif isinstance(messages[-1], ModelResponse):
            answers = [await self._call(draft, issue, call) for call in messages[-1].tool_calls]
            messages.append(ModelRequest(answers))
        else:
            await self._get_reply(draft, messages, spent_on_issue, spent_today)
        draft.messages = ModelMessagesTypeAdapter.dump_json(messages).decode()

    async def _get_reply(
        self, draft: DraftRow, messages: list[ModelMessage], spent_on_issue: int, spent_today: int
    ) -> None:
        settings, tools = self._settings, [self._definition(name) for name in TOOL_NAMES]
        sent = (len(draft.messages or "") + len(repr(tools))) // CHARACTERS_PER_TOKEN
        left_for_issue = settings.model_tokens_per_issue - spent_on_issue - sent
        left_today = settings.model_tokens_per_day - spent_today - sent
        if left_for_issue < MIN_REPLY_TOKENS:
            return _end(draft, "The issue has used the tokens of CRASHGRID_MODEL_TOKENS_PER_ISSUE.")
        if left_today < MIN_REPLY_TOKENS:
            raise RetryLater(600, "the next day's tokens (CRASHGRID_MODEL_TOKENS_PER_DAY)")
        max_tokens = min(left_for_issue, left_today, MAX_REPLY_TOKENS)
        # A request that fails may be billed too, and some servers report no usage.
        draft.model, draft.answered_at, draft.tokens = settings.model, now(), draft.tokens + sent
        reply = await ask_model(self._model, messages, tools, max_tokens, settings.model_timeout)
        messages.append(reply)
        used = reply.usage.total_tokens
        if 0 < used < MAX_CREDIBLE_TOKENS:
            draft.tokens += used - sent
        else:
            draft.tokens += len(repr(reply.parts)) // CHARACTERS_PER_TOKEN
        draft.failures = 0
        calls = [c.tool_name for each in messages if isinstance(each, ModelResponse) for c in each.tool_calls]
        has_too_many_calls = len(calls) > settings.model_tries * CALLS_PER_TRY
        if not reply.tool_calls:
            words = textwrap.shorten((reply.text or "")[:2000].replace("\0", ""), 300, placeholder="…")
            _end(draft, f"The model proposed no script. It said: “{words}”")
        elif has_too_many_calls or calls.count("try_script") > settings.model_tries:
            _end(draft, "The model has used the tries of CRASHGRID_MODEL_TRIES, and proposed no script.")
        return None

    async def _call(self, draft: DraftRow, issue: str, call: ToolCallPart) -> ToolReturnPart:
        """A try that is started again is the same trial, so a postponed step can simply be repeated."""
        try:
            if call.tool_name not in TOOL_NAMES:
                raise ToolError(f"The tools are {', '.join(TOOL_NAMES)}.")
            answer = await self._bind(call.tool_name, issue).validate_json(call.args_as_json_str())
            if call.tool_name == "propose_script":
                _end(draft, "The model proposed a script.")
        except HourlyLimit:
            raise RetryLater(600, "the hourly limit of runs to reset") from None
        except ToolError as error:
            answer = f"Refused: {error}"
        except ValidationError as error:
            answer = "Refused: " + "; ".join(f"{each['loc']}: {each['msg']}" for each in error.errors()[:5])
        return ToolReturnPart(call.tool_name, answer, call.tool_call_id)

    def _bind(self, name: str, issue: str) -> TypeAdapter[Any]:
        """The model's tools have no argument for the issue, so it cannot name another."""
        tool = getattr(self._tools, name)
        bound: Any = partial(tool, issue) if "issue" in inspect.signature(tool).parameters else tool
        return TypeAdapter(bound)

    def _definition(self, name: str) -> ToolDefinition:
        schema, description = self._bind(name, "").json_schema(), inspect.getdoc(getattr(Tools, name))
        return ToolDefinition(name=name, description=description, parameters_json_schema=schema, strict=False)


def _end(draft: DraftRow, note: str) -> None:
    draft.note, draft.due_at = note, None
