"""Runs ../shared/tools/plant-mistakes with the kinds of slip in kinds.py in place of its own.

It takes the same arguments, and judges in the same way.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from tools.slips.kinds import KINDS, Rewrite

PLANTER = Path(__file__).resolve().parents[3] / "shared/tools/plant-mistakes"


def as_edits(planter: ModuleType, rewrite: Rewrite) -> Callable[[list[str]], Iterator[object]]:
    def edits(lines: list[str]) -> Iterator[object]:
        for index, line in enumerate(lines):
            for slipped in rewrite(line):
                yield planter.rewrite(index, slipped)

    return edits


def main() -> int:
    if not PLANTER.is_file():
        print(f"{PLANTER} is missing", file=sys.stderr)
        return 2
    planter = sys.modules["planter"] = ModuleType("planter")
    SourceFileLoader("planter", str(PLANTER)).exec_module(planter)
    comments = planter.comments

    def remarks(*arguments: object) -> Counter[str]:
        """A selector that lacks its `[` is no comment that a repair must keep."""
        return Counter({text: n for text, n in comments(*arguments).items() if text[-1:] != "]"})

    vars(planter)["comments"] = remarks
    planter.KINDS.clear()
    for name, (files, rewrite) in KINDS.items():
        planter.KINDS[name] = (files, as_edits(planter, rewrite))
    return int(planter.main())
