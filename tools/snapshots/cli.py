"""The command line of scripts/refresh-snapshots."""

import argparse
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from .record import PROGRAM, record
from .snapshot import Snapshot, name_of, snapshot_paths

RULE_PAGES = Path(__file__).resolve().parents[2] / "docs/lint-rules.md"


def refresh_snapshots(pattern: str) -> None:
    paths = [path for path in snapshot_paths() if fnmatch(name_of(path), f"*{pattern}*")]
    changed = 0
    for path in paths:
        old = Snapshot.read(path)
        if (new := record(old)) != old:
            path.write_bytes(new.text().encode())
            print("rewrote", name_of(path))
            changed += 1
    print(f"{changed} of {len(paths)} snapshots changed")


def refresh_rule_pages() -> None:
    pages = subprocess.run([PROGRAM, "rule", "--format=markdown"], capture_output=True, check=True)
    if RULE_PAGES.read_bytes() != pages.stdout:
        RULE_PAGES.write_bytes(pages.stdout)
        print("rewrote docs/lint-rules.md")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/refresh-snapshots",
        description="Rewrites the outputs in tests/snapshots, and docs/lint-rules.md, from"
        " build/varsolve or $VARSOLVE_PROGRAM. It does not build. Read the result with `git diff`.",
    )
    parser.add_argument("glob", nargs="?", default="", help="only those with this in FOLDER/NAME")
    options = parser.parse_args()
    if not PROGRAM.is_file():
        print(f"{PROGRAM} is missing: build it with `scripts/run --version`", file=sys.stderr)
        return 2
    refresh_snapshots(options.glob)
    refresh_rule_pages()
    return 0
