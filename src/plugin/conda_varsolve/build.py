"""`conda varsolve build`: conda-build, once for each variant file of the solved matrix."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from conda_build.cli.main_build import parse_args as parse_conda_build

from .program import BadCallError, exit_code_of, note, run_varsolve
from .recipe import (
    LANGUAGE_FLAGS,
    feedstock_of,
    override_files,
    pinning_flags,
    platform_flags,
    recipe_folder,
    variant_flags,
)

# conda-build lets these beat every variant file, so they must not outlive the solving.
OVERRIDE_FLAGS = (*LANGUAGE_FLAGS, "--variants")
OVERRIDE_VARIABLES = ("CONDA_PY", "CONDA_NPY", "CONDA_PERL", "CONDA_LUA", "CONDA_R")


def split_own_flags(arguments: Sequence[str]) -> tuple[Namespace, list[str]]:
    parser = ArgumentParser(
        prog="conda varsolve build",
        usage="%(prog)s RECIPE [options] [conda-build arguments]",
        description="Solve the recipe's matrix, then run conda-build on the kept variants only, "
        "with pins lowered. `conda build --help` lists the other arguments.",
        allow_abbrev=False,
    )
    parser.add_argument("--pinning", metavar="DIR|FILE", help="the global pinning")
    parser.add_argument("--platform", help="the target platform; by default conda's own")
    parser.add_argument("--rules", metavar="FILE", action="append", default=[], help="more rules")
    parser.add_argument("--emulate", metavar="VERSION", help="the conda-smithy to agree with")
    return parser.parse_known_args(arguments)


def without_overrides(arguments: Sequence[str]) -> list[str]:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in OVERRIDE_FLAGS:
        parser.add_argument(flag)
    return parser.parse_known_args(arguments)[1]


def the_recipe(call: Namespace) -> Path:
    if len(call.recipe) != 1:
        raise BadCallError("`conda varsolve build` takes one recipe at a time")
    recipe = recipe_folder(call.recipe[0])
    if recipe is None:
        raise BadCallError(f"{call.recipe[0]} holds no meta.yaml or recipe.yaml")
    return recipe


def solve_arguments(own: Namespace, call: Namespace) -> list[str]:
    recipe = the_recipe(call)
    feedstock = feedstock_of(recipe)
    arguments = ["solve", str(feedstock or recipe), *platform_flags(own.platform)]
    if not feedstock:
        arguments.append("--bare")
    if own.pinning:
        arguments.append(f"--pinning={own.pinning}")
    elif not feedstock or call.exclusive_config_files:
        arguments += pinning_flags(call, recipe, bare=not feedstock)
    if own.emulate:
        arguments.append(f"--emulate={own.emulate}")
    return arguments + [f"--rules={file}" for file in own.rules]


def run_conda_build(arguments: Sequence[str]) -> int:
    environment = {key: text for key, text in os.environ.items() if key not in OVERRIDE_VARIABLES}
    # The lint would stop at the very variants that solving has pruned.
    environment["CONDA_PLUGINS_VARSOLVE_LINT_BEFORE_BUILD"] = "false"
    return exit_code_of([sys.executable, "-m", "conda", "build", *arguments], environment)


def build_each(files: Sequence[Path], arguments: Sequence[str], *, keep_going: bool) -> int:
    failure = 0
    for number, file in enumerate(files, start=1):
        note(f"building {file.stem} ({number} of {len(files)})")
        if code := run_conda_build([*arguments, "-m", str(file)]):
            note(f"conda-build failed on {file.stem}")
            failure = code
            if not keep_going:
                break
    return failure


def build(arguments: Sequence[str]) -> int:
    own, rest = split_own_flags(arguments)
    _, call = parse_conda_build(rest)
    with TemporaryDirectory(prefix="varsolve-") as name:
        scratch = Path(name)
        overrides = override_files(call, scratch)
        solve = [
            *solve_arguments(own, call),
            *variant_flags([*(call.variant_config_files or []), *overrides]),
            f"--emit-configs={scratch / 'solved'}",
        ]
        # stdout is conda-build's, whose --output a script may read.
        if code := run_varsolve(solve, to_stderr=True):
            note("nothing was built")
            return code
        files = sorted((scratch / "solved").glob("*.yaml"))
        if not files:
            note("nothing was built: the recipe has no job on this platform")
        passed_on = [*without_overrides(rest), *variant_flags(overrides)]
        return build_each(files, passed_on, keep_going=call.keep_going)
