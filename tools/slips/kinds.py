"""Each kind rewrites one line of a file, in every way that it can."""

import re
from collections.abc import Callable, Iterator

Rewrite = Callable[[str], Iterator[str]]

CONFIG = r"recipe/(conda_build_config|variants)\.yaml"
MIGRATOR = r"\.ci_support/migrations/.*\.yaml"
RECIPE = r"recipe/(meta|recipe)\.yaml"
FORGE = r"conda-forge\.yml"
SELECTED = r"^(\s*[^\s#][^#]*)#\s*\[([^\[\]]*)\]\s*$"
PLAIN_ITEM = r"^(\s*- +)([\w.]+)(\s*(?:#.*)?)$"


def replacing(*pairs: tuple[str, str]) -> Rewrite:
    def rewrite(line: str) -> Iterator[str]:
        for pattern, slip in pairs:
            if not line.lstrip().startswith("#") and re.search(pattern, line):
                yield re.sub(pattern, slip, line, count=1)

    return rewrite


def mistyping(pattern: str) -> Rewrite:
    """The pattern's group has two letters swapped, one left out, one doubled, or a capital."""

    def rewrite(line: str) -> Iterator[str]:
        found = re.search(pattern, line)
        if not found or line.lstrip().startswith("#"):
            return
        word = found[1]
        middle = len(word) // 2
        head, tail = word[: middle - 1], word[middle + 1 :]
        first, second = word[middle - 1], word[middle]
        for slip in (
            head + second + first + tail,
            head + second + tail,
            word + word[-1],
            word.capitalize(),
        ):
            if slip != word:
                yield line[: found.start(1)] + slip + line[found.end(1) :]

    return rewrite


BRACKETS = replacing(
    (SELECTED, r"\1# \2]"),
    (SELECTED, r"\1# [\2)"),
    (SELECTED, r"\1# [\2] (for now)"),
    (r"(#\s*\[.* in )\(([^()]*)\)", r"\1[\2]"),
)

KINDS: dict[str, tuple[str, Rewrite]] = {
    "config-brackets": (CONFIG, BRACKETS),
    "config-stray-mark": (
        CONFIG,
        replacing(*((PLAIN_ITEM, rf"\1\2{mark}\3") for mark in (",", ";", '"', "]"))),
    ),
    "config-lost-dash": (CONFIG, replacing((PLAIN_ITEM, r"  \2\3"))),
    "config-variable": (CONFIG, mistyping(r'environ\.get\("(\w+)"')),
    "config-zip-member": (CONFIG, mistyping(r"^\s+(?:- )?- (\w+_(?:version|name|image|impl))\b")),
    "migrator-directive": (
        MIGRATOR,
        mistyping(
            r"^\s*(use_local|operation|primary_key|additional_zip_keys|ordering|migrator_ts):"
        ),
    ),
    "migrator-outdent": (
        MIGRATOR,
        replacing((r"^  (use_local|operation|primary_key|migration_number):", r"\1:")),
    ),
    "recipe-brackets": (RECIPE, BRACKETS),
    "recipe-key": (RECIPE, mistyping(r"^\s*(skip|noarch|host|requirements|outputs|build):")),
    "recipe-value": (RECIPE, mistyping(r"""(?:==|!=) *["']([a-z]{4,})""")),
    "recipe-operator": (
        RECIPE,
        replacing(
            (r"(skip:.*) and ", r"\1 AND "),
            (r"(skip:.*) or ", r"\1 | "),
            (r"(skip:.*)>=", r"\1=>"),
            (r"(skip:.*)!=", r"\1<>"),
            (r'(skip:.*)"(\w+)"', "\\1\u201c\\2\u201d"),
        ),
    ),
    "forge-value": (FORGE, mistyping(r"^\s+(?:linux|osx|win)\w*: (\w{5,})")),
}
