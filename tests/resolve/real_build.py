"""Builds and tests the recipe in `demo` with the real tool, offline."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest


def real_build(folder, channels, is_v1):
    """The records of the built packages, or None if the build fails; and the log."""
    tool = shutil.which("rattler-build" if is_v1 else "conda-build")
    if tool is None:
        pytest.skip("the build tool is not on PATH")
    flags = [flag for channel in channels for flag in ("-c", channel.as_uri())]
    if is_v1:
        command = [tool, "build", "-r", "demo", "--output-dir", "out", "--experimental", *flags]
    else:
        command = [tool, "demo", "--croot", "out", "--override-channels", *flags]
    if subprocess.run(["sh", "-c", "unshare -n true"], capture_output=True).returncode == 0:
        command = ["unshare", "-n", *command]
    env = {
        "HOME": str(folder / "home"),
        "PATH": f"{Path(tool).parent}:/usr/bin:/bin",
        "CONDA_PKGS_DIRS": str(folder / "pkgs"),
        "CONDA_CHANNEL_PRIORITY": "strict",
        "CONDA_OFFLINE": "true",
    }
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode != 0:
        return None, done.stdout + done.stderr
    records = []
    for path in (folder / "out").glob("*/repodata.json"):
        index = json.loads(path.read_text())
        records += [*index["packages"].values(), *index["packages.conda"].values()]
    return records, ""
