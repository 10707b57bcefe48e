"""The CPU time of the three programs for the same jobs, on a generated index."""

import json
import random
import subprocess
from pathlib import Path

from tools.bench.measure import Cost, measure, total
from tools.channel_bench.queries import BUILDS_PER_PACKAGE, PYTHONS, generate_channel

from .peers import Programs, copy_with_jobs, served


def make_channel(channel: Path, records: int) -> None:
    """Each package exports a floor on itself."""
    generate_channel(channel, records, 0, seed=1)
    for subdir in ("linux-64", "noarch"):
        folder = channel / subdir
        listed = json.loads((folder / "repodata.json").read_text())["packages.conda"]
        exports = {
            file: {"run_exports": {"weak": ["{name} >={version}".format_map(record)]}}
            for file, record in listed.items()
        }
        index = {"info": {"subdir": subdir}, "packages": {}, "packages.conda": exports}
        (folder / "run_exports.json").write_text(json.dumps(index))
        subprocess.run(["zstd", "-q", "--rm", *folder.glob("*.json")], check=True)


def make_feedstock(folder: Path, records: int, is_v1: bool) -> None:
    """One job for each Python, with three tools, eight libraries and two packages for its tests."""
    dice = random.Random(2)
    names = [f"package-{n}" for n in dice.sample(range(records // BUILDS_PER_PACKAGE - 1), 13)]
    needs = {"build": names[:3], "host": ["python", *names[3:11]], "run": ["python"]}
    lines = ["package:", "  name: bench", '  version: "1.0"', "requirements:"]
    for section, specs in needs.items():
        lines += [f"  {section}:", *(f"    - {spec}" for spec in specs)]
    if is_v1:
        lines += ["tests:", "  - script: echo", f"    requirements: {{run: {names[11:]}}}"]
    else:
        lines += ["test:", "  commands: [echo]", f"  requires: {names[11:]}"]
    (folder / "recipe").mkdir(parents=True)
    (folder / "recipe" / ("recipe.yaml" if is_v1 else "meta.yaml")).write_text("\n".join(lines))
    tool = "rattler-build" if is_v1 else "conda-build"
    (folder / "conda-forge.yml").write_text(f"conda_build_tool: {tool}\n")


def warm(command: list[str]) -> Cost:
    measure(command)
    return measure(command)


def compare(programs: Programs, folder: Path, records: int) -> int:
    channel = folder / "channel"
    make_channel(channel, records)
    pinning = folder / "conda_build_config.yaml"
    pinning.write_text("python:\n" + "".join(f'  - "{python}"\n' for python in PYTHONS))
    with served(channel) as url:
        for peer, is_v1 in (("rattler-build --with-solve", True), ("the checker", False)):
            feedstock = folder / f"feedstock-{is_v1}"
            make_feedstock(feedstock, records, is_v1)
            flags = [f"--pinning={pinning}", "--platform=linux-64", f"--out={feedstock / 'jobs'}"]
            measure([programs.varsolve, "render", feedstock, *flags])
            copy = folder / f"copy-{is_v1}"
            jobs = copy_with_jobs(feedstock, sorted((feedstock / "jobs").iterdir()), url, copy)
            first = measure(programs.resolve(feedstock, url, pinning))
            if is_v1:
                print(f"varsolve, with an empty cache: {first.cpu:.2f} s, {first.peak_mb:.0f} MB")
            ours = measure(programs.resolve(feedstock, url, pinning), runs=5)
            commands = [programs.with_solve(copy, job) for job in jobs]
            theirs = total(map(warm, commands if is_v1 else [programs.check(copy)]))
            print(
                f"{len(jobs)} jobs: varsolve {ours.cpu:.3f} s of CPU and {ours.peak_mb:.0f} MB; "
                f"{peer} {theirs.cpu:.2f} s and {theirs.peak_mb:.0f} MB, "
                f"{theirs.cpu / ours.cpu:.0f} times the CPU"
            )
    return 0
