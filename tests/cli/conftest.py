import json

import pytest


@pytest.fixture
def write(tmp_path):
    """Makes a file of text or bytes; anything else is written as JSON."""

    def write(name, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write
