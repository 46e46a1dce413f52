"""A refused form keeps its files in its own page, as text. So they are not lost, and are stored nowhere."""

import base64

from starlette.datastructures import UploadFile

from app.errors import InputError


def encode_upload(name: str, data: bytes) -> str:
    return f"{base64.b64encode(data).decode()} {name}"


def read_upload(upload: UploadFile | str) -> tuple[str, bytes]:
    """Return the name and the bytes. The name is empty if no file was chosen."""
    if not isinstance(upload, str):
        upload.file.seek(0)
        return (upload.filename or "").replace("%22", '"'), upload.file.read()  # A browser escapes the mark.
    encoded, _, name = upload.partition(" ")
    try:
        return name, base64.b64decode(encoded, validate=True)
    except ValueError:
        raise InputError("a file in this form is damaged, so attach it again") from None
