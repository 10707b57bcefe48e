"""varsolve prints what each snapshot holds, and each snapshot shows what it is named after."""

import difflib
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tools.snapshots.record import record
from tools.snapshots.snapshot import Snapshot, name_of, snapshot_paths


def check_subject(path, snapshot):
    runs = [section for section in snapshot.sections if section.command]
    assert runs, "it has no command"
    if path.parent.name == "commands":
        return
    if shows := snapshot.setting("shows"):
        assert any(shows in run.body for run in runs), f"no output shows `{shows}`"
        return
    subject = path.name.split(".")[0]
    as_json = "".join(run.body for run in runs if "--format json" in run.command)
    as_text = "".join(run.body for run in runs if "--format" not in run.command)
    assert f'"rule": "{subject}"' in as_json, f"no JSON output shows {subject}"
    assert f"[{subject}]" in as_text, f"no text output shows {subject}"


@pytest.mark.parametrize("path", snapshot_paths(), ids=name_of)
def test_snapshot(path):
    stored = Snapshot.read(path)
    actual = record(stored)
    if actual != stored:
        old, new = (each.text().splitlines(keepends=True) for each in (stored, actual))
        diff = "".join(difflib.unified_diff(old, new, name_of(path), "now"))
        pytest.fail(f"{diff}\nIf this is right, run scripts/refresh-snapshots", pytrace=False)
    check_subject(path, actual)


def test_there_are_snapshots_of_each_kind():
    assert {path.parent.name for path in snapshot_paths()} == {"commands", "explain", "rules"}
