"""Channels at a URL, against a server on the loopback interface."""

import base64
import contextlib
import gzip
import json
import os
import pty
import shutil
import ssl
import subprocess

import pytest
from loopback import Server
from small_channel import write_files, zstd

INDEX = "/linux-64/repodata.json"


def repodata(version, others=0):
    def record(name):
        return {"name": name, "version": version, "build": "0", "depends": []}

    names = ["ring", *(f"other-{number}" for number in range(others))]
    packages = {f"{name}-{version}-0.tar.bz2": record(name) for name in names}
    return json.dumps({"info": {"subdir": "linux-64"}, "packages": packages}).encode()


class Mirror(Server):
    def __init__(self, varsolve, tls=None):
        super().__init__({INDEX: repodata("1.0")}, tls)
        self.varsolve = varsolve
        self.cache = varsolve.folder / "cache"
        self.env = varsolve.env | {
            "XDG_CACHE_HOME": str(self.cache),
            "VARSOLVE_TIMEOUT": "1",
            "CONDA_REMOTE_BACKOFF_FACTOR": "0.01",
        }

    def command(self, *arguments, url=None, package="ring"):
        flags = ["--cuda=11.8", "--channel", url or self.url, "--format=json"]
        return self.varsolve.command("pins", package, *flags, *arguments)

    def run(self, *arguments, stderr=subprocess.PIPE, **options):
        command = self.command(*arguments, **options)
        return subprocess.run(
            command, env=self.env, stdout=subprocess.PIPE, stderr=stderr, text=True
        )

    def ask(self, *arguments, **options):
        """The exit code, the version that is available, and the findings' text."""
        done = self.run(*arguments, **options)
        result = json.loads(done.stdout)
        version = result["pins"][0]["last_available"] if "pins" in result else None
        return done.returncode, version, " ".join(each["message"] for each in result["findings"])

    def cached(self):
        return {path.name: path.read_bytes() for path in self.cache.rglob("*") if path.is_file()}

    def settings(self, name, text):
        write_files(self.varsolve.folder / "home", {name: text})


@pytest.fixture
def server(varsolve):
    with Mirror(varsolve) as running:
        yield running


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
    [b"<html>Sign in</html>", b'{"error": "busy"}', repodata("2.0")[:-9], repodata(2)],
)
def test_a_body_that_is_no_index_keeps_the_good_cache(server, body):
    server.ask()
    good = server.cached()
    server.files[INDEX] = body
    code, version, message = server.ask()
    assert (code, version) == (0, "1.0")
    assert "is not a valid repodata.json" in message
    assert server.cached() == good


@pytest.mark.parametrize("fault", [429, 500, 502, 503, "reset", "cut"])
def test_a_passing_fault_is_tried_again(server, fault):
    server.faults[INDEX] = [fault] * 3
    assert server.ask() == (0, "1.0", "")
    assert [path for path, _ in server.requests].count(INDEX) == 4


def test_the_tries_come_to_an_end(server):
    server.settings(".condarc", "remote_max_retries: 2\n")
    server.faults[INDEX] = [503] * 9
    code, _, message = server.ask()
    assert (code, "answered 503 (3 tries)" in message) == (2, True)


@pytest.mark.parametrize("status", [400, 401, 403, 404, 406, 415])
def test_any_refusal_of_the_packed_index_leads_to_the_plain_one(server, status):
    server.faults[f"{INDEX}.zst"] = [status]
    assert server.ask() == (0, "1.0", "")


def test_a_server_with_no_etag_is_asked_by_date(server):
    server.validator = lambda _: (
        "Last-Modified",
        "Sat, 27 Feb 2021 10:00:00 GMT",
        "If-Modified-Since",
    )
    server.ask()
    assert server.ask() == (0, "1.0", "")
    assert [status for path, status in server.answers if path == INDEX] == [200, 304]


def tables(server):
    return {path: path.stat().st_ino for path in server.cache.rglob("*.table")}


@pytest.mark.parametrize("is_validated", [True, False])
def test_a_large_index_is_parsed_once(server, is_validated):
    if not is_validated:
        server.validator = lambda _: ("Server", "plain", "If-None-Match")
    server.files[INDEX] = repodata("1.0", others=4000)
    server.ask()
    first = tables(server)
    assert len(first) == 1
    assert server.ask() == (0, "1.0", "")
    assert tables(server) == first
    server.files[INDEX] = repodata("2.0", others=4000)
    assert server.ask() == (0, "2.0", "")


