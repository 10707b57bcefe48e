"""Checks `render --packages`. It prints each difference, then the counts."""

import argparse
from pathlib import Path

from tools.package_check.corpus import check_corpus
from tools.package_check.published import check_published

CHECKOUT = Path(__file__).resolve().parents[2]


def main() -> int:
    parser = argparse.ArgumentParser(prog="compare-packages", description=__doc__)
    parser.add_argument("--program", default=str(CHECKOUT / "build/varsolve"))
    modes = parser.add_subparsers(dest="mode", required=True)
    published = modes.add_parser("published", help="against the packages of a package cache")
    published.add_argument("cache", type=Path)
    corpus = modes.add_parser("corpus", help="against conda-build and rattler-build")
    corpus.add_argument("cases", nargs="*", help="parts of the names of the cases to run")
    corpus.add_argument("--corpus", type=Path, default=CHECKOUT.parent / "shared/corpus")
    corpus.add_argument("--jobs", type=int, help="render only this many jobs of each meta.yaml")
    corpus.add_argument("--saved", type=Path, help="keep the tools' answers in this folder")
    given = parser.parse_args()

    if given.mode == "published":
        counts = check_published(given.program, given.cache)
    else:
        counts = check_corpus(given.program, given.corpus, given.cases, given.jobs, given.saved)
    for name, count in sorted(counts.items()):
        print(f"{count:6} {name}")
    return 1 if any(name.endswith("wrong") for name in counts) else 0
