"""The feedstocks to run on, by group."""

from dataclasses import dataclass
from pathlib import Path

from tools.bench.corpus import read_corpus

CHECKOUT = Path(__file__).resolve().parents[2]
DEFAULT_GROUPS = ("corpus", "incidents", "examples")
GROUPS = (*DEFAULT_GROUPS, "reports", "faults", "fixtures")


@dataclass(frozen=True)
class Case:
    name: str
    feedstock: Path
    """A feedstock or a bare recipe."""
    pinning: Path | None
    channel: Path | None = None

    @property
    def flags(self) -> list[str]:
        channel = ["--channel", str(self.channel)] if self.channel else []
        return ["--pinning", str(self.pinning or "none"), *channel]


def _if_present(folder: Path) -> Path | None:
    return folder if folder.is_dir() else None


def _cases_in(parent: Path) -> list[Case]:
    """Each folder with feedstock/, recipe/ or a recipe, and beside it pinning/ and channel/."""
    cases = []
    for folder in sorted(parent.iterdir()):
        bare = folder if (folder / "meta.yaml").exists() else None
        if feedstock := _if_present(folder / "feedstock") or _if_present(folder / "recipe") or bare:
            pinning, channel = _if_present(folder / "pinning"), _if_present(folder / "channel")
            cases.append(Case(f"{parent.name}/{folder.name}", feedstock, pinning, channel))
    return cases


def read_group(group: str, shared: Path) -> list[Case]:
    if group == "corpus":
        corpus = read_corpus(shared / "corpus").values()
        return [Case(f"corpus/{case.name}", case.feedstock, case.pinning) for case in corpus]
    if group == "fixtures":
        parents = sorted(CHECKOUT.glob("fixtures/render*"))
        return [case for parent in parents for case in _cases_in(parent)]
    return _cases_in((CHECKOUT if group == "examples" else shared) / group)
