"""The fixtures of the default emulation, each of which conda-smithy 3.57 renders otherwise."""

import os
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("VARSOLVE_PROGRAM", CHECKOUT / "build/varsolve")
CASES = sorted((CHECKOUT / "fixtures/render-2026.8").iterdir())


def job_files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.yaml")}


def render(case, out, *flags):
    command = [PROGRAM, "render", case / "feedstock", "--pinning", case / "pinning", "--out", out]
    return subprocess.run([*command, *flags], capture_output=True, text=True)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_default_gives_the_expected_files(case, tmp_path):
    done = render(case, tmp_path)
    assert done.returncode == 0, done.stderr
    assert job_files(tmp_path) == job_files(case / "expected") != {}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_older_version_fails_or_gives_others(case, tmp_path):
    done = render(case, tmp_path, "--emulate", "3.57")
    assert done.returncode in (0, 1), done.stderr
    assert job_files(tmp_path) != job_files(case / "expected")
