"""How the cost grows with each size of the input."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from .fleet import Files, write_files
from .measure import Cost, measure

RUNS = 9
# Files below this folder are the pinning's.
PINNING = "../pinning/"


def key_lines(key: str, count: int) -> str:
    return f"{key}:\n" + "".join(f"  - 1.{value}\n" for value in range(count))


def feedstock(keys: list[str], config: str, recipe: str = "meta.yaml") -> Files:
    """It requires `keys`, and builds for one platform."""
    host = "".join(f"    - {key}\n" for key in keys)
    tool = "rattler-build" if recipe == "recipe.yaml" else "conda-build"
    return {
        "conda-forge.yml": f"conda_build_tool: {tool}\nprovider:\n  osx_64: null\n  win_64: null\n",
        f"recipe/{recipe}": f"package:\n  name: a\n  version: '1'\nrequirements:\n  host:\n{host}",
        "recipe/conda_build_config.yaml": config,
    }


def product_of_keys(size: int, recipe: str = "meta.yaml") -> Files:
    config = key_lines("liba", 10) + key_lines("libb", 10) + key_lines("libc", size // 100)
    return feedstock(["liba", "libb", "libc"], config, recipe)


def one_long_zip(size: int) -> Files:
    config = key_lines("liba", size) + key_lines("libb", size)
    return feedstock(["liba", "libb"], config + "zip_keys:\n  - - liba\n    - libb\n")


def migrators(size: int) -> Files:
    """Each raises a key of its own, and the one that the recipe uses."""
    files = feedstock(["liba"], key_lines("liba", 1))
    for n in range(size):
        text = f"migrator_ts: {n + 1}\nliba:\n  - 2.{n}\nlib{n}:\n  - 2\n"
        files[f".ci_support/migrations/m{n}.yaml"] = text
    return files


def pinned_migrators(size: int) -> Files:
    """The recipe uses the key of each, and the pinning has a copy of each."""
    keys = [f"lib{n}" for n in range(size)]
    files = feedstock(keys, "")
    files[f"{PINNING}conda_build_config.yaml"] = "".join(key_lines(key, 1) for key in keys)
    for n, key in enumerate(keys):
        pin = f"pin_run_as_build:\n  {key}:\n    max_pin: x\n"
        text = f"migrator_ts: {n + 1}\n{key}:\n  - 2\n{pin}"
        files[f".ci_support/migrations/m{n}.yaml"] = files[f"{PINNING}migrations/m{n}.yaml"] = text
    return files


def faulty_migrators(size: int) -> Files:
    """Each takes the place of a value that the feedstock's config asks for."""
    keys = [f"lib{n}" for n in range(size)]
    files = feedstock(keys, "".join(key_lines(key, 1) for key in keys))
    for n, key in enumerate(keys):
        files[f".ci_support/migrations/m{n}.yaml"] = f"migrator_ts: {n + 1}\n{key}:\n  - 2\n"
    return files


def pins(size: int) -> Files:
    """The recipe uses each, and its config sets each over the pinning's."""
    keys = [f"lib{n}" for n in range(size)]
    files = feedstock(keys, "".join(f"{key}:\n  - 2  # [linux]\n" for key in keys))
    files[f"{PINNING}conda_build_config.yaml"] = "".join(key_lines(key, 1) for key in keys)
    return files


def repeated_keys(size: int) -> Files:
    keys = [f"lib{n}" for n in range(size)]
    return feedstock(keys, "".join(f"{key}:\n  - 1\n{key}:\n  - 2\n" for key in keys))


def misspelled_selectors(size: int) -> Files:
    """No two are alike, since lint reports a selector once however often it is written."""
    keys = [f"lib{n}" for n in range(size)]
    lines = '{0}:\n  - 1\n  - 2  # [linx and "{0}" != ""]\n'
    return feedstock(keys, "".join(map(lines.format, keys)))


def feedstocks(size: int) -> Files:
    return {
        f"f{n}/{name}": text
        for n in range(size)
        for name, text in feedstock([f"lib{n}"], key_lines(f"lib{n}", 4)).items()
    }


def unused_keys(keys: int, values: int) -> Files:
    unused = "".join(key_lines(f"unused{n}", values) for n in range(keys))
    return feedstock(["liba"], key_lines("liba", 2) + unused)


