"""Turns a conda-build call into flags that make varsolve read the same variants."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml
from conda.base.context import context
from conda_build.config import Config
from conda_build.variants import find_config_files

from .program import BadCallError

# conda-build's flags that set one variant key, with that key.
LANGUAGE_FLAGS = {
    "--python": "python",
    "--numpy": "numpy",
    "--perl": "perl",
    "--lua": "lua",
    "--R": "r_base",
}


def recipe_folder(named: str) -> Path | None:
    """The folder of the recipe that conda-build finds there; None for a package, or `purge`."""
    path = Path(named)
    if path.is_file() and path.suffix == ".yaml":
        return path.parent
    for folder in (path, path / "recipe"):
        if (folder / "meta.yaml").is_file() or (folder / "recipe.yaml").is_file():
            return folder
    return None


def feedstock_of(recipe: Path) -> Path | None:
    root = recipe.parent if recipe.name == "recipe" else recipe / ".."
    return root if (root / "conda-forge.yml").is_file() else None


def earlier_configs(call: Namespace, recipe: Path) -> list[str]:
    """The variant files that conda-build reads before the recipe's own: -e, ~ and the cwd."""
    config = Config(exclusive_config_files=call.exclusive_config_files)
    own = (recipe / "conda_build_config.yaml").resolve()
    files = [file for file in find_config_files(None, config) if Path(file).resolve() != own]
    return list(dict.fromkeys(files))


def pinning_flags(call: Namespace, recipe: Path, bare: bool = True) -> list[str]:
    """varsolve's pinning takes the place of the one file that comes before the recipe's.

    Without one there is no pinning, since conda-build does not read an installed one.
    """
    files = earlier_configs(call, recipe)
    if len(files) > 1:
        raise BadCallError(
            f"conda-build would read {' and '.join(files)} before the recipe's own config, and "
            "varsolve takes one such file. Name one with -e, and give the others with -m."
        )
    if files:
        exclusive = bare and call.exclusive_config_files
        return [f"--pinning={files[0]}", *(["-e", files[0]] if exclusive else [])]
    return [] if (recipe / ".varsolve.yaml").is_file() else ["--pinning=none"]


def override_files(call: Namespace, scratch: Path) -> list[str]:
    """Writes the variants of --python, CONDA_PY, --variants and the like as a variant file."""
    languages = {key: getattr(call, key) for key in LANGUAGE_FLAGS.values()}
    variants: dict[str, Any] = {**Config(**languages).variant, **(call.variants or {})}
    if not variants:
        return []
    file = scratch / "command-line.yaml"
    file.write_text(yaml.safe_dump(variants, default_flow_style=False), encoding="utf-8")
    return [str(file)]


def variant_flags(files: list[str]) -> list[str]:
    return [word for file in files for word in ("-m", file)]


def platform_flags(platform: str | None = None) -> list[str]:
    return [f"--platform={platform or context.subdir}"]
