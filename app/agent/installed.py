"""Checks that drafting can work, before anything imports the optional library that it needs."""

from importlib.util import find_spec

from app.errors import InputError
from app.settings import Settings


def require_model(settings: Settings) -> None:
    if not settings.model:
        raise InputError("drafting needs a model: set CRASHGRID_MODEL to PROVIDER:NAME")
    if not find_spec("pydantic_ai"):
        raise InputError("CRASHGRID_MODEL needs an extra: install crashgrid as `crashgrid[model]`")
