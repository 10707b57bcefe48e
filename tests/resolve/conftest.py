"""Runs the program with no settings but those that a test gives."""

import json
import os
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("VARSOLVE_PROGRAM", CHECKOUT / "build" / "varsolve")


class Caller:
    def __init__(self, folder):
        self.folder = folder
        self.env = {"HOME": str(folder / "home"), "PATH": str(folder / "bin")}

    def command(self, *arguments):
        return [str(each) for each in (PROGRAM, *arguments)]

    def run(self, *arguments, **env):
        return subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=self.env | env,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def json(self, *arguments, **env):
        done = self.run(*arguments, "--format=json", **env)
        return done.returncode, json.loads(done.stdout)


@pytest.fixture
def varsolve(tmp_path):
    return Caller(tmp_path)
