"""Do build and host solve for the peer just when they do for varsolve?"""

import collections
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .peers import Programs, copy_with_jobs

EARLY = ("the build environment", "the host environment")


def own_verdict(job: dict[str, Any]) -> str:
    if any(reason.startswith(EARLY) for reason in job["reasons"]):
        return "fails"
    return "solves" if all(package["final"] for package in job["packages"]) else "unknown"


def choices_that_differ(job: dict[str, Any], outputs: list[dict[str, Any]]) -> tuple[int, int]:
    """How many of the packages that rattler-build installs varsolve does not, and of how many."""
    ours = {
        (package["name"], name, record)
        for package in job["packages"]
        for name, records in package["installed"].items()
        for record in records or []
    }
    theirs = {
        (output["recipe"]["package"]["name"], name, "{name} {version} {build}".format_map(record))
        for output in outputs
        for name in ("build", "host")
        for record in ((output.get("finalized_dependencies") or {}).get(name) or {}).get(
            "resolved", []
        )
    }
    for each in sorted(theirs - ours):
        print("    only rattler-build installs:", *each)
    return len(theirs - ours), len(theirs)


def compare(
    programs: Programs, feedstocks: list[Path], url: str, pinning: Path, most_jobs: int
) -> int:
    tally: collections.Counter[str] = collections.Counter()
    for feedstock in feedstocks:
        done = subprocess.run(programs.resolve(feedstock, url, pinning), capture_output=True)
        jobs = json.loads(done.stdout).get("jobs", [])
        is_v1 = (feedstock / "recipe" / "recipe.yaml").exists()
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            flags = [f"--pinning={pinning}", f"--out={folder / 'jobs'}"]
            subprocess.run([programs.varsolve, "render", feedstock, *flags], capture_output=True)
            for job in jobs[:: max(1, -(-len(jobs) // most_jobs))]:
                copy = folder / job["name"]
                (file,) = copy_with_jobs(
                    feedstock, [folder / "jobs" / f"{job['name']}.yaml"], url, copy
                )
                command = programs.with_solve(copy, file) if is_v1 else programs.check(copy)
                # As conda-forge's CI sets it.
                cuda = re.search(r"^cuda_compiler_version:\n- '?([\d.]+)", file.read_text(), re.M)
                env = os.environ | ({"CONDA_OVERRIDE_CUDA": cuda[1]} if cuda else {})
                peer = subprocess.run(command, env=env, capture_output=True, text=True)
                theirs = "solves" if peer.returncode == 0 else "fails"
                # The checker gives one verdict for all four environments.
                ours = own_verdict(job) if is_v1 else job["status"]
                outcome = (
                    "unknown" if ours == "unknown" else "equal" if ours == theirs else "DIFFER"
                )
                tally[f"{outcome} ({ours})"] += 1
                print(f"{outcome:8}{feedstock.name} {job['name']}: {ours}; the peer {theirs}")
                if outcome != "equal":
                    print("   ", *job["reasons"], (peer.stdout + peer.stderr)[-1200:], sep="\n    ")
                elif is_v1 and ours == "solves":
                    differing, installed = choices_that_differ(job, json.loads(peer.stdout))
                    tally["installed packages"] += installed
                    tally["installed packages that differ"] += differing
    print(dict(tally))
    return 1 if any(key.startswith("DIFFER") for key in tally) else 0
