"""The commands of the three programs, and a channel for them on the loopback interface."""

import contextlib
import functools
import re
import shutil
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CHECK = """\
import json, sys
from conda_forge_feedstock_check_solvable import is_recipe_solvable
solvable, errors, _ = is_recipe_solvable(sys.argv[1], timeout=None, verbosity=0)
print(json.dumps(errors))
sys.exit(0 if solvable else 1)
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def served(channel: Path) -> Iterator[str]:
    """The channel's URL. Its port is fixed, so that the programs' caches stay warm."""
    handler = functools.partial(QuietHandler, directory=str(channel.parent))
    with ThreadingHTTPServer(("127.0.0.1", 8742), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{channel.name}"
        server.shutdown()


@dataclass(frozen=True)
class Programs:
    varsolve: Path
    rattler_build: str
    checker_python: str

    def resolve(self, feedstock: Path, url: str, pinning: Path) -> list[str]:
        flags = [f"--channel={url}", f"--pinning={pinning}", "--platform=linux-64"]
        return [str(self.varsolve), "resolve", str(feedstock), *flags, "--format=json"]

    def with_solve(self, feedstock: Path, job: Path) -> list[str]:
        flags = ["--render-only", "--with-solve", "--output-dir", str(job.parent / "output")]
        return [
            self.rattler_build,
            "build",
            "-r",
            str(feedstock / "recipe"),
            "-m",
            str(job),
            *flags,
        ]

    def check(self, feedstock: Path) -> list[str]:
        return [self.checker_python, "-c", CHECK, str(feedstock)]


def copy_with_jobs(feedstock: Path, jobs: list[Path], url: str, copy: Path) -> list[Path]:
    """Makes a feedstock with only these job files, which get `url` as their one channel."""
    shutil.copytree(feedstock / "recipe", copy / "recipe", symlinks=True)
    (copy / ".ci_support" / "output").mkdir(parents=True)
    for job in jobs:
        text = re.sub(r"^channel_sources:\n(- .*\n)+", "", job.read_text(), flags=re.M)
        (copy / ".ci_support" / job.name).write_text(f"channel_sources:\n- {url}\n{text}")
    return [copy / ".ci_support" / job.name for job in jobs]
