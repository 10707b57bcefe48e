"""How two outcomes differ: in substance, or only in order and wording."""

import difflib
from collections import Counter
from collections.abc import Iterable, Iterator

from .facts import facts, wording
from .runs import Outcome


def _unmatched(old: Iterable[str], new: Iterable[str]) -> list[str]:
    before, after = Counter(old), Counter(new)
    gone = [("-", item) for item in (before - after).elements()]
    come = [("+", item) for item in (after - before).elements()]
    # Side by side where they are about the same thing, so that a shortened list shows both.
    items = sorted(gone + come, key=lambda each: each[1].split()[:2])
    return [f"{sign} {line}" for sign, item in items for line in item.splitlines()]


def _line_diff(old: str, new: str, context: int = 0) -> list[str]:
    lines = difflib.unified_diff(old.splitlines(), new.splitlines(), n=context, lineterm="")
    return [line for line in list(lines)[2:] if not line.startswith("@@")]


def _file_differences(old: Outcome, new: Outcome) -> Iterator[str]:
    def state(outcome: Outcome, name: str) -> str:
        if name not in outcome.edits:
            return "untouched"
        return "deleted" if outcome.edits[name] is None else "written"

    for name in sorted(old.edits | new.edits):
        before, after = old.edits.get(name), new.edits.get(name)
        if (state(old, name), before) != (state(new, name), after):
            yield f"file {name}: {state(old, name)} -> {state(new, name)}"
            if before and after:
                yield from _line_diff(
                    before.decode(errors="replace"), after.decode(errors="replace")
                )


def in_substance(old: Outcome, new: Outcome) -> list[str]:
    """The exit code, the jobs, the findings and their places, the repairs, and the files."""
    exits = [] if old.exit == new.exit else [f"exit code: {old.exit} -> {new.exit}"]
    lines = _unmatched(facts(old.report), facts(new.report))
    return [*exits, *lines, *_file_differences(old, new)]


def in_wording(old: Outcome, new: Outcome) -> list[str]:
    """What else differs in the JSON."""
    if old.report == new.report:
        return []
    return _unmatched(wording(old.report), wording(new.report)) or [
        "the order, or a field of an item:",
        *_line_diff(old.stdout, new.stdout),
    ]


def in_text(old: Outcome, new: Outcome) -> list[str]:
    return _line_diff(old.stderr + old.stdout, new.stderr + new.stdout, context=1)
