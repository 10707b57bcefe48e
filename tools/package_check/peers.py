"""What conda-build and rattler-build render from one job file, with nothing solved."""

import contextlib
import importlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

SECTIONS = ("build", "host", "run", "test")

Package = dict[str, Any]


def platforms_of(feedstock: Path, job: Path) -> tuple[str, str]:
    """Where the job runs, and what it builds for."""
    settings = importlib.import_module("yaml").safe_load(
        (feedstock / "conda-forge.yml").read_text()
    )
    target = "_".join(job.stem.split("_")[:2])
    builder = ((settings or {}).get("build_platform") or {}).get(target, target)
    return builder.replace("_", "-"), target.replace("_", "-")


def by_conda_build(feedstock: Path, job: Path) -> list[Package]:
    api = importlib.import_module("conda_build.api")
    utils = importlib.import_module("conda_build.utils")
    system, arch = platforms_of(feedstock, job)[0].split("-")
    with contextlib.redirect_stdout(sys.stderr):
        rendered = api.render(
            str(feedstock / "recipe"),
            variant_config_files=[str(job)],
            platform=system,
            arch=arch,
            finalize=False,
            bypass_env_check=True,
        )
    packages = []
    for meta, *_ in rendered:
        if meta.skip():
            continue
        lists = dict(meta.get_section("requirements"))
        for section in ("build", "host"):
            lists[section] = [each for each in lists.get(section) or [] if each]
        for section in ("build", "host"):
            utils.insert_variant_versions(lists, meta.config.variant, section)
        lists["test"] = meta.get_value("test/requires")
        meta.final = True
        packages.append(
            {
                "name": meta.name(),
                "version": meta.version(),
                "build": meta.build_id(),
                "requirements": {
                    section: [utils.ensure_valid_spec(s) for s in lists.get(section) or [] if s]
                    for section in SECTIONS
                },
            }
        )
    return packages


def v1_spec(item: str | dict[str, Any], pins: dict[str, Any]) -> str:
    """rattler-build prints a requirement before its pin is applied, and the pins beside it."""
    if isinstance(item, dict):
        return str(next(iter(item.values()))["name"])
    value = pins.get(item.replace("-", "_").replace(".", "_"))
    if value is None:
        return item
    return f"{item} {value}" + (".*" if str(value).replace(".", "").isalnum() else "")


def by_rattler_build(feedstock: Path, job: Path) -> list[Package]:
    builder, target = platforms_of(feedstock, job)
    command = ["rattler-build", "build", "--render-only", "--recipe", str(feedstock / "recipe")]
    command += ["-m", str(job), "--build-platform", builder, "--target-platform", target]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr[-600:])
    packages = []
    for output in json.loads(done.stdout):
        recipe, variant = output["recipe"], output["build_configuration"]["variant"]
        lists = dict(recipe.get("requirements", {}))
        lists["test"] = [
            item
            for test in recipe.get("tests", [])
            for section in ("build", "run")
            for item in test.get("requirements", {}).get(section, [])
        ]
        packages.append(
            {
                "name": recipe["package"]["name"],
                "version": str(recipe["package"]["version"]),
                "build": recipe["build"]["string"],
                "requirements": {
                    section: [
                        v1_spec(item, variant if section in ("build", "host") else {})
                        for item in lists.get(section, [])
                    ]
                    for section in SECTIONS
                },
            }
        )
    return packages


def rendered(feedstock: Path, job: Path, saved: Path | None) -> list[Package] | str:
    """The packages, or the tool's error. `saved` keeps the answer for the next run."""
    if saved is not None and saved.is_file():
        known: list[Package] | str = json.loads(saved.read_text())
        return known
    is_v1 = (feedstock / "recipe/recipe.yaml").is_file()
    answer: list[Package] | str
    try:
        answer = (by_rattler_build if is_v1 else by_conda_build)(feedstock, job)
    except (Exception, SystemExit) as error:
        answer = f"{type(error).__name__}: {error}"
    if saved is not None:
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(answer))
    return answer
