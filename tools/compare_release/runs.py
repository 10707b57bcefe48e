"""One run of one program on one case."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .cases import Case

TIME_LIMIT = 120


@dataclass(frozen=True)
class Outcome:
    exit: int | str
    stdout: str = ""
    stderr: str = ""
    edits: dict[str, bytes | None] = field(default_factory=dict)
    """The files that the run changed; None for one that it deleted."""

    @property
    def report(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.stdout))
        except (ValueError, TypeError):
            return {"no JSON": self.stdout or self.stderr}


def _files(root: Path) -> dict[str, bytes]:
    paths = (path for path in root.rglob("*") if path.is_file())
    return {str(path.relative_to(root)): path.read_bytes() for path in paths}


def _run_in(feedstock: Path, program: Path, arguments: Sequence[str]) -> Outcome:
    try:
        done = subprocess.run(
            [program, *arguments, feedstock.name],
            cwd=feedstock.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=TIME_LIMIT,
        )
    except subprocess.TimeoutExpired:
        return Outcome("timeout")
    return Outcome(done.returncode, done.stdout, done.stderr)


def run(program: Path, case: Case, arguments: Sequence[str]) -> Outcome:
    """With --fix among the arguments, it works on a copy."""
    arguments = [*arguments, *case.flags]
    if "--fix" not in arguments:
        return _run_in(case.feedstock, program, arguments)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(case.feedstock, Path(scratch) / case.feedstock.name))
        for path in (copy, *copy.rglob("*")):
            path.chmod(path.stat().st_mode | 0o200)
        before = _files(copy)
        outcome = _run_in(copy, program, arguments)
        after = _files(copy)
    changed = sorted(name for name in before | after if before.get(name) != after.get(name))
    # The text names the pinning from the current folder, whose name differs from run to run.
    return replace(
        outcome,
        stdout=outcome.stdout.replace(scratch, "SCRATCH"),
        stderr=outcome.stderr.replace(scratch, "SCRATCH"),
        edits={name: after.get(name) for name in changed},
    )
