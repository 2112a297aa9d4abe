"""A model hub on the loopback interface. It refuses whatever it hasn't been given."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.requests = []  # (method, file name, Range header)
        self.refusal = 403
        self.troubles = {}  # The status, or None for a dropped connection, of the request with each number.
        self.honours_range = True
        self.damages = False
        self.cut_after = None  # Send only this many bytes of each answer...
        self.flowing = threading.Event()  # ...and, while this is clear, stall there.
        self.flowing.set()

    def serve(self, source, contents=None):
        """Offer a catalogue source, with made-up bytes for any file not in `contents`, and return them by name."""
        files = {name: (contents or {}).get(name, name.encode() * 5000) for name in source.files}
        for name, data in files.items():
            self.files["/".join(filter(None, ["", source.repo, "resolve/main", source.folder, name]))] = data
        return files

    def listing(self, repo):
        names = [path.partition("/resolve/main/")[2] for path in self.files if path.startswith(f"{repo}/")]
        return json.dumps({"siblings": [{"rfilename": name} for name in names]}).encode() if names else b""

    def downloads(self):
        return [(name, span) for method, name, span in self.requests if method == "GET"]


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin()

    def do_GET(self):
        hub, body = self.server, self._begin()
        with suppress(ConnectionError):
            self.wfile.write((body[::-1] if hub.damages else body)[: hub.cut_after])
        hub.flowing.wait()

    def _begin(self):
        hub, span = self.server, self.headers["Range"]
        hub.requests.append((self.command, self.path.rpartition("/")[2], span))
        if len(hub.requests) in hub.troubles:
            if status := hub.troubles[len(hub.requests)]:
                self.send_response(status)
                self.send_header("Retry-After", "7")
                self.send_header("Content-Length", "0")
                self.end_headers()
            return b""
        data = hub.files.get(self.path.removeprefix("/"), b"")
        if self.path.startswith("/api/models/"):
            data = hub.listing(self.path.removeprefix("/api/models/"))
        start = int(span.removeprefix("bytes=").removesuffix("-")) if span and hub.honours_range else 0
        self.send_response(hub.refusal if not data else 206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        return data[start:]

    def log_message(self, *_):
        pass
