"""Each job of the corpus, against the build tool's own render of its job file."""

import json
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from tools.package_check.peers import SECTIONS, Package, rendered


def tidy(spec: str) -> str:
    """One spelling for `a>=1`, `a >=1` and `a  >=1`."""
    return re.sub(r"^([\w.-]+)\s*", r"\1 ", " ".join(spec.split())).strip()


def specs_differ(ours: Package, theirs: Package) -> list[str]:
    """Unsolved, neither tool works out pin_subpackage, so such a pin is compared by its name."""
    found = []
    for section in SECTIONS:
        loose = {
            each["spec"].split()[0]
            for each in ours["origins"][section]
            if each["open"] or (each["pinned_by"] and not each["key"])
        }
        mine, peer = (
            {s.split()[0] if s.split()[0] in loose else s for s in map(tidy, side[section])}
            for side in (ours["requirements"], theirs["requirements"])
        )
        if mine != peer:
            found.append(f"{section}: {sorted(mine - peer)} for {sorted(peer - mine)}")
    return found


def differences(ours: list[Package], theirs: list[Package]) -> list[str]:
    names = [sorted((p["name"], p["version"]) for p in side) for side in (ours, theirs)]
    if names[0] != names[1]:
        return [f"packages {names[0]} for {names[1]}"]
    found = []
    for package in ours:
        candidates = []
        for other in theirs:
            if other["name"] == package["name"]:
                candidates.append(specs_differ(package, other))
                if package["build"] not in (None, other["build"]):
                    candidates[-1].append(f"build {package['build']} for {other['build']}")
        found += [f"{package['name']}: {each}" for each in min(candidates, key=len)]
    return found


def check_corpus(
    program: str, corpus: Path, cases: list[str], most: int | None, saved: Path | None
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for case in sorted((corpus / "cases").iterdir()):
        if cases and not any(part in case.name for part in cases):
            continue
        feedstock = case / "feedstock"
        is_v1 = (feedstock / "recipe/recipe.yaml").is_file()
        tool = "rattler-build" if is_v1 else "conda-build"
        pinning = corpus / "pinning" / json.loads((case / "case.json").read_text())["pinning"]
        command = [program, "render", str(feedstock), "--pinning", str(pinning), "--packages"]
        command += ["--emulate", "3.57", "--format", "json"]
        jobs = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["jobs"]
        random.Random(case.name).shuffle(jobs)
        for job in jobs if is_v1 else jobs[:most]:
            name = job["name"]
            answer = saved / case.name / f"{name}.json" if saved else None
            theirs = rendered(feedstock, case / "expected" / f"{name}.yaml", answer)
            if isinstance(theirs, str):
                verdict, found = "the tool fails", [theirs[:300]]
            else:
                found = differences(job["packages"] or [], theirs)
                verdict = "wrong" if found else "equal"
                counts[f"{tool}: packages"] += len(theirs)
                counts[f"{tool}: build strings known"] += sum(
                    each["build"] is not None for each in job["packages"] or []
                )
            counts[f"{tool}: jobs, {verdict}"] += 1
            for each in found:
                print(f"{case.name} {name}: {each}", flush=True)
    return counts
