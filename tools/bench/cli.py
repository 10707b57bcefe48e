"""The command line of scripts/benchmark."""

import argparse
import subprocess
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from .corpus import Case, read_corpus
from .fleet import fleet_beside_release, lint_fleet
from .hostile import print_refusals
from .peers import beside_rattler, beside_smithy, print_comparisons
from .rerender import rerender_beside_smithy
from .scaling import RUNS, print_scaling
from .smithy import Smithy

BUILT = Path(__file__).resolve().parents[2] / "build/varsolve"


def parse_arguments() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--varsolve", type=Path, default=BUILT, help="default: build/varsolve")
    corpus = argparse.ArgumentParser(add_help=False, parents=[common])
    corpus.add_argument("corpus", type=Path, help="a folder with cases/ and pinning/")
    corpus.add_argument("--cases", default="*", metavar="GLOB", help="only the cases so named")

    parser = argparse.ArgumentParser(
        prog="scripts/benchmark", description="See docs/performance.md."
    )
    parts = parser.add_subparsers(dest="part", required=True)
    peers = parts.add_parser(
        "peers", parents=[corpus], help="beside conda-smithy and rattler-build"
    )
    peers.add_argument(
        "--reference",
        type=Path,
        required=True,
        metavar="SCRIPT",
        help="runs conda-smithy as `python SCRIPT FEEDSTOCK PINNING OUT`",
    )
    peers.add_argument("--command", choices=["render", "solve", "lint"], default="render")
    peers.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep and reuse conda-smithy's costs"
    )
    rerender = parts.add_parser(
        "rerender", parents=[common], help="render --write beside conda-smithy"
    )
    rerender.add_argument("feedstock", type=Path, help="a checkout that needs a rerender")
    rerender.add_argument("--pinning", type=Path, required=True, metavar="DIR")
    rerender.add_argument(
        "--reference", type=Path, required=True, metavar="SCRIPT", help="as for peers"
    )
    fleet = parts.add_parser("fleet", parents=[corpus], help="lint on many feedstocks")
    fleet.add_argument("--size", type=int, default=25_000)
    fleet.add_argument(
        "--beside", type=Path, metavar="OLD_BINARY", help="compare check and impact with it instead"
    )
    fleet.add_argument("--key", default="hdf5", help="the pin that changes; default: hdf5")
    scaling = parts.add_parser("scaling", parents=[common], help="ten times the input")
    scaling.add_argument("--rows", default="*", metavar="GLOB", help="only the rows so named")
    scaling.add_argument("--runs", type=int, default=RUNS, help="pairs of runs for each row")
    hostile = parts.add_parser("hostile", parents=[common], help="how soon bad input is refused")
    hostile.add_argument("--command", choices=["solve", "lint"], default="lint")
    return parser.parse_args()


def chosen_cases(options: argparse.Namespace) -> list[Case]:
    cases = [c for c in read_corpus(options.corpus).values() if fnmatch(c.name, options.cases)]
    if not cases:
        raise ValueError(f"no case is named {options.cases}")
    return cases


def compare_with_peers(options: argparse.Namespace) -> None:
    cases = chosen_cases(options)
    with tempfile.TemporaryDirectory() as scratch:
        smithy = Smithy(options.reference, options.keep or Path(scratch))
        rows = beside_smithy(options.varsolve, options.command, cases, smithy)
        print_comparisons("conda-smithy", rows)
    if options.command == "render" and any(case.recipe_yaml.exists() for case in cases):
        print()
        print_comparisons("rattler-build", beside_rattler(options.varsolve, cases))


def main() -> int:
    options = parse_arguments()
    try:
        if options.part == "peers":
            compare_with_peers(options)
        elif options.part == "rerender":
            inputs = (options.feedstock, options.pinning, options.reference)
            print_comparisons("conda-smithy", [rerender_beside_smithy(options.varsolve, *inputs)])
        elif options.part == "fleet" and options.beside:
            programs = (options.beside, options.varsolve)
            fleet_beside_release(programs, chosen_cases(options), options.size, options.key)
        elif options.part == "fleet":
            lint_fleet(options.varsolve, chosen_cases(options), options.size)
        elif options.part == "hostile":
            print_refusals(options.varsolve, options.command)
        else:
            print_scaling(options.varsolve, options.rows, options.runs)
    except subprocess.CalledProcessError as error:
        print(error, (error.stderr or b"").decode(errors="replace"), sep="\n", file=sys.stderr)
        return 1
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
