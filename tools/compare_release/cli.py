"""The command line of scripts/compare-release."""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from .cases import CHECKOUT, DEFAULT_GROUPS, GROUPS, Case, read_group
from .compare import COMMANDS, Comparison
from .cpu import print_cpu
from .planted import plant

DESCRIPTION = """Runs two builds of varsolve on the same feedstocks. DIFFERS marks another exit
code, job, finding, place, repair or fixed file, and makes the exit code 1. `wording` marks a
difference in order or in sentences alone. `-` is the old program, and `+` the new."""


def some_of(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        chosen = list(choices) if text == "all" else text.split(",")
        if not set(chosen) <= set(choices):
            raise argparse.ArgumentTypeError(f"choose `all`, or from {','.join(choices)}")
        return chosen

    return names


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/compare-release", description=DESCRIPTION)
    add = parser.add_argument
    add("old", type=absolute, metavar="OLD_BINARY")
    built = CHECKOUT / "build/varsolve"
    add("new", type=absolute, metavar="NEW_BINARY", nargs="?", default=built, help="build/varsolve")

    add = parser.add_argument_group("cases").add_argument
    add(
        "--groups",
        type=some_of(GROUPS),
        metavar="A,B",
        help=f"`all`, or from {', '.join(GROUPS)}; default: the first three,"
        " the corpus with --cpu, and none with --planted",
    )
    add("--planted", type=seed_range, metavar="A-B", help="corpus cases with these seeds' slips")
    add("--keep", type=absolute, metavar="DIR", help="keep the planted feedstocks in DIR/SEED")
    add("--cases", metavar="GLOB", default="", help="only those with this in GROUP/NAME")
    add("--shared", type=absolute, default=CHECKOUT.parent / "shared", metavar="DIR")

    add = parser.add_argument_group("questions").add_argument
    add(
        "--commands",
        type=some_of(COMMANDS),
        default=COMMANDS,
        metavar="A,B",
        help=f"from {', '.join(COMMANDS)}; default: all",
    )
    add("--keys", type=int, default=2, metavar="N", help="`explain --key` calls a case; default: 2")
    add("--values", type=int, default=6, metavar="N", help="--why-not calls a case; default: 6")
    add("--emulate", metavar="VERSION", help="passed to both programs")
    add("--text", action="store_true", help="compare the text format too, as wording")
    add("--cpu", action="store_true", help="compare the CPU time of render and lint instead")
    add("--rounds", type=int, default=5, metavar="N", help="with --cpu; default: 5")

    add = parser.add_argument_group("output").add_argument
    add("--lines", type=int, default=12, metavar="N", help="for each difference; default: 12")
    add("--no-wording", action="store_true", help="only count the differences of wording")
    add("--jobs", "-j", type=int, default=1, metavar="N", help="cases at once; default: 1")
    return parser.parse_args(arguments)


def chosen_cases(options: argparse.Namespace, scratch: Path) -> list[Case]:
    usual = () if options.planted else ("corpus",) if options.cpu else DEFAULT_GROUPS
    groups = options.groups or usual
    cases = [case for group in groups for case in read_group(group, options.shared)]
    if options.planted:
        cases += plant(options.planted, options.shared, options.keep or scratch)
    cases = [case for case in cases if fnmatch(case.name, f"*{options.cases}*")]
    if not cases:
        raise ValueError(f"no case is named {options.cases}")
    return cases


def print_difference(title: str, lines: list[str], limit: int) -> None:
    more = [f"... and {len(lines) - limit} more lines"] if len(lines) > limit > 0 else []
    print(title, *lines[:limit], *more, sep="\n    ", flush=True)


def print_differences(
    comparison: Comparison, cases: list[Case], options: argparse.Namespace
) -> int:
    """Gives the number of calls that differ in substance."""
    count: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for case, verdicts in zip(cases, pool.map(comparison.verdicts, cases), strict=True):
            for verdict in verdicts:
                kind = "DIFFERS" if verdict.substance else "wording" if verdict.wording else "same"
                count[kind] += 1
                if verdict.substance or (verdict.wording and not options.no_wording):
                    lines = verdict.substance or verdict.wording
                    print_difference(f"{kind} {case.name}: {verdict.call}", lines, options.lines)
    print(
        f"{len(cases)} cases, {count.total()} calls: {count['same']} the same,"
        f" {count['DIFFERS']} differ, {count['wording']} only in order or wording"
    )
    return count["DIFFERS"]


def compare(options: argparse.Namespace, cases: list[Case]) -> int:
    flags = ["--emulate", options.emulate] if options.emulate else []
    old, new = options.old, options.new
    if options.cpu:
        for command in ("render", "lint"):
            if command in options.commands:
                print_cpu(old, new, [command, *flags], cases, options.rounds)
        return 0
    comparison = Comparison(
        old, new, options.commands, options.keys, options.values, options.text, flags
    )
    return 1 if print_differences(comparison, cases, options) else 0


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return compare(options, chosen_cases(options, Path(scratch)))
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 2
