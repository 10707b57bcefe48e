"""A whole rerender of one feedstock, workflows and all, beside conda-smithy's."""

import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from .corpus import Case
from .measure import Cost, measure, timed
from .peers import RUNS, Comparison
from .smithy import Smithy


def rerender_beside_smithy(
    program: Path, feedstock: Path, pinning: Path, script: Path
) -> Comparison:
    """Each run gets a fresh copy, which must need a rerender before it and none after it."""
    with tempfile.TemporaryDirectory() as scratch:
        options: list[str | Path] = ["--pinning", pinning, "--emulate", "3.57"]
        copies = [
            shutil.copytree(
                feedstock, Path(scratch, str(run)), ignore=shutil.ignore_patterns(".git")
            )
            for run in range(RUNS + 1)
        ]

        def is_up_to_date(copy: Path) -> bool:
            return (
                subprocess.run([program, "check", copy, *options], capture_output=True).returncode
                == 0
            )

        if is_up_to_date(copies[0]):
            raise ValueError(f"{feedstock} is up to date, so a rerender has nothing to write")
        peak = measure([program, "render", "--write", copies[0], *options]).peak_mb
        costs = [timed([program, "render", "--write", copy, *options], (0,)) for copy in copies[1:]]
        if not is_up_to_date(copies[-1]):
            raise ValueError(f"{feedstock} is not up to date after the rerender")
        ours = Cost(
            statistics.median(each.cpu for each in costs),
            statistics.median(each.wall for each in costs),
            peak,
        )
        case = Case(feedstock.name, feedstock, pinning, feedstock / ".ci_support")
        return case.name, ours, Smithy(script, Path(scratch)).cost(case)