DAMAGE = {
    "emptied": lambda _: b"",
    "cut": lambda body: body[: len(body) // 2],
    "garbled": lambda body: body.replace(b"1.0", b"7.0"),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.json", "*.table", "*.receipt", "*"])
def test_a_damaged_cache_is_made_again(server, pattern, damage):
    server.files[INDEX] = repodata("1.0", others=4000)
    server.ask()
    damaged = [path for path in server.cache.rglob(pattern) if path.is_file()]
    assert damaged
    for path in damaged:
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert server.ask() == (0, "1.0", "")


def test_offline_a_damaged_cache_is_no_empty_channel(server):
    server.ask()
    next(server.cache.rglob("*.json")).write_bytes(b"")
    code, _, message = server.ask("--offline")
    assert (code, "is damaged" in message) == (2, True)


def test_the_cache_survives_a_kill_in_mid_download(server):
    server.ask()
    good = server.cached()
    server.files[INDEX] = repodata("2.0", others=4000)
    server.faults[INDEX] = ["stall"]
    env = server.env | {"VARSOLVE_TIMEOUT": "60"}
    with subprocess.Popen(server.command(), env=env, stdout=subprocess.DEVNULL) as child:
        assert server.stalled.wait(30)
        child.kill()
    assert good.items() < server.cached().items()
    assert server.ask("--offline") == (0, "1.0", "")
    assert server.ask() == (0, "2.0", "")
    assert not [name for name in server.cached() if name.startswith(".")]


def test_a_login_comes_from_netrc(server):
    server.login = "Basic " + base64.b64encode(b"reader:hidden").decode()
    code, _, message = server.ask()
    assert (code, ".netrc" in message) == (2, True)
    server.settings(".netrc", "machine 127.0.0.1 login reader password hidden\n")
    assert server.ask() == (0, "1.0", "")


@pytest.mark.parametrize("way", ["proxy_servers", "http_proxy", "HTTP_PROXY"])
def test_a_proxy_is_used(server, varsolve, way):
    with Mirror(varsolve) as origin:
        if way == "proxy_servers":
            server.settings(".condarc", f"proxy_servers:\n  http: {server.url}\n")
        else:
            server.env[way] = server.url
        assert server.ask(url=origin.url) == (0, "1.0", "")
        assert origin.requests == []
        assert origin.url + INDEX in dict(server.requests)


@pytest.mark.parametrize("way", ["ssl_verify", "CONDA_SSL_VERIFY", "REQUESTS_CA_BUNDLE"])
def test_a_ca_bundle_is_used(varsolve, way):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on PATH")
    key, bundle = varsolve.folder / "key.pem", varsolve.folder / "bundle.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mirror"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", bundle]
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(bundle, key)
    with Mirror(varsolve, tls) as server:
        code, _, message = server.ask()
        assert (code, "ssl_verify" in message) == (2, True)
        if way == "ssl_verify":
            server.settings(".condarc", f"ssl_verify: {bundle}\n")
        else:
            server.env[way] = str(bundle)
        assert server.ask() == (0, "1.0", "")


@pytest.mark.parametrize(
    "shape",
    [
        "http://user:hidden@{host}/t/hidden/channel",
        "http://user:hid/den@{host}/channel",
        "http://{host}/mirror/conda/t/hidden/channel",
        "http://{host}/channel?token=hidden",
        "s3://key:hidden@{host}/channel",
        "t/hidden/channel",
    ],
)
def test_messages_leave_out_passwords_and_tokens(server, shape):
    done = server.run(url=shape.format(host=server.url.removeprefix("http://")))
    assert done.returncode == 2
    assert "/channel" in done.stdout
    assert "hid" not in done.stdout + done.stderr + " ".join(server.cached())


def test_a_query_stays_at_the_end(server):
    assert server.ask(url=f"{server.url}?key=1") == (0, "1.0", "")
    assert f"{INDEX}?key=1" in dict(server.requests)


def test_a_scheme_that_is_not_supported_is_named(server):
    code, _, message = server.ask(url="oci://registry.invalid/channel")
    assert (code, "oci:// is not supported" in message) == (2, True)


def test_a_file_url_may_be_percent_encoded(server):
    folder = write_files(server.varsolve.folder / "my channel é", {INDEX[1:]: repodata("4.0")})
    assert "%20" in folder.as_uri()
    assert server.ask(url=folder.as_uri()) == (0, "4.0", "")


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
