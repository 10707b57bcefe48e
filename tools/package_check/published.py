"""Each package of a conda package cache, rendered again from the recipe and variant it holds."""

import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

# A package's variant lacks the keys that only its sibling outputs read.
STAND_INS = 'python_min:\n- "3.10"\nc_stdlib:\n- sysroot\npython:\n- "3.10"\n'


def unpacked(cache: Path) -> Iterator[Path]:
    """The `info` folder of each package, once."""
    seen = set()
    for index in sorted(cache.rglob("info/index.json")):
        info = index.parent
        if info.parent.name not in seen and (info / "recipe").is_dir():
            seen.add(info.parent.name)
            yield info


def lay_out(info: Path, work: Path) -> Path:
    """Copies the recipe as it was written into `work`, and returns the package's variant file."""
    recipe = info / "recipe"
    if (recipe / "recipe.yaml").is_file():
        shutil.copytree(recipe, work)
        return recipe / "variant_config.yaml"
    shutil.copytree(recipe / "parent" if (recipe / "parent").is_dir() else recipe, work)
    if (work / "meta.yaml.template").is_file():
        (work / "meta.yaml.template").replace(work / "meta.yaml")
    (work / "conda_build_config.yaml").unlink(missing_ok=True)
    return recipe / "conda_build_config.yaml"


def platform_of(info: Path, subdir: str) -> str:
    """For a noarch package, where it was built."""
    record = info / "recipe/rendered_recipe.yaml"
    text = record.read_text() if record.is_file() else ""
    builder = re.search(r"build_platform:\n +platform: (\S+)", text)
    return subdir if subdir != "noarch" else builder[1] if builder else "linux-64"


def pinned_variants(info: Path) -> list[Path]:
    """The variants of the siblings that the package pins exactly, whose keys its own lacks."""
    hashed = info / "hash_input.json"
    files = []
    for key, value in (json.loads(hashed.read_text()) if hashed.is_file() else {}).items():
        folder = "-".join([key.replace("_", "-"), *str(value).split()])
        file = info.parents[1] / folder / "info/recipe/variant_config.yaml"
        if file.is_file():
            files.append(file)
    return files


def render(program: str, info: Path, platform: str, stand_ins: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        work, extra = Path(folder) / "recipe", Path(folder) / "stand_ins.yaml"
        variant = lay_out(info, work)
        extra.write_text(stand_ins)
        command = [program, "render", str(work), "--pinning", "none", "--platform", platform]
        command += ["-m", str(extra)] if stand_ins else []
        command += [word for file in pinned_variants(info) for word in ("-m", str(file))]
        command += ["-m", str(variant), "--packages", "--format", "json"]
        return dict(json.loads(subprocess.run(command, capture_output=True, check=False).stdout))


def pins_missing(package: dict[str, Any], depends: list[str]) -> list[str]:
    """The results of pin_subpackage that the published package does not have."""
    published = [each.replace(" ==", " ") for each in depends]
    return [
        each["spec"]
        for each in package["origins"]["run"]
        if each["pinned_by"]
        and not each["key"]
        and not any(fnmatchcase(other, each["spec"].replace(" ==", " ")) for other in published)
    ]


def verdict_on(program: str, info: Path) -> tuple[str, str]:
    index = json.loads((info / "index.json").read_text())
    platform = platform_of(info, index["subdir"])
    result = render(program, info, platform, "")
    if any(each["severity"] == "error" for each in result["findings"]):
        result = render(program, info, platform, STAND_INS)
    made: list[dict[str, Any]] = [
        package
        for job in result.get("jobs", [])
        for package in job.get("packages") or []
        if package["name"] == index["name"]
    ]
    if not made:
        reasons = [each["message"] for each in result["findings"] if each["severity"] == "error"]
        return ("refused", reasons[0]) if reasons else ("wrong", "no such package")
    for package in made:
        if package["version"] == index["version"] and fnmatchcase(
            index["build"], package["build_pattern"]
        ):
            if missing := pins_missing(package, index.get("depends", [])):
                return "wrong", f"{missing} for {index.get('depends')}"
            return "null" if package["build"] is None else "identical", ""
    return "wrong", ", ".join(f"{each['version']} {each['build_pattern']}" for each in made)


def check_published(program: str, cache: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for info in unpacked(cache):
        verdict, detail = verdict_on(program, info)
        kind = "recipe.yaml" if (info / "recipe/recipe.yaml").is_file() else "meta.yaml"
        counts[f"{kind}: {verdict}"] += 1
        if detail:
            print(f"{info.parent.name} ({kind}): {verdict}: {detail}", flush=True)
    return counts
