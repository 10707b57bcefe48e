"""The CPU time of two programs, measured turn about so that both meet the same machine."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from tools.bench.measure import timed

from .cases import Case

ANSWERS = range(4)
SHOWN = 5


def _median_seconds(programs: Sequence[Path], arguments: list[str], rounds: int) -> list[float]:
    seconds: list[list[float]] = [[] for _ in programs]
    turns = list(zip(programs, seconds, strict=True))
    for _ in range(rounds):
        for program, own in turns:
            own.append(timed([program, *arguments], ANSWERS).cpu)
        turns.reverse()
    return [statistics.median(own) for own in seconds]


def print_cpu(old: Path, new: Path, call: Sequence[str], cases: list[Case], rounds: int) -> None:
    costs = {
        case.name: _median_seconds((old, new), [*call, str(case.feedstock), *case.flags], rounds)
        for case in cases
    }
    before, after = (sum(column) for column in zip(*costs.values(), strict=True))
    print(
        f"{call[0]}: {after / before:.3f} times the old CPU ({before:.2f} s -> {after:.2f} s;"
        f" {len(cases)} cases, median of {rounds} rounds)"
    )
    for name in sorted(costs, key=lambda name: costs[name][0] - costs[name][1])[:SHOWN]:
        was, now = (seconds * 1000 for seconds in costs[name])
        print(f"  {now - was:+7.1f} ms  {name} ({was:.1f} -> {now:.1f})", flush=True)
