"""The GitHub action's scripts, given what a runner gives them, and the example workflows."""

import re
import shutil

import pytest


@pytest.fixture
def action(user, feedstock):
    """Runs the action's main script, and returns its log and the job summary."""

    def run(expect=0, cwd=feedstock.folder, pull_request="", **inputs):
        summary = user.home / "summary.md"
        summary.write_text("")
        inputs.setdefault("pinning", feedstock.pinning)
        done = user.run(
            user.checkout / "packaging/action/run",
            cwd=cwd,
            expect=expect,
            GITHUB_STEP_SUMMARY=summary,
            RUNNER_TEMP=user.home / "temp",
            PULL_REQUEST_BASE=pull_request,
            **{f"INPUT_{name.upper()}": value for name, value in inputs.items()},
        )
        return done.stdout, summary.read_text()

    return run


def test_a_sound_feedstock_passes(action, feedstock):
    log, summary = action(base=feedstock.head(), strict="true")
    assert "::error" not in log
    assert "## What this does to the build matrix" in summary


def test_annotates_a_pull_request_and_shows_its_matrix_diff(user, action, feedstock):
    base = feedstock.head()
    feedstock.break_matrix()
    feedstock.commit()
    # As actions/checkout leaves it: without the base.
    user.run("git", "clone", "--depth=1", f"file://{feedstock.folder}", "work/the feedstock")
    log, summary = action(expect=1, cwd=user.home / "work", feedstock="the feedstock", base=base)
    assert re.search(
        r"^::error .*file=the feedstock/recipe/conda_build_config.yaml,line=\d", log, re.M
    )
    findings, diff = summary.split("## What this does to the build matrix")
    assert "cuda110.yaml" in findings
    assert "removed" in diff.lower()
    assert "10.1" in diff


def switch_off_the_fault(feedstock):
    feedstock.break_matrix()
    names = "{migrator-overrides-config: off, cuda-needs-newer-glibc: off}"
    (feedstock.folder / ".varsolve.yaml").write_text(f"version: 1\nlint: {names}\n")
    feedstock.commit()


def test_a_pull_request_cannot_switch_off_its_check(action, feedstock):
    base = feedstock.head()
    switch_off_the_fault(feedstock)
    action()
    for inputs in ({"base": base}, {"pull_request": base}, {"pull_request": "0" * 40}):
        log, summary = action(expect=1, **inputs)
        assert "title=added-suppression::this change switches off" in log
        assert "added-suppression" in summary
    action(base=feedstock.head())


@pytest.mark.parametrize("pinning", ["", "pins", "pins.tar"])
def test_a_pinning_in_the_repository_is_taken_from_the_base(action, feedstock, pinning):
    def commit_pinning():
        shutil.make_archive(feedstock.folder / "pins", "tar", feedstock.folder / "pins")
        feedstock.commit()

    shutil.copytree(feedstock.pinning, feedstock.folder / "pins")
    (feedstock.folder / ".varsolve.yaml").write_text("version: 1\npinning: pins\n")
    commit_pinning()
    base = feedstock.head()
    feedstock.break_matrix()
    (feedstock.folder / "pins/migrations/cuda110.yaml").unlink()
    commit_pinning()
    action(pinning=pinning)
    log, _ = action(expect=1, pinning=pinning, base=base)
    assert "title=migrator-overrides-config" in log


def test_the_diff_leaves_out_what_the_base_has_gained(user, action, feedstock):
    feedstock.git("branch", "topic")
    (feedstock.folder / ".ci_support/migrations/zlib13.yaml").unlink()
    feedstock.commit()
    base = feedstock.head()
    feedstock.git("switch", "topic")
    (feedstock.folder / "README.md").write_text("No job changes.")
    feedstock.commit()
    user.run("git", "clone", "--depth=1", f"file://{feedstock.folder}", "work")
    _, summary = action(cwd=user.home / "work", feedstock="recipe/meta.yaml", base=base)
    assert "no job changes since the merge base" in summary


def test_its_own_annotations_count_against_the_limit(action, feedstock):
    for number in range(12):
        (feedstock.folder / f".ci_support/migrations/{number}.yml").write_text("migrator_ts: 1\n")
    log, _ = action(base="0" * 40)
    assert len(re.findall("^::warning", log, re.M)) == 10
    assert "\nwarning: varsolve cannot fetch the base" in log


def test_a_bug_in_varsolve_is_told_from_a_fault_in_the_feedstock(user, feedstock):
    program = user.home / "buggy" / "varsolve"
    program.parent.mkdir()
    program.write_text("#!/bin/sh\nexit 4\n")
    program.chmod(0o755)
    done = user.run(
        user.checkout / "packaging/action/run",
        cwd=feedstock.folder,
        expect=4,
        PATH=f"{program.parent}:/usr/bin:/bin",
        GITHUB_STEP_SUMMARY=user.home / "summary.md",
        INPUT_PINNING=feedstock.pinning,
    )
    assert "::warning::varsolve lint was stopped by a bug in varsolve" in done.stdout


def test_a_missing_base_is_a_warning(action):
    log, _ = action(base="0" * 40)
    assert "::warning::varsolve cannot fetch the base" in log


def test_takes_the_pinning_from_an_archive(user, action, feedstock):
    archive = shutil.make_archive(user.home / "pinning", "gztar", feedstock.pinning)
    feedstock.break_matrix()
    log, _ = action(expect=1, pinning=f"file://{archive}")
    assert "cuda110.yaml" in log
    assert not (user.home / ".cache").exists()


def test_check_fails_on_drift(action, feedstock):
    action(check="true")
    (feedstock.folder / ".ci_support/migrations/zlib13.yaml").unlink()
    log, summary = action(expect=1, check="true")
    assert "::error::varsolve check failed" in log
    assert "linux_64_" in summary.replace("\\", "")


def test_a_misspelt_switch_is_refused(action):
    log, _ = action(expect=2, strict="yes")
    assert "'strict' must be true or false" in log


def test_install_names_the_build_and_keeps_a_varsolve_on_path(user):
    outputs = user.home / "outputs"
    for flags in (["--key"], []):
        user.run(user.checkout / "packaging/action/install", *flags, GITHUB_OUTPUT=outputs)
    assert re.fullmatch(r"key=varsolve-linux-\w+-[0-9a-f]{16}\n", outputs.read_text())


def test_actionlint_passes_the_workflows(user, repository_of):
    user.needs("actionlint")
    # As a local action, actionlint checks action.yml and the inputs that a workflow gives it.
    folder = repository_of("action.yml").folder
    workflows = shutil.copytree(user.checkout / "examples/workflows", folder / ".github/workflows")
    local = (workflows / "lint.yml").read_text().replace("OWNER/varsolve@main", "./")
    (workflows / "local.yml").write_text(local)
    user.run("actionlint", cwd=folder)

    (workflows / "local.yml").write_text(local.replace("strict:", "strikt:"))
    assert "strikt" in user.run("actionlint", cwd=folder, expect=1).stdout
