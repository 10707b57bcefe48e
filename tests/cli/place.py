"""A folder with a small feedstock and its pinning, in which the program and git are run."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("VARSOLVE_PROGRAM", CHECKOUT / "build/varsolve")).resolve()
NOBODY = 65534

PINNING = "zlib:\n  - 1.2\nhdf5:\n  - 1.12\ndocker_image:\n  - example/image\n"
MIGRATOR = "migrator_ts: 1600000000\n__migrator:\n  kind: version\nhdf5:\n  - 1.14\n"
RECIPE = "package:\n  name: p\n  version: 1\nrequirements:\n  host:\n    - zlib\n    - hdf5\n"
CONFIG = "feedstock/recipe/conda_build_config.yaml"
# An error of the rule repeated-key, which --fix repairs.
REPEATED = "zlib:\n  - 1.2\n  - 1.3\nzlib:\n  - 1.4\n"


def shared(part):
    folder = CHECKOUT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder / part


class Place:
    def __init__(self, root):
        self.root = root
        self.program = PROGRAM
        self.identity = {}
        self.write(
            {
                "feedstock/conda-forge.yml": "provider: {osx_64: null, win_64: null}\n",
                "feedstock/recipe/meta.yaml": RECIPE,
                "pinning/conda_build_config.yaml": PINNING,
                "pinning/migrations/open.yaml": MIGRATOR,
            }
        )

    def __truediv__(self, path):
        return self.root / path

    def write(self, files):
        for name, text in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_text(text, encoding="utf-8", newline="")

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def drop_privileges(self):
        """From here on, file permissions bind the program even if the tests run as root."""
        if os.geteuid() != 0:
            return
        self.program = shutil.copy(PROGRAM, self.root)
        self.identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        for path in [self.root, *self.root.rglob("*")]:
            os.chown(path, NOBODY, NOBODY)

    def start(self, command, cwd=".", expect=0, stdin="", **env):
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self / cwd,
            env={"HOME": str(self.root), "PATH": os.environ["PATH"]}
            | {name: str(value) for name, value in env.items()},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            **self.identity,
        )
        assert expect in (None, done.returncode), done.stdout + done.stderr
        return done

    def run(self, *arguments, **options):
        return self.start([self.program, *arguments], **options)

    def call(self, command, *arguments, **options):
        """Runs a command on the feedstock, with the pinning."""
        return self.run(command, "feedstock", "--pinning=pinning", *arguments, **options)

    def findings(self, *arguments):
        done = self.call("lint", "--format=json", *arguments, expect=None)
        return json.loads(done.stdout)["findings"]

    def git(self, folder, *arguments, date="2026-01-01"):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *who, "-c", "init.defaultBranch=main", *arguments]
        return self.start(command, folder, GIT_COMMITTER_DATE=f"{date}T00:00:00Z").stdout.strip()

    def commit(self, folder, message="change", date="2026-01-01"):
        self.git(folder, "init")
        self.git(folder, "add", "--all")
        self.git(folder, "commit", "--allow-empty", "--message", message, date=date)
        return self.git(folder, "rev-parse", "HEAD")
