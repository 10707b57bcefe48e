"""The shared inputs on which lint missed a fault, raised a false alarm or did harm."""

import json
import shutil
import subprocess

import pytest
from place import CHECKOUT, PROGRAM, shared


def take(place, name):
    for folder in ("feedstock", "pinning"):
        shutil.rmtree(place / folder)
    shutil.copytree(shared("faults") / name, place.root, dirs_exist_ok=True)
    for path in [place.root, *place.root.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


def alarms(place):
    return [each for each in place.findings() if each["severity"] != "note"]


@pytest.mark.parametrize(
    ("name", "rule", "line"),
    [
        ("alarm-config-outranks-migrator-on-purpose", None, None),
        ("alarm-stale-copy-called-edited", None, None),
        ("alarm-use-local-holds-one-platform-on-purpose", None, None),
        ("alarm-no-cuda-jobs-blames-wrong-line", "no-cuda-jobs", 2),
        ("missed-cuda-behind-unset-variable", "no-cuda-jobs", 2),
        ("missed-skip-names-absent-version", "selector-unknown-value", 5),
    ],
)
def test_the_verdict(place, name, rule, line):
    take(place, name)
    found = alarms(place)
    assert [(each["rule"], each["line"]) for each in found] == ([(rule, line)] if rule else [])
    assert not any(each["fix"] for each in place.findings())
    for word in json.loads((place / "case.json").read_text())["must_mention"]:
        assert word in found[0]["message"]


@pytest.mark.parametrize(
    ("name", "edit", "jobs"),
    [
        ("fix-ignores-selector-typo", "write `(not linux) or", 4),
        ("fix-shifts-zip-rows", "add 10.0 to cuda_compiler_version", 42),
        ("safe-fix-loses-jobs", "delete the repeated cdt_name", 42),
    ],
)
def test_the_one_repair_undoes_the_slip(place, name, edit, jobs):
    take(place, name)
    (fixed,) = json.loads(place.call("lint", "--fix", "--format=json").stdout)["fixed"]
    assert fixed["fix"]["description"].startswith(edit)
    assert ", and " not in fixed["fix"]["description"]
    assert len(json.loads(place.call("render", "--format=json").stdout)["jobs"]) == jobs


def test_a_repair_that_drops_a_migrated_pin_is_unsafe_and_says_so(place):
    take(place, "repair-called-safe-drops-migrated-pin")
    (found,) = alarms(place)
    assert found["fix"]["safety"] == "unsafe"
    assert "gives up libgpu 3.5" in found["fix"]["proof"]


def test_no_repair_brings_a_new_finding(place):
    take(place, "verified-fix-adds-a-finding")
    done = place.run("lint", "recipe", "--pinning=none", "--platform=linux-64", "--format=json")
    found = json.loads(done.stdout)["findings"]
    assert {each["rule"] for each in found} == {"nccl-past-last-supported"}
    assert not any(each["fix"] for each in found)


def test_impact_does_not_blame_a_migrator_for_an_old_fault(place):
    take(place, "impact-blames-an-old-fault")
    done = place.run(
        "impact", "pinning/migrations/gcc13.yaml", "feedstock", "--pinning=pinning", "--format=json"
    )
    assert '"changed"' in done.stdout
    assert '"broken"' not in done.stdout.replace('"broken": 0', "")


@pytest.mark.parametrize("planter", ["../shared/tools/plant-mistakes", "scripts/plant-slips"])
def test_planted_slips_are_reported_and_no_repair_does_harm(planter, tmp_path):
    out = tmp_path / "results.jsonl"
    corpus = shared("corpus")
    arguments = [f"--varsolve={PROGRAM}", f"--corpus={corpus}", "--seeds=1-48", f"--out={out}"]
    subprocess.run([CHECKOUT / planter, *arguments], check=True, capture_output=True)
    results = [json.loads(line) for line in out.read_text().splitlines()]
    may_be_meant = ("config-add-zip-line", "config-drop-zip-line", "migrator-value")
    changed = [each for each in results if each["matrix"] == "changed"]
    assert changed
    assert [
        each for each in changed if not each["rules"] and each["kind"] not in may_be_meant
    ] == []
    wrong_before = ("cupy-pr102-broken", "cupy-pr102-second-try")
    fixed = [each for each in results if each["fixes"] and each["case"] not in wrong_before]
    assert fixed
    assert [each for each in fixed if not each["matrix_restored"]] == []
