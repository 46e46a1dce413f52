"""A package index on loopback, with wheels that a test writes."""

import base64
import hashlib
import html
import io
import json
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PASSWORD = "s3cret-of-the-index"


def wheel_bytes(project, version, files, requires=()):
    folder = f"{project.replace('-', '_')}-{version}.dist-info"
    fields = [f"Name: {project}", f"Version: {version}", *(f"Requires-Dist: {each}" for each in requires)]
    fields.append(f"Project-URL: Source, https://github.com/example/{project}")
    files = files | {
        f"{folder}/METADATA": "\n".join(["Metadata-Version: 2.1", *fields, ""]),
        f"{folder}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{folder}/RECORD"] = "".join(f"{name},,\n" for name in [*files, f"{folder}/RECORD"])
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


class Index:
    """It asks for a password. Without `has_dates`, it gives only HTML, as PyTorch's index does."""

    def __init__(self, cache, has_dates=True):
        self.has_dates, self.is_down, self.files, self._cache = has_dates, False, {}, cache
        self.refuses, self.yanked = False, set()  # The set has versions.
        index = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                status, kind, body = index._answer(self.path, self.headers.get("Authorization"))
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body if self.command == "GET" else b"")

            do_HEAD = do_GET

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://reader:{PASSWORD}@127.0.0.1:{self._server.server_port}/simple"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()
        for project, version, _, _ in self.files.values():
            for folder in self._cache.glob(f"builds/{project}-{version.partition('+')[0]}*-????????*"):
                shutil.rmtree(folder, ignore_errors=True)

    def publish(self, project, version, date, files=None, requires=(), tag="py3-none-any"):
        """With no `files`, the release has only source code."""
        stem = f"{project.replace('-', '_')}-{version}"
        name = f"{stem}-{tag}.whl" if files else f"{stem}.tar.gz"
        self.files[name] = (
            project,
            version,
            date,
            wheel_bytes(project, version, files, requires) if files else b"",
        )

    def _answer(self, path, authorization):
        if self.is_down:
            return 503, "text/plain", b"down"
        if (
            self.refuses
            or authorization != f"Basic {base64.b64encode(f'reader:{PASSWORD}'.encode()).decode()}"
        ):
            return 401, "text/plain", b"who are you?"
        last = path.strip("/").rpartition("/")[2].replace("%2B", "+")
        if last in self.files:
            return 200, "application/octet-stream", self.files[last][3]
        if not (listed := {name: file for name, file in self.files.items() if file[0] == last}):
            return 404, "text/plain", b"not found"
        if not self.has_dates:
            links = "".join(
                f'<a href="/files/{html.escape(name)}#sha256={hashlib.sha256(file[3]).hexdigest()}">{name}</a>'
                for name, file in listed.items()
            )
            return 200, "text/html", f"<html><body>{links}</body></html>".encode()
        files = [
            {
                "filename": name,
                "url": f"/files/{name}",
                "hashes": {},
                "size": len(data),
                "upload-time": f"{date}T12:00:00Z",
                "yanked": version in self.yanked,
            }
            for name, (_, version, date, data) in listed.items()
        ]
        page = {"meta": {"api-version": "1.1"}, "name": last, "files": files}
        return 200, "application/vnd.pypi.simple.v1+json", json.dumps(page).encode()
