"""varsolve and py-rattler agree on which queries can be installed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("VARSOLVE_PROGRAM", CHECKOUT / "build" / "varsolve"))
RECENT = CHECKOUT.parent / "shared" / "channels" / "conda-forge-recent"


def compare(*arguments):
    pytest.importorskip("rattler", reason="py-rattler is not installed")
    command = [sys.executable, "-B", CHECKOUT / "scripts" / "channel-bench", *arguments]
    command += ["--rattler=gateway", "--program", PROGRAM.with_name("solve-queries")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "; 0 answers differ" in done.stdout
    return int(done.stdout.split()[2])


@pytest.mark.skipif(not RECENT.exists(), reason="../shared is absent")
def test_on_a_sample_of_conda_forge():
    assert 200 < compare("--channel", RECENT, "--queries=1000") < 800


def test_on_a_generated_index():
    assert 0 < compare("--generate=16000", "--queries=30") < 30
