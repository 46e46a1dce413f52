"""Undoes the changes that editors, mail and web pages make to text."""

import html
import re

from app.text import storable_text

_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#\d{2,5}|#x[0-9a-fA-F]{2,4});")
_INVISIBLE_CHARACTERS = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\f", " ")
)
_SCROLL_MARK = re.compile(r"\[(?<= {8}\[)\d+/\d+\] *$", re.M)  # tmux writes its position over the first line
_PLAIN_QUOTES = dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'")
# A typographic quote inside a normal string is the script's data, so it must stay.
_STRING_OR_QUOTE = re.compile(r"""(?<!\w)[bfru]?(?:"[^"\n]{0,300}"|'[^'\n]{0,300}')|[“”„‘’]""")


def clean_text(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), storable_text(text))
    text = re.sub(r"\r\r*\n?", "\n", text).translate(_INVISIBLE_CHARACTERS)
    text = _SCROLL_MARK.sub("", text)
    if text.isascii():
        return text
    return _STRING_OR_QUOTE.sub(lambda match: _PLAIN_QUOTES.get(match[0], match[0]), text)
