"""What a whole process costs."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu: float
    """Seconds in user and system mode, children included."""
    wall: float
    peak_mb: float


def total(costs: Iterable[Cost]) -> Cost:
    """The cost of running these one after another."""
    parts = list(costs)
    return Cost(
        sum(part.cpu for part in parts),
        sum(part.wall for part in parts),
        max(part.peak_mb for part in parts),
    )


def timed(command: Command, exits: Collection[int], output: Path = Path(os.devnull)) -> Cost:
    """One run, without its peak memory."""
    with output.open("wb") as results, tempfile.TemporaryFile() as remarks:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=results, stderr=remarks)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in exits:
            remarks.seek(0)
            raise subprocess.CalledProcessError(child.returncode, command, stderr=remarks.read())
    return Cost(usage.ru_utime + usage.ru_stime, wall, 0)


def measure(
    command: Command, runs: int = 1, exits: Collection[int] = (0,), output: Path = Path(os.devnull)
) -> Cost:
    """The median of `runs` runs. Any exit code outside `exits` is an error, not a figure."""
    # A child's peak starts at its parent's size, so the small GNU time must be the parent.
    with tempfile.NamedTemporaryFile("r") as peak:
        cost = timed(["time", "-q", "-f", "%M", "-o", peak.name, *command], exits, output)
        cost = replace(cost, peak_mb=int(peak.read()) * 1024 / 1e6)
    if runs == 1:
        return cost
    # Without GNU time, whose own start-up would be much of a short run.
    costs = [timed(command, exits, output) for _ in range(runs)]
    return Cost(
        statistics.median(each.cpu for each in costs),
        statistics.median(each.wall for each in costs),
        cost.peak_mb,
    )
