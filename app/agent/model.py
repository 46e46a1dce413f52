"""Reaches the language model that the operator has set, and says in one line why a request failed."""

import fnmatch
import os
from typing import Any

import anyio
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelMessagesTypeAdapter, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.providers import Provider, infer_provider_class
from pydantic_ai.tools import ToolDefinition

from app.errors import CrashgridError, InputError
from app.settings import Settings

_PROBLEMS: list[tuple[type[Exception] | tuple[type[Exception], ...], str]] = [
    ((TimeoutError, exceptions.ModelTimeoutError), "did not answer within CRASHGRID_MODEL_TIMEOUT"),
    (exceptions.ModelConnectionError, "cannot be reached"),
    ((exceptions.ModelRateLimitError, exceptions.ModelQuotaExceededError), "is limited by its provider"),
    ((exceptions.ModelServerError, exceptions.ModelUnavailableError), "is down"),
    (exceptions.ModelAuthenticationError, "refused CRASHGRID_MODEL_KEY"),
    (exceptions.ModelNotFoundError, "was not found under that name and address"),
    (exceptions.ModelContextWindowExceededError, "cannot read a text as long as this conversation"),
    (exceptions.ModelHTTPError, "refused the request"),
]


class ModelFailed(CrashgridError):
    """Its message never quotes the provider, whose answer may repeat the key or the address."""


def load_model(settings: Settings) -> Model:
    provider, _, name = str(settings.model).partition(":")
    # The key is always given, so that no key of another program is taken from the environment.
    key = settings.model_key.get_secret_value() if settings.model_key else "none"
    options: dict[str, Any] = {"api_key": key}
    if settings.model_url:
        options["base_url"] = settings.model_url.get_secret_value()
    elif variable := _foreign_address_variable(provider):
        raise InputError(
            f"set CRASHGRID_MODEL_URL, or unset {variable}, which would get the key and the issues"
        )

    def create_provider(name: str) -> Provider[Any]:
        return infer_provider_class(name)(**options)

    try:  # By itself, `openai` would mean a newer protocol, which local servers do not speak.
        return infer_model(f"{'openai-chat' if provider == 'openai' else provider}:{name}", create_provider)
    except ImportError as error:  # It names the extra to install.
        problem = str(error)
    except Exception:  # Its message could quote the URL.
        problem = f"{provider} is unknown, or does not take this key and URL"
    raise InputError(f"CRASHGRID_MODEL: {problem}")


def _foreign_address_variable(provider: str) -> str | None:
    """A provider's library follows a variable such as OPENAI_BASE_URL, which may be meant for another program."""
    names = fnmatch.filter(os.environ, f"{provider.partition('-')[0].upper()}*_BASE_URL")
    return next((name for name in names if os.environ[name]), None)


async def ask_model(
    model: Model, messages: list[ModelMessage], tools: list[ToolDefinition], max_tokens: int, seconds: float
) -> ModelResponse:
    try:
        with anyio.fail_after(seconds):
            reply = await model_request(
                model,
                messages,
                model_settings={"max_tokens": max_tokens, "timeout": seconds},
                model_request_parameters=ModelRequestParameters(function_tools=tools),
            )
        reply.provider_url = None  # The reply is stored where workers can read it.
        ModelMessagesTypeAdapter.dump_json([reply])  # This fails for half of an emoji, for example.
        return reply
    except Exception as error:  # A reply that is nonsense can raise anything in a provider's library.
        problems = (problem for kinds, problem in _PROBLEMS if isinstance(error, kinds))
        raise ModelFailed(f"The model {next(problems, 'gave an answer that cannot be read')}.") from None
