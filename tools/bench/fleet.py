"""Commands on a fleet that is made by varying a corpus."""

import filecmp
import json
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from .corpus import Case
from .measure import Command, Cost, measure

Files = dict[str, str]


def write_files(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def varied(files: Files, serial: int) -> Files:
    """A feedstock that shares no file, and so no parse and no result, with another serial's."""
    result = {}
    for name, text in files.items():
        if name.endswith(("/meta.yaml", "/recipe.yaml")):
            text = text.replace("example.invalid", f"host{serial}.invalid")
            text = re.sub(r"(?m)^( +number: *)\d+$", rf"\g<1>{serial}", text)
        elif name == "recipe/conda_build_config.yaml":
            text += f"\nkey_{serial}:\n  - {serial}\n"
        result[name] = f"# copy {serial}\n" * (1 + serial % 7) + text
    return result


def make_fleet(cases: Sequence[Case], size: int, folder: Path) -> None:
    """Takes the cases in turn, so that each is as frequent as any other."""
    originals = [
        {
            path.relative_to(case.feedstock).as_posix(): path.read_text()
            for path in case.feedstock.rglob("*.y*ml")
        }
        for case in cases
    ]
    for serial in range(size):
        turn = serial % len(cases)
        write_files(varied(originals[turn], serial), folder / f"{serial:05}-{cases[turn].name}")


def lint_fleet(program: Path, cases: Sequence[Case], size: int) -> None:
    """Against the newest pinning, which many of the older cases no longer fit."""
    pinning = max(case.pinning for case in cases)
    with tempfile.TemporaryDirectory() as scratch:
        fleet, two, one = (Path(scratch, name) for name in ("fleet", "j2.jsonl", "j1.jsonl"))
        make_fleet(cases, size, fleet)
        print(f"lint on {size} feedstocks from {len(cases)} cases, against {pinning.name}")
        for flag, output in (("-j2", two), ("-j1", one)):
            call: list[str | Path] = [program, "lint", fleet, "--pinning", pinning, flag]
            cost = measure([*call, "--format", "jsonl"], exits=range(4), output=output)
            print(
                f"{flag}: {cost.wall:.1f} s wall, {cost.cpu:.1f} s CPU, {cost.peak_mb:.0f} MB peak",
                flush=True,
            )
        with two.open() as lines:
            exits = Counter(json.loads(line)["exit"] for line in lines)
        print("feedstocks by exit code:", dict(sorted(exits.items())))
        if sum(exits.values()) != size or not filecmp.cmp(one, two, shallow=False):
            raise ValueError("-j1 and -j2 do not give the same line for each feedstock")
        print("-j1 and -j2 give the same output")


def raise_pin(pinning: Path, key: str, folder: Path) -> tuple[Path, Path]:
    """The same change twice: as a migrator, and as a copy of the pinning with the pin edited."""
    migrator = folder / "raised.yaml"
    migrator.write_text(f"migrator_ts: 2000000000\n{key}:\n  - 99\n")
    edited = Path(shutil.copytree(pinning, folder / "edited"))
    config = edited / "conda_build_config.yaml"
    text, count = re.subn(rf"(?m)^({re.escape(key)}:\n +- ).*$", r"\g<1>99", config.read_text())
    if count != 1:
        raise ValueError(f"{pinning} has no plain pin of {key}")
    config.write_text(text)
    return migrator, edited


def fleet_beside_release(
    programs: tuple[Path, Path], cases: Sequence[Case], size: int, key: str
) -> None:
    """The old program has no --base-pinning, so its `impact` gets the change as a migrator."""
    old, new = programs
    pinning = max(case.pinning for case in cases)
    with tempfile.TemporaryDirectory() as scratch:
        fleet = Path(scratch, "fleet")
        make_fleet(cases, size, fleet)
        migrator, edited = raise_pin(pinning, key, Path(scratch))
        calls: dict[str, Command] = {
            "old check": [old, "check", "--pinning", pinning],
            "check": [new, "check", "--pinning", pinning],
            "old impact": [old, "impact", migrator, "--pinning", pinning],
            "impact": [new, "impact", migrator, "--pinning", pinning],
            "impact --base-pinning": [
                new,
                "impact",
                "--base-pinning",
                pinning,
                "--pinning",
                edited,
            ],
        }
        print(f"{size} feedstocks from {len(cases)} cases, against {pinning.name}; {key} changes")
        costs: dict[str, Cost] = {}
        for name, call in calls.items():
            cost = costs[name] = measure([*call, fleet, "-j2", "--format=jsonl"], exits=range(4))
            before = costs.get("old " + name.split()[0])
            ratio = f", {cost.cpu / before.cpu:.2f} times the old CPU" if before else ""
            print(f"{name}: {cost.cpu:.1f} s CPU, {cost.peak_mb:.0f} MB peak{ratio}", flush=True)
