"""Made-up pages of a package index. They are given to `requests` itself, so no socket is opened."""

import io
import json
from unittest import mock

import requests

INDEX = "http://127.0.0.1/simple"


def wheel(version, **keys):
    name = f"tally-{version}-py3-none-any.whl"
    return {"filename": name, "url": name, "hashes": {}} | keys


def json_page(*files):
    return json.dumps({"meta": {"api-version": "1.1"}, "name": "tally", "files": files})


def answering(page):
    """Every request gets this page, as JSON if it begins with a brace."""

    def send(request, **options):
        response = requests.Response()
        response.status_code, response.url, response.raw = 200, request.url, io.BytesIO(page.encode())
        is_json = page.startswith("{")
        response.headers["Content-Type"] = "application/vnd.pypi.simple.v1+json" if is_json else "text/html"
        return response

    return mock.patch("requests.Session.send", side_effect=send)
