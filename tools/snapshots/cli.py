"""The command line of scripts/refresh-snapshots."""

import argparse
import sys
from fnmatch import fnmatch

from .record import PROGRAM, record
from .snapshot import Snapshot, name_of, snapshot_paths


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


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/refresh-snapshots",
        description="Rewrites the outputs in tests/snapshots from build/varsolve, or from"
        " $VARSOLVE_PROGRAM. It does not build. Read the result with `git diff`.",
    )
    parser.add_argument("glob", nargs="?", default="", help="only those with this in FOLDER/NAME")
    options = parser.parse_args()
    if not PROGRAM.is_file():
        print(f"{PROGRAM} is missing: build it with `scripts/run --version`", file=sys.stderr)
        return 2
    refresh_snapshots(options.glob)
    return 0
