"""A stand-in for a hosted model, which speaks the chat completions protocol on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-the-secret-key"


class Model(ThreadingHTTPServer):
    """Gives the `replies` in turn, and then repeats the last one.

    A reply is a text, a `call`, a status, raw bytes, or a function that makes one of them from the request.
    """

    def __init__(self, *replies, tokens=500):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.tokens, self.requests, self.keys = list(replies), tokens, [], set()
        self.variables = {
            "model": "openai:scripted",
            "model_url": f"http://127.0.0.1:{self.server_port}/v1",
            "model_key": KEY,
            "NO_PROXY": "127.0.0.1",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    @property
    def answers(self):
        """What the tools have answered in the latest conversation."""
        return [each["content"] for each in self.requests[-1]["messages"] if each["role"] == "tool"]

    @property
    def sent(self):
        return json.dumps(self.requests)


def call(name, **arguments):
    return {"name": name, "arguments": json.dumps(arguments)}


def propose(script=-2, control=-1):
    """It names two of its tries by their order, and reads their numbers as a model would."""

    def reply(request):
        answers = (each["content"] for each in request["messages"] if each["role"] == "tool")
        trials = [int(found[1]) for answer in answers if (found := re.match(r"Trial (\d+)", answer))]
        with_control = {} if control is None else {"control": trials[control]}
        return call(
            "propose_script", trial=trials[script], note="Only <b>half</b> floats fail.", **with_control
        )

    return reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        assert self.path == "/v1/chat/completions"
        model.requests.append(request)
        model.keys.add(self.headers["Authorization"])
        reply = model.replies.pop(0) if len(model.replies) > 1 else model.replies[0]
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, int):
            return self._send(reply, json.dumps({"error": {"message": f"Bad: {KEY}"}}).encode())
        if isinstance(reply, bytes):
            return self._send(200, reply)
        calls = [{"id": f"call{len(model.requests)}", "type": "function", "function": reply}]
        message = {"content": reply} if isinstance(reply, str) else {"tool_calls": calls}
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **message}}
        usage = {"prompt_tokens": model.tokens, "completion_tokens": 0, "total_tokens": model.tokens}
        head = {"id": "a", "object": "chat.completion", "created": 1, "model": request["model"]}
        return self._send(200, json.dumps(head | {"choices": [choice], "usage": usage}).encode())

    def _send(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
