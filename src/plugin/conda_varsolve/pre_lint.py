"""The lint that the `varsolve_lint_before_build` setting puts before conda-build."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from conda import CondaError
from conda_build.cli import main_build, main_render

from .program import BUG, FAILED, BadCallError, note, run_varsolve
from .recipe import (
    feedstock_of,
    override_files,
    pinning_flags,
    platform_flags,
    recipe_folder,
    variant_flags,
)


def lint(call: Namespace, recipe: Path) -> int:
    with TemporaryDirectory(prefix="varsolve-") as scratch:
        files = [*(call.variant_config_files or []), *override_files(call, Path(scratch))]
        # With variant files of its own the call builds those, not the feedstock's matrix.
        feedstock = None if files or call.exclusive_config_files else feedstock_of(recipe)
        arguments = ["lint", str(feedstock or recipe), *platform_flags(), *variant_flags(files)]
        if not feedstock:
            arguments += ["--bare", *pinning_flags(call, recipe)]
        return run_varsolve(arguments, to_stderr=True)


def lint_before(command: str) -> None:
    """Stops conda on an error in the recipe. What varsolve cannot judge is let through."""
    # conda gives a pre-command no arguments. Under conda's API, sys.argv is someone else's.
    if command not in sys.argv:
        return
    parse = main_build.parse_args if command == "build" else main_render.parse_args
    _, call = parse(sys.argv[sys.argv.index(command) + 1 :])
    names = call.recipe if command == "build" else [call.recipe]
    for recipe in filter(None, map(recipe_folder, names)):
        try:
            code = lint(call, recipe)
        except BadCallError as error:
            note(str(error))
            code = error.return_code
        if code == FAILED:
            raise CondaError(
                "varsolve found an error in the build matrix. `conda varsolve build` builds the "
                "valid variants; CONDA_PLUGINS_VARSOLVE_LINT_BEFORE_BUILD=false skips this lint."
            )
        if code == BUG:
            note(f"{recipe} was not linted, because of a bug in varsolve; please report it")
        elif code != 0:
            note(f"{recipe} was not linted")
