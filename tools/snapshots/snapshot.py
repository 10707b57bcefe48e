"""A snapshot's file: a preamble, then sections that each start with a line `-- TITLE --`."""

import re
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SNAPSHOTS = CHECKOUT / "tests/snapshots"
TITLE = re.compile(r"^-- (.+) --$\n?", re.MULTILINE)
PROMPT = "$ "


@dataclass(frozen=True)
class Section:
    title: str
    body: str

    @property
    def command(self) -> str | None:
        """None for an input file."""
        return self.title.removeprefix(PROMPT) if self.title.startswith(PROMPT) else None


@dataclass(frozen=True)
class Snapshot:
    preamble: str
    sections: list[Section]

    @staticmethod
    def read(path: Path) -> "Snapshot":
        preamble, *parts = TITLE.split(path.read_bytes().decode())
        pairs = zip(parts[::2], parts[1::2], strict=True)
        return Snapshot(preamble, [Section(title, body) for title, body in pairs])

    def setting(self, name: str) -> str | None:
        found = re.search(rf"^{name}: (.+)$", self.preamble, re.MULTILINE)
        return found[1] if found else None

    def text(self) -> str:
        return self.preamble + "".join(f"-- {s.title} --\n{s.body}" for s in self.sections)


def snapshot_paths() -> list[Path]:
    return sorted(path for path in SNAPSHOTS.glob("*/*.txt") if path.parent.name != "bases")


def name_of(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"