def cost_of(
    program: Path,
    command: str,
    files: Files,
    jobs: int | None = None,
    runs: int = RUNS,
    findings: int = 0,
) -> Cost:
    """With `jobs`, the command must give just that many. It must give at least `findings`."""
    with tempfile.TemporaryDirectory() as scratch:
        inputs, pinning, output = (Path(scratch, name) for name in ("in", "pinning", "out.json"))
        write_files({"conda_build_config.yaml": key_lines("zlib", 1)}, pinning)
        write_files(files, inputs)
        call: list[str | Path] = [program, *command.split(), inputs, "--pinning", pinning]
        cost = measure([*call, "--format", "json"], runs, (0, 1) if findings else (0,), output)
        report = json.loads(output.read_text())
        if jobs is not None and len({job["name"] for job in report["jobs"]}) != jobs:
            raise ValueError(f"{command} did not give {jobs} jobs")
        if len(report["findings"]) < findings:
            raise ValueError(f"{command} did not give {findings} findings")
    return cost


@dataclass(frozen=True)
class Growth:
    name: str
    make: Callable[[int], Files]
    size: int
    command: str = "render"
    job_for_each: bool = False
    finding_for_each: bool = False

    @property
    def title(self) -> str:
        return f"{self.command}: {self.name}"

    def cost(self, program: Path, size: int) -> Cost:
        jobs = size if self.job_for_each else None
        findings = size if self.finding_for_each else 0
        return cost_of(program, self.command, self.make(size), jobs, runs=1, findings=findings)

    def median_pair(self, program: Path, runs: int) -> tuple[Cost, Cost]:
        """Both sizes run back to back, so that a change in the machine's speed hits both."""
        pairs = [
            (self.cost(program, self.size), self.cost(program, self.size * 10)) for _ in range(runs)
        ]
        return sorted(pairs, key=lambda pair: pair[1].cpu / pair[0].cpu)[runs // 2]


GROWTHS = [
    Growth("variants, meta.yaml", product_of_keys, 1000, job_for_each=True),
    Growth(
        "variants, recipe.yaml",
        lambda n: product_of_keys(n, "recipe.yaml"),
        1000,
        job_for_each=True,
    ),
    Growth("variants, one zip", one_long_zip, 1000, job_for_each=True),
    Growth("variants, one zip", one_long_zip, 1000, "solve", job_for_each=True),
    Growth("variants, one zip", one_long_zip, 1000, "lint"),
    Growth("variants, meta.yaml", product_of_keys, 1000, "lint"),
    Growth("migrators", migrators, 100),
    Growth("migrators", migrators, 100, "lint"),
    Growth("migrators", migrators, 100, "explain"),
    Growth("migrators", migrators, 100, "explain --key=liba"),
    Growth("migrators of used keys", pinned_migrators, 100),
    Growth("migrators of used keys", pinned_migrators, 100, "lint"),
    Growth("migrators of used keys", pinned_migrators, 100, "explain"),
    Growth("migrators with a fault", faulty_migrators, 100, "lint", finding_for_each=True),
    Growth("pins", pins, 100),
    Growth("pins", pins, 100, "lint"),
    Growth("pins", pins, 100, "explain"),
    Growth("repeated keys", repeated_keys, 30, "lint", finding_for_each=True),
    Growth("misspelled selectors", misspelled_selectors, 100, "lint", finding_for_each=True),
    Growth("feedstocks", feedstocks, 300, "lint"),
]


def print_scaling(program: Path, pattern: str = "*", runs: int = RUNS) -> None:
    growths = [growth for growth in GROWTHS if fnmatch(growth.title, pattern)]
    if not growths:
        raise ValueError(f"no row is named {pattern}")
    columns = "".join(f"{name:>9}{'at 10x':>9}{'ratio':>8}" for name in ("CPU ms", "peak MB"))
    print(f"{'':<34}{'size':>6}{columns}")
    for growth in growths:
        small, large = growth.median_pair(program, runs)
        pairs = ((small.cpu * 1e3, large.cpu * 1e3), (small.peak_mb, large.peak_mb))
        figures = "".join(f"{low:9.1f}{high:9.1f}{high / low:7.1f}x" for low, high in pairs)
        print(f"{growth.title:<34}{growth.size:>6}{figures}", flush=True)
    if len(growths) == len(GROWTHS):
        print_unused_keys(program)


def print_unused_keys(program: Path) -> None:
    many = cost_of(program, "render", unused_keys(1000, 10), jobs=2).cpu
    one = cost_of(program, "render", unused_keys(1, 11 * 1000 - 1), jobs=2).cpu
    print(f"1,000 unused keys of 10 values: {many * 1e3:.1f} ms;", end=" ")
    print(f"as many lines under one unused key: {one * 1e3:.1f} ms")
