"""Run it where you run the build tool, with conda-build's Python and rattler-build on PATH."""

import argparse
import collections
import json
import random
import subprocess
from pathlib import Path

from .peers import Build, Configs, builds_of, text_of

PROGRAM = Path(__file__).resolve().parents[2] / "build/varsolve"
# Every build has these, and the two programs spell a noarch target differently.
NOT_COMPARED = ("target_platform", "build_platform")


def comparable(builds: list[Build]) -> set[str]:
    return {
        f"{name} {sorted(pair for pair in variant.items() if pair[0] not in NOT_COMPARED)}"
        for name, variant in builds
    }


def by_varsolve(recipe: Path, call: argparse.Namespace) -> list[Build]:
    command = [call.program, "render", recipe, "--packages", "--format=json"]
    command += ["--emulate", call.emulate, "--pinning", call.pinning or "none"]
    command += [f"--exclusive-config={file}" for file in call.e]
    command += [f"--env={pair}" for pair in call.env]
    command += ["--platform", call.platform, *(word for file in call.m for word in ("-m", file))]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    result = json.loads(done.stdout)
    if done.returncode != 0:
        errors = [each["message"] for each in result["findings"] if each["severity"] == "error"]
        raise RuntimeError(errors[0])
    return [
        (package["name"], {key: text_of(value) for key, value in package["variant"].items()})
        for job in result["jobs"]
        for package in job["packages"]
    ]


def by_tool(recipe: Path, call: argparse.Namespace) -> tuple[set[str], str]:
    """Its builds, or why it fails."""
    saved = call.saved / f"{call.platform}-{recipe}".replace("/", "_") if call.saved else None
    if saved and saved.is_file():
        known = json.loads(saved.read_text())
        return comparable(known[0]), known[1]
    env = dict(pair.split("=", 1) for pair in call.env + call.tool_env)
    configs = Configs(call.e, [call.pinning] * bool(call.pinning) + call.m + call.tool_config)
    try:
        builds, failure = builds_of(recipe, configs, call.platform, env), ""
    except RuntimeError as error:
        builds, failure = [], str(error) or "no message"
    if saved:
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps([builds, failure]))
    return comparable(builds), failure


def verdict(recipe: Path, call: argparse.Namespace) -> tuple[str, str]:
    theirs, failure = by_tool(recipe, call)
    try:
        ours = comparable(by_varsolve(recipe, call))
    except RuntimeError as error:
        return "both fail" if failure else "only varsolve fails", str(error)
    if failure:
        return "only the tool fails", failure
    if ours != theirs:
        return "differ", f"varsolve: {sorted(ours - theirs)}; the tool: {sorted(theirs - ours)}"
    return "equal", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="searched at any depth")
    parser.add_argument("--platform", default="linux-64")
    parser.add_argument(
        "--emulate", default="3.57", help="the default goes with rattler-build 0.63"
    )
    parser.add_argument("--sample", type=int, help="take this many, the same ones on every run")
    parser.add_argument("--program", default=PROGRAM)
    parser.add_argument("-m", action="append", default=[], help="a variant file for both")
    parser.add_argument("-e", action="append", default=[], help="the same, for conda-build's -e")
    parser.add_argument("--pinning", help="varsolve's pinning, as a file; the tool gets it with -m")
    parser.add_argument("--env", action="append", default=[], help="NAME=VALUE for both")
    parser.add_argument("--tool-config", action="append", default=[], help="one for the tool alone")
    parser.add_argument("--tool-env", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--saved", type=Path, help="keeps the tool's answers for the next run")
    call = parser.parse_args()
    recipes = sorted(
        file
        for folder in call.folders
        for name in ("meta.yaml", "recipe.yaml")
        for file in folder.rglob(name)
    )
    if call.sample:
        recipes = random.Random(0).sample(recipes, min(call.sample, len(recipes)))
    counts: collections.Counter[str] = collections.Counter()
    for recipe in recipes:
        kind, detail = verdict(recipe, call)
        counts[kind] += 1
        if detail:
            print(f"{recipe}: {kind}: {detail}", flush=True)
    print(f"{len(recipes)} recipes:", ", ".join(f"{n} {kind}" for kind, n in counts.most_common()))
    return int(not recipes or counts["differ"] + counts["only varsolve fails"] > 0)
