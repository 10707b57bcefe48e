"""A channel's server on the loopback interface, with the faults of a real mirror."""

import socket
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers))
        path = urlsplit(self.path).path
        body = server.files.get(path)
        passing = server.faults.get(path)
        fault = passing.pop(0) if passing else server.fault
        if fault == "silence":
            server.closing.wait()
            return
        if fault == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            return
        name, value, condition = server.validator(body)
        status = 404 if body is None else 304 if self.headers[condition] == value else 200
        if server.login and self.headers["Authorization"] != server.login:
            status = 401
        if isinstance(fault, int):
            status = fault
        server.answers.append((path, status))
        self.send_response(status)
        self.send_header(name, value)
        if status == 401:
            self.send_header("WWW-Authenticate", 'Basic realm="channel"')
        self.send_header("Content-Length", str(len(body) if status == 200 else 0))
        self.end_headers()
        if status == 200:
            self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        if fault == "stall":
            self.wfile.flush()
            server.stalled.set()
            server.closing.wait()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, files, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.files = files
        # One for every request, and by path those for the next requests.
        self.fault = None
        self.faults = {}
        self.login = None
        self.validator = lambda body: ("ETag", f'"{hash(body)}"', "If-None-Match")
        self.requests = []
        self.answers = []
        self.stalled = threading.Event()
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass
