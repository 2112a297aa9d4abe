"""An OpenAI-style server on the loopback interface, which gives queued replies and records requests.

with MockLLM() as server:
    server.queue("Hello there.", Reply(status=500), HANG)
    server.queue_structured({"verdict": "keep"}, ERROR)
    backend = choose_backend(server.url, None)
"""

import json
import re
import select
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Reply:
    text: str | Sequence[str] = ""
    """A string streams word by word, and a list as exactly those chunks. With a bad status, the error message."""
    finish_reason: str | None = "stop"
    status: int = 200
    hang: bool = False
    """After the text, say nothing more until the client hangs up."""
    drop: bool = False
    """After the text, break the connection."""
    raw: str | None = None
    """The whole body, in place of the protocol."""
    content_type: str = "text/event-stream"
    reasoning: str = ""
    """Sent first, in a field of its own."""
    prompt_tokens: int | None = None


HANG = Reply(hang=True)
EMPTY = Reply()
ERROR = Reply("The mock server failed.", status=500)


class MockLLM:
    def __init__(self, default="The lights flicker.", models=("mock",), port=0):
        self.default = default
        """The reply once the queue is empty."""
        self.default_structured = None
        """If set, what follows `queue_structured`'s replies: a reply, or a function from the request to one."""
        self.models, self.owner = models, "mock"
        self.pages = {}
        """What it has at other paths than OpenAI's."""
        self.requests = []
        """The body of every chat request."""
        self.headers = []
        """The headers of every request, with names in lower case."""
        self.hanging = threading.Event()
        self.hung_up = threading.Event()
        self._replies = deque()
        self._structured = deque()
        self._closed = False
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.mock = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"

    def queue(self, *replies):
        """Each is a `Reply`, a string, or a dictionary to be sent as JSON."""
        self._replies.extend(replies)

    def queue_structured(self, *replies):
        """Like `queue`, but kept for requests with a schema, so that warming and speech don't use them up."""
        self._structured.extend(replies)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed = True
        self._server.shutdown()
        self._server.server_close()

    def _next_reply(self, request):
        if "response_format" in request and (self._structured or self.default_structured):
            reply = self._structured.popleft() if self._structured else self.default_structured
        else:
            reply = self._replies.popleft() if self._replies else self.default
        reply = reply(request) if callable(reply) else reply
        reply = json.dumps(reply) if isinstance(reply, dict) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mock = self.server.mock
        models = [{"id": name, "object": "model", "owned_by": mock.owner} for name in mock.models]
        page = mock.pages.get(self.path) if self.path.startswith("/api/") else {"object": "list", "data": models}
        self._begin(200 if page else 404, "application/json", json.dumps(page))

    def do_POST(self):
        mock = self.server.mock
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append(request)
        reply = mock._next_reply(request)
        with suppress(ConnectionError):
            if reply.status != 200:
                self._begin(reply.status, "application/json", json.dumps({"error": {"message": reply.text}}))
                return
            self._begin(200, reply.content_type, reply.raw or "", promised=10**6 if reply.drop else None)
            if reply.raw is not None:
                return
            if reply.reasoning:
                self._event({"reasoning_content": reply.reasoning}, None)
            for chunk in re.findall(r"\s*\S+|\s+", reply.text) if isinstance(reply.text, str) else reply.text:
                self._event({"content": chunk}, None)
            if reply.hang:
                self._hang(mock)
            elif reply.finish_reason and not reply.drop:
                self._event({}, reply.finish_reason)
                if reply.prompt_tokens:
                    self._send({"choices": [], "usage": {"prompt_tokens": reply.prompt_tokens}})
                self.wfile.write(b"data: [DONE]\n\n")

    def _hang(self, mock):
        mock.hanging.set()
        while not mock._closed:
            if select.select([self.connection], [], [], 0.05)[0]:
                mock.hung_up.set()
                return

    def _begin(self, status, content_type, body="", promised=None):
        self.server.mock.headers.append({name.lower(): value for name, value in self.headers.items()})
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        if promised:
            self.send_header("Content-Length", str(promised))
        self.end_headers()
        self.wfile.write(body.encode())

    def _event(self, delta, finish_reason):
        self._send({"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})

    def _send(self, fields):
        chunk = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "mock", **fields}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *_):
        pass
