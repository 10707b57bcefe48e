"""Channels at a URL, against a server on the loopback interface."""

import contextlib
import gzip
import json
import os
import pty
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("VARSOLVE_PROGRAM", CHECKOUT / "build" / "varsolve")
INDEX = "/linux-64/repodata.json"


def repodata(version):
    record = {"name": "ring", "version": version, "build": "0", "depends": []}
    index = {"info": {"subdir": "linux-64"}, "packages": {f"ring-{version}-0.tar.bz2": record}}
    return json.dumps(index).encode()


def zstd(body):
    """A Zstandard frame of one stored block, for fewer than 256 bytes."""
    return (
        b"\x28\xb5\x2f\xfd\x20"
        + bytes([len(body)])
        + (len(body) << 3 | 1).to_bytes(3, "little")
        + body
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if server.fault == "silence":
            server.closing.wait()
            return
        body = server.files.get(self.path)
        etag = f'"{hash(body)}"'
        status = 404 if body is None else 304 if self.headers["If-None-Match"] == etag else 200
        if isinstance(server.fault, int):
            status = server.fault
        server.answers.append((self.path, status))
        self.send_response(status)
        self.send_header("ETag", etag)
        self.send_header("Content-Length", str(len(body) if status == 200 else 0))
        self.end_headers()
        if status == 200:
            self.wfile.write(body[: len(body) // 2] if server.fault == "cut" else body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, cache):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.cache = cache
        self.files = {INDEX: repodata("1.0")}
        self.fault = None
        self.answers = []
        self.closing = threading.Event()

    def run(self, *arguments, url=None, package="ring", stderr=subprocess.PIPE):
        command = [PROGRAM, "pins", package, "--cuda=11.8", "--channel", url or self.url]
        env = {"XDG_CACHE_HOME": str(self.cache), "VARSOLVE_TIMEOUT": "1"}
        command += ["--format=json", *arguments]
        return subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=stderr, text=True)

    def ask(self, *arguments, **options):
        """The exit code, the version that is available, and the findings' text."""
        done = self.run(*arguments, **options)
        result = json.loads(done.stdout)
        version = result["pins"][0]["last_available"] if "pins" in result else None
        return done.returncode, version, " ".join(each["message"] for each in result["findings"])

    def cached(self):
        return {path.name: path.read_bytes() for path in self.cache.rglob("*") if path.is_file()}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.closing.set()
        running.shutdown()


def test_an_unchanged_index_is_not_sent_again(server):
    assert server.ask() == (0, "1.0", "")
    assert server.ask() == (0, "1.0", "")
    server.files[INDEX] = repodata("2.0")
    assert server.ask() == (0, "2.0", "")
    assert [status for path, status in server.answers if path == INDEX] == [200, 304, 200]


def test_the_packed_index_is_preferred(server):
    server.files[f"{INDEX}.zst"] = zstd(repodata("3.0"))
    assert server.ask() == (0, "3.0", "")
    assert INDEX not in dict(server.answers)


def test_an_apt_index(server):
    server.files["/Packages.gz"] = gzip.compress(b"Package: libring\nVersion: 1.2-1+cuda11.8\n")
    assert server.ask(url=f"{server.url}/Packages.gz", package="libring")[:2] == (
        0,
        "1.2-1+cuda11.8",
    )


def test_offline_uses_the_cache_alone(server):
    code, _, message = server.ask("--offline")
    assert (code, "is not in the cache" in message) == (2, True)
    assert server.answers == []
    server.ask()
    server.answers.clear()
    assert server.ask("--offline") == (0, "1.0", "")
    assert server.answers == []


FAULTS = [(404, "404"), (500, "500"), ("cut", "partial"), ("silence", "no answer within 1 second")]


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_failed_download_names_its_cause_and_leaves_nothing(server, fault, cause):
    server.fault = fault
    code, _, message = server.ask()
    assert code == 2
    assert server.url in message
    assert cause in message
    assert server.cached() == {}


@pytest.mark.parametrize(("fault", "cause"), FAULTS)
def test_a_failed_download_keeps_the_good_cache(server, fault, cause):
    server.ask(url=server.url + INDEX)
    good = server.cached()
    server.files[INDEX] = repodata("2.0")
    server.fault = fault
    code, version, message = server.ask(url=server.url + INDEX)
    assert (code, version) == (0, "1.0")
    assert cause in message
    assert "the cached copy is used" in message
    assert server.cached() == good


@pytest.mark.parametrize(
    "body",
    [b"", b"<html>Sign in</html>", b'{"error": "busy"}', repodata("2.0")[:-9], repodata(2)],
)
def test_a_body_that_is_no_index_keeps_the_good_cache(server, body):
    server.ask()
    good = server.cached()
    server.files[INDEX] = body
    code, version, message = server.ask()
    assert (code, version) == (0, "1.0")
    assert "is not a valid repodata.json" in message
    assert server.cached() == good


def test_messages_leave_out_passwords_and_tokens(server):
    url = server.url.replace("//", "//user:hidden@") + "/t/hidden/channel"
    done = server.run(url=url)
    assert done.returncode == 2
    assert "/t/***/channel" in done.stdout
    assert "hidden" not in done.stdout + done.stderr


def test_progress_shows_on_a_terminal_only(server):
    assert server.run().stderr == ""
    server.files[INDEX] = repodata("2.0")
    screen, terminal = pty.openpty()
    server.run(stderr=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while part := os.read(screen, 4096):
            shown += part
    os.close(screen)
    assert b"repodata.json [========================] 0.0 MB" in shown
