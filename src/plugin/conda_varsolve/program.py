"""Finds and runs the varsolve program."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from conda import CondaError
from conda.base.context import context

# varsolve's exit codes for an error in the recipe, and for a bug of its own.
FAILED = 1
BUG = 4


class BadCallError(CondaError):
    """A wrong call, with varsolve's exit code for one."""

    return_code = 2

    def __init__(self, message: str) -> None:
        # CondaError takes its message for a %-format.
        super().__init__("%(text)s", text=message)


def note(message: str) -> None:
    """A job's name is the recipe's text, which must not give a CI runner a command."""
    safe = re.sub(r"[\x00-\x1f]|(?<=##)\[|(?<=##vso)\[", lambda c: f"\\x{ord(c[0]):02x}", message)
    print(f"varsolve: {safe}", file=sys.stderr, flush=True)


def require_conda_build() -> None:
    if find_spec("conda_build") is None:
        raise BadCallError("this needs conda-build: conda install --name base conda-build")


def find_program() -> str:
    """The program that was installed with this plugin, or else the one on PATH."""
    beside = sysconfig.get_path("scripts")
    program = shutil.which("varsolve", path=beside) or shutil.which("varsolve")
    if program is None:
        raise BadCallError(f"the varsolve program is neither in {beside} nor on PATH")
    return program


def pinning_version(prefix: str) -> list[int]:
    """Of the conda-forge-pinning that is installed there; empty if there is no record of one."""
    for record in Path(prefix, "conda-meta").glob("conda-forge-pinning-[0-9]*-*.json"):
        return [int(part) for part in re.findall(r"\d+", record.name.split("-")[3])]
    return []


def program_environment() -> dict[str, str]:
    """Points CONDA_PREFIX at the active or the base environment, whichever has the newer pinning.

    Unlike --pinning, this leaves the last word to the feedstock's .varsolve.yaml and to a newer
    download.
    """
    prefixes = [
        str(prefix)
        for prefix in (context.target_prefix, context.root_prefix)
        if Path(prefix, "conda_build_config.yaml").is_file()
    ]
    if not prefixes:
        return dict(os.environ)
    return {**os.environ, "CONDA_PREFIX": max(prefixes, key=pinning_version)}


def exit_code_of(
    command: Sequence[str], environment: dict[str, str], *, to_stderr: bool = False
) -> int:
    """Runs a command. One that a signal ended gets the code that a shell would give it."""
    code = subprocess.call(command, env=environment, stdout=sys.__stderr__ if to_stderr else None)
    return code if code >= 0 else 128 - code


def run_varsolve(arguments: Sequence[str], *, to_stderr: bool = False) -> int:
    return exit_code_of([find_program(), *arguments], program_environment(), to_stderr=to_stderr)
