"""Compares `varsolve resolve` with `rattler-build build --render-only --with-solve` for
recipe.yaml, and with conda-forge-feedstock-check-solvable for meta.yaml. The peers reach for the
network, so run this in `unshare -n`, after `ip link set lo up`.
"""

import argparse
import os
import tempfile
from pathlib import Path

from . import agreement, speed
from .peers import Programs, served

CHECKOUT = Path(__file__).resolve().parents[2]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--generate", type=int, metavar="RECORDS", help="compare speed and memory")
    what.add_argument("--channel", type=Path, help="compare verdicts against this folder")
    parser.add_argument("feedstocks", type=Path, nargs="*")
    parser.add_argument("--pinning", type=Path)
    parser.add_argument("--jobs-each", type=int, default=3, help="the most jobs of one feedstock")
    parser.add_argument("--program", type=Path, default=CHECKOUT / "build" / "varsolve")
    parser.add_argument("--rattler-build", default="rattler-build")
    parser.add_argument("--checker-python", default="python", help="a Python that has the checker")
    options = parser.parse_args()
    programs = Programs(options.program, options.rattler_build, options.checker_python)
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(HOME=name, XDG_CACHE_HOME=f"{name}/cache", CONDA_OVERRIDE_GLIBC="2.34")
        if options.generate:
            return speed.compare(programs, Path(name), options.generate)
        with served(options.channel.resolve()) as url:
            return agreement.compare(
                programs, options.feedstocks, url, options.pinning, options.jobs_each
            )
