"""Recognises MXNet's other languages by their code, since a fence's label is often wrong."""

import re

from app.mxnet.needs import LANGUAGES

_SIGNS = {language: re.compile(sign) for language, sign in LANGUAGES.items()}
_PYTHON = re.compile(r"^\W{0,12}(?:import mxnet|from mxnet)", re.M)
_WORTH_A_LOOK = re.compile(r"^.*(?:mx|MX|<-|va[lr] |julia).*$", re.M)


def other_language(text: str) -> str | None:
    if _PYTHON.search(text):
        return None
    lines = [line[:200] for line in _WORTH_A_LOOK.findall(text)]
    return next((language for line in lines for language, sign in _SIGNS.items() if sign.search(line)), None)
