"""The variants that conda-build and rattler-build render from a recipe, with nothing solved."""

import contextlib
import importlib
import io
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

# A package's name, and the value of each key that it uses.
Build = tuple[str, dict[str, str]]


class Configs(NamedTuple):
    exclusive: list[str]
    added: list[str]


def text_of(value: object) -> str:
    return str(value).lower() if str(value) in ("True", "False") else str(value)


def by_conda_build(recipe: Path, configs: Configs, platform: str) -> list[Build]:
    api = importlib.import_module("conda_build.api")
    system, arch = platform.split("-")
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        rendered = api.render(
            str(recipe.parent),
            variant_config_files=configs.added,
            exclusive_config_files=configs.exclusive,
            croot=scratch,
            platform=system,
            arch=arch,
            finalize=False,
            bypass_env_check=True,
            permit_undefined_jinja=True,
        )
        return [
            (meta.name(), {key: text_of(meta.config.variant[key]) for key in meta.get_used_vars()})
            for meta, *_ in rendered
            if not meta.skip()
        ]


def by_rattler_build(recipe: Path, configs: Configs, platform: str) -> list[Build]:
    command = ["rattler-build", "build", "--render-only", "--experimental", "--recipe", str(recipe)]
    command += ["--build-platform", platform, "--target-platform", platform]
    command += [word for file in configs.exclusive + configs.added for word in ("-m", file)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr[-400:])
    outputs = json.loads(done.stdout)
    # Its variant also holds what only the hash takes in: exact pins and virtual packages.
    own = {output["recipe"]["package"]["name"].replace("-", "_") for output in outputs}
    return [
        (
            output["recipe"]["package"]["name"],
            {
                key: text_of(value)
                for key, value in output["build_configuration"]["variant"].items()
                if key not in own and not key.startswith("__")
            },
        )
        for output in outputs
    ]


def builds_of(recipe: Path, configs: Configs, platform: str, env: dict[str, str]) -> list[Build]:
    """Raises RuntimeError with the tool's own words."""
    tool = by_rattler_build if recipe.name == "recipe.yaml" else by_conda_build
    try:
        with mock.patch.dict(os.environ, env):
            return tool(recipe, configs, platform)
    except (Exception, SystemExit) as error:
        # conda's errors cannot be turned into text if their message has a % in it.
        message = str(getattr(error, "message", None) or error)
        raise RuntimeError(" ".join(message.split())[-300:]) from error
