"""A channel on the loopback interface that works until it is told to fail."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from .inputs import Files


class FailingChannel(HTTPServer):
    def __init__(self, files: Files) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = files
        self.fails = False


class _Handler(BaseHTTPRequestHandler):
    server: FailingChannel

    def do_GET(self) -> None:
        body = self.server.files.get(f"channel{self.path}", b"")
        self.send_response(500 if self.server.fails else 200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_arguments: object) -> None:
        pass


@contextmanager
def serve_channel(files: Files) -> Iterator[FailingChannel]:
    """Serves those of the files that are under channel/."""
    with FailingChannel(files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
