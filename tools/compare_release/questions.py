"""What to ask `explain` about a case: a fixed sample of the keys and values in its files."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from .cases import Case

Pair = tuple[str, str]
NOT_VARIANTS = {"__migrator", "migrator_ts", "zip_keys", "pin_run_as_build"}
KEY = re.compile(r"([A-Za-z_]\w*):(.*)")
ITEM = re.compile(r"\s*(?:- +(?!if:)|then: |else: )(.*)")


def written_pairs(text: str) -> Iterator[Pair]:
    """By lines and not as YAML, since the file may be broken and its selectors must not count."""
    key = None
    for line in text.splitlines():
        if found := KEY.match(line):
            key, value = found.groups()
        elif found := ITEM.match(line):
            value = found[1]
        else:
            continue
        value = re.sub(r"(^|\s)#.*", "", value).strip().strip("'\"")
        if key and key not in NOT_VARIANTS and value and value.isprintable():
            yield key, value


def _pairs_in(files: Iterable[Path]) -> set[Pair]:
    return {pair for file in files for pair in written_pairs(file.read_text(errors="replace"))}


def _sources(case: Case) -> list[set[Pair]]:
    root = case.feedstock
    names = ("conda_build_config.yaml", "variants.yaml")
    configs = [folder / name for folder in (root, root / "recipe") for name in names]
    sources = [filter(Path.is_file, configs), root.glob(".ci_support/migrations/*.yaml")]
    if case.pinning:
        sources += [case.pinning.glob("migrations/*.yaml"), case.pinning.glob(names[0])]
    return [_pairs_in(files) for files in sources]


def sample_pairs(case: Case, jobs: list[dict[str, Any]]) -> list[Pair]:
    """Takes from each kind of file in turn: first values in no job, and of those a used key's."""
    built = {(k, value) for job in jobs for k, values in job["variant"].items() for value in values}
    used = {key for key, _ in built}

    def rank(pair: Pair) -> tuple[bool, bool, int]:
        return pair in built, pair[0] not in used, zlib.crc32(f"{case.name}{pair}".encode())

    turns = zip_longest(*(sorted(pairs, key=rank) for pairs in _sources(case)))
    return list(dict.fromkeys(pair for turn in turns for pair in turn if pair))
