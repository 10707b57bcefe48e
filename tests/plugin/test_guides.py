"""The README and the guides show what the program prints, and the docs' links lead somewhere.

After a change of wording, VARSOLVE_UPDATE_GUIDES=1 makes these tests rewrite the pages.
"""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
GUIDES = [
    CHECKOUT / name for name in ("README.md", "docs/solve.md", "docs/resolve.md", "docs/fleets.md")
]
GUIDES += sorted(CHECKOUT.glob("docs/guide-*.md"))
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]


class Terminal:
    """Types a page's commands, one after the other, in a copy of examples/."""

    def __init__(self, user):
        shutil.copytree(CHECKOUT / "examples", user.home / "examples")
        self.folder = user.home
        self.env = user.env

    def output_of(self, line):
        words = shlex.split(line.replace("scripts/run", "varsolve"))
        if words[0] == "cd":
            self.folder /= words[1]
            return ""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(words, cwd=self.folder, env=self.env, **streams).stdout

    def replay(self, block):
        lines = re.findall(r"^\$ (.*)", block[0], re.M)
        shown = "".join(f"$ {line}\n{self.output_of(line)}" for line in lines)
        return f"```console\n{shown}```"


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_shows_what_is_printed(user, page):
    pattern = re.compile(r"^```console\n.*?^```", re.M | re.S)
    replayed, blocks = pattern.subn(Terminal(user).replay, page.read_text())
    if os.environ.get("VARSOLVE_UPDATE_GUIDES"):
        page.write_text(replayed)
    assert blocks
    assert page.read_text() == replayed, "VARSOLVE_UPDATE_GUIDES=1 scripts/test rewrites the page"


def links_of(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
    return [page.parent / target for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", prose)]


def test_links_lead_to_files():
    assert [(page.name, to) for page in PAGES for to in links_of(page) if not to.exists()] == []
