"""The registry, the rules' files, their snapshots and their pages are in step."""

import json
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tools.snapshots.record import PROGRAM

ROOT = Path(__file__).resolve().parents[2]


def rule(*arguments):
    return subprocess.run([PROGRAM, "rule", *arguments], capture_output=True, check=True).stdout


def listed():
    return {each["name"]: each for each in json.loads(rule("--format=json"))["rules"]}


def test_each_rule_has_a_snapshot_and_each_snapshot_a_rule():
    snapshots = {path.name.split(".")[0] for path in (ROOT / "tests/snapshots/rules").iterdir()}
    # No input brings about a bug.
    assert snapshots == listed().keys() - {"internal-error"}


def test_each_file_of_a_rule_is_registered_under_its_own_name():
    files = {path.stem.replace("_", "-") for path in (ROOT / "src/lint/rules").iterdir()}
    assert len(files) > 50
    assert files <= listed().keys()


def test_each_name_that_the_source_reports_is_listed():
    source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.cpp"))
    names = set(re.findall(r'(?:\binvalid\(\s*|\.rule = )"([a-z-]+)"', source))
    assert "invalid-yaml" in names
    assert names <= listed().keys()


def test_each_rule_has_a_summary_and_a_page():
    for name, listing in listed().items():
        (one,) = json.loads(rule(name, "--format=json"))["rules"]
        assert listing["severity"] in ("error", "warning", "note")
        assert listing["summary"].endswith(".")
        assert len(one.pop("page")) > len("See above."), name
        assert one == listing


def test_the_pages_in_docs_are_those_of_the_registry():
    written = (ROOT / "docs/lint-rules.md").read_bytes()
    assert written == rule("--format=markdown"), "run scripts/refresh-snapshots"


def test_the_rule_that_the_architecture_page_shows_is_the_real_one():
    source = (ROOT / "src/lint/rules/ignored_config.cpp").read_text()
    assert source in (ROOT / "docs/architecture.md").read_text()
