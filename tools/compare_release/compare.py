"""Puts the same questions about one case to both programs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .cases import Case
from .differences import in_substance, in_text, in_wording
from .questions import sample_pairs
from .runs import run

COMMANDS = ("render", "solve", "check", "lint", "fix", "explain", "key", "why-not")


@dataclass(frozen=True)
class Verdict:
    call: str
    substance: list[str]
    wording: list[str]


@dataclass(frozen=True)
class Comparison:
    old: Path
    new: Path
    commands: Sequence[str]
    keys: int
    values: int
    text: bool
    flags: Sequence[str]

    def calls(self, case: Case) -> Iterator[list[str]]:
        pairs = []
        if {"key", "why-not"} & set(self.commands):
            report = run(self.old, case, ["render", *self.flags, "--format", "json"]).report
            pairs = sample_pairs(case, report.get("jobs", []))
        for command in self.commands:
            if command == "key":
                keys = list(dict.fromkeys(key for key, _ in pairs))
                yield from (["explain", "--key", key] for key in keys[: self.keys])
            elif command == "why-not":
                yield from (["explain", "--why-not", f"{k}={v}"] for k, v in pairs[: self.values])
            else:
                yield ["lint", "--fix"] if command == "fix" else [command]

    def judge(self, case: Case, call: list[str]) -> Verdict:
        programs, arguments = (self.old, self.new), [*call, *self.flags]
        old, new = (run(program, case, [*arguments, "--format", "json"]) for program in programs)
        substance, wording = in_substance(old, new), in_wording(old, new)
        if self.text and not substance:
            wording = in_text(*(run(program, case, arguments) for program in programs)) or wording
        return Verdict(" ".join(call), substance, wording)

    def verdicts(self, case: Case) -> list[Verdict]:
        return [self.judge(case, call) for call in self.calls(case)]
