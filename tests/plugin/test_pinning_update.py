"""`pinning update`, from files and from a server on the loopback address."""

import io
import json
import os
import tarfile
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

CONFIG = "zlib:\n  - 1.2\n"
OLD = {"conda_build_config.yaml": "zlib:\n  - 1.1\n", "migrations/done.yaml": "migrator_ts: 1\n"}
NEW = {"conda_build_config.yaml": CONFIG, "migrations/open.yaml": "migrator_ts: 2\n"}
FEEDSTOCK = {f"pinning-main/recipe/{name}": text for name, text in NEW.items()}


def link(target, kind=tarfile.SYMTYPE):
    return (kind, target)


def tar_bytes(entries, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in entries.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                entry.type, entry.linkname = content
                content = ""
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content.encode()))
    return packed.getvalue()


def zip_bytes(entries):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return packed.getvalue()


def update(user, archive, *flags, expect=0):
    """Updates from a URL, or from a file that holds these bytes."""
    if isinstance(archive, bytes):
        (user.home / "archive").write_bytes(archive)
        archive = "archive"
    return user.run("varsolve", "pinning", "update", "--from", archive, *flags, expect=expect)


def cached(user):
    """The cache's files, which must be the pinning's alone."""
    folder = user.home / ".cache" / "varsolve"
    assert [path.name for path in folder.iterdir()] == ["pinning"]
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder / "pinning")): path.read_text() for path in files}


@pytest.fixture
def server():
    whole = tar_bytes(FEEDSTOCK)
    answers = {"/whole": (200, whole), "/cut": (200, whole[:50]), "/broken": (500, whole)}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answers.get(self.path, (404, whole))
            self.send_response(status)
            self.send_header("Content-Length", str(len(whole)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


LAYOUTS = {
    "feedstock": tar_bytes(
        FEEDSTOCK
        | {
            "pinning-main/.ci_support/migrations/its_own.yaml": "migrator_ts: 3\n",
            "pinning-main/recipe/migrations/README.md": "about migrators",
            "pinning-main/recipe/LICENSE": link("../LICENSE.txt"),
        }
    ),
    "zip": zip_bytes(FEEDSTOCK),
    "folder": tar_bytes({f"./{name}": text for name, text in NEW.items()}, "w"),
    "conda package": tar_bytes(
        {
            "info/recipe/conda_build_config.yaml": "other: 1\n",
            "conda_build_config.yaml": CONFIG,
            "share/conda-forge/migrations/open.yaml": NEW["migrations/open.yaml"],
        },
        "w:bz2",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_replaces_the_whole_cache(user, layout):
    update(user, tar_bytes(OLD))
    assert cached(user) == OLD
    result = json.loads(update(user, LAYOUTS[layout], "--format", "json").stdout)
    assert cached(user) == NEW
    assert result["migrators"] == 1


REFUSED = {
    "parent": (tar_bytes(NEW | {"a/../../out.yaml": "x"}), "leads out of the folder"),
    "absolute": (tar_bytes(NEW | {"/nonexistent/out.yaml": "x"}), "leads out of the folder"),
    "zip parent": (zip_bytes(NEW | {"../out.yaml": "x"}), "leads out of the folder"),
    "link out": (tar_bytes({"a/b": link("../..")} | NEW), "leads out of the folder"),
    "hard link out": (tar_bytes({"a": link("../b", tarfile.LNKTYPE)} | NEW), "leads out"),
    "linked migrator": (tar_bytes(NEW | {"migrations/a.yaml": link("open.yaml")}), "not a plain"),
    "huge": (tar_bytes(NEW | {"migrations/a.yaml": "#" * (5 << 20)}), "limit of 4 MiB"),
    "cut off": (tar_bytes(NEW | {"z": os.urandom(99_999).hex()})[:80_000], "cannot read archive"),
    "no archive": (b"<html>Sign in</html>\n", "as a tar or zip archive"),
    "no pinning": (tar_bytes({"README.md": "x"}), "holds no conda_build_config.yaml"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_archive_leaves_the_cache_alone(user, fault):
    archive, message = REFUSED[fault]
    update(user, tar_bytes(OLD))
    assert message in update(user, archive, expect=2).stderr
    assert cached(user) == OLD


def test_downloads(user, server):
    assert "with 1 migrator" in update(user, f"{server}/whole").stdout
    assert cached(user) == NEW


@pytest.mark.parametrize("path", ["cut", "broken", "missing"])
def test_a_failed_download_leaves_the_cache_alone(user, server, path):
    update(user, tar_bytes(OLD))
    assert f"cannot download {server}/{path}" in update(user, f"{server}/{path}", expect=2).stderr
    assert cached(user) == OLD


def test_a_folder_is_no_archive(user):
    assert "--pinning" in update(user, ".", expect=2).stderr


def test_commands_use_the_cache_and_say_its_age(user):
    recipe = "package: {name: a, version: 1}\nrequirements: {host: [zlib]}\n"
    user.write({"conda-forge.yml": "", "recipe/meta.yaml": recipe})
    update(user, tar_bytes({"conda_build_config.yaml": "zlib:\n  - 1.2\n  - 1.3\n"}))
    fresh = user.run("varsolve", "render", "--platform", "linux-64")
    assert "1.3" in fresh.stdout
    assert "(of unknown age; downloaded today)" in fresh.stderr

    then = time.time() - 12.5 * 86400
    os.utime(user.home / ".cache/varsolve/pinning", (then, then))
    assert "downloaded 12 days ago" in user.run("varsolve", "render").stderr
