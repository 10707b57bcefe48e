"""`render --write` updates the job lists, and `check` compares them."""

import json
import shutil

import pytest
from listed_feedstock import (
    AZURE,
    FORGE,
    GITHUB,
    PINNING,
    PIXI,
    README,
    azure,
    azure_entry,
    github,
    github_entry,
    lists_for,
    readme,
    set_up,
    texts,
)
from place import CONFIG, shared

SCRIPT = "feedstock/.scripts/build_steps.sh"
TWO = "zlib:\n  - 1.1\n  - 1.10\n"


def lists_of(place, expect):
    return json.loads(place.call("check", "--format=json", expect=expect).stdout)["job_lists"]


def rerender(place):
    done = place.call("render", "--write")
    place.call("check")
    before = place.files()
    assert "up to date" in place.call("render", "--write").stdout
    assert place.files() == before
    return done


def test_jobs_come_and_go_in_every_list(place):
    set_up(place)
    before = place.files()
    place.write({CONFIG: TWO})
    done = rerender(place)
    wanted = lists_for(["zlib1.1", "zlib1.10"])
    assert texts(place, wanted) == wanted
    assert "add -f" in done.stdout
    assert "    .ci_support/osx_64_zlib1.10.yaml" in done.stdout
    (place / CONFIG).unlink()
    rerender(place)
    assert place.files() == before


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip("\n"),
    ],
    ids=["crlf", "bom", "no-last-newline"],
)
def test_a_list_stays_as_it_was_saved(place, saved):
    set_up(place)
    place.write({path: saved(text) for path, text in lists_for([""]).items()})
    place.call("check")
    place.write({CONFIG: TWO})
    rerender(place)
    wanted = {path: saved(text) for path, text in lists_for(["zlib1.1", "zlib1.10"]).items()}
    assert texts(place, wanted) == wanted


def test_a_dry_run_prints_the_patch_and_changes_nothing(place):
    set_up(place)
    place.write({CONFIG: TWO})
    before = place.files()
    patch = place.call("render", "--write", "--dry-run").stdout
    assert place.files() == before
    place.start(["git", "apply"], "feedstock", stdin=patch)
    place.call("check")


@pytest.mark.parametrize(
    ("config", "entry"),
    [
        ("docker_image:\n  - new\n", {"image": "new"}),
        (
            "github_actions_labels:\n  - big-gpu\n",
            {"runner": "big-gpu", "arguments": " --gpus all"},
        ),
        (
            "github_actions_labels:\n  - cirun-x\n",
            {"runner": "cirun-x--${{ github.run_id }}-linux_64_"},
        ),
        (
            "github_actions_labels:\n  - self-hosted@x\n",
            {"runner": "x', 'linux', 'x64', 'self-hosted"},
        ),
        ("github_actions_labels:\n  - default\n", {}),
    ],
)
def test_the_image_and_the_runner_follow_the_job(place, config, entry):
    set_up(place)
    place.write({CONFIG: config})
    rerender(place)
    assert (place / GITHUB).read_text() == github([github_entry("linux_64_", **entry)])


def test_a_new_platform_gets_its_own_machine_and_badge(place):
    set_up(place)
    place.write({FORGE: "provider: {win_64: null, linux_aarch64: default, osx_arm64: default}\n"})
    rerender(place)
    linux = [github_entry("linux_64_"), github_entry("linux_aarch64_", runner="ubuntu-24.04-arm")]
    osx = [azure_entry("osx_64_"), azure_entry("osx_arm64_", "macOS-15-arm64")]
    assert texts(place, [GITHUB, AZURE, README]) == {
        GITHUB: github(linux),
        AZURE: azure(osx),
        README: readme(["osx_64_", "osx_arm64_"]),
    }


def test_a_readme_with_no_row_gets_one_from_its_heading(place):
    set_up(place)
    place.write({README: readme([])})
    rerender(place)
    assert (place / README).read_text() == readme(["osx_64_"])


def test_windows_stays_on_azure(place):
    set_up(place)
    path = AZURE.replace("osx", "win")
    entry = "      {0}:\n        CONFIG: {0}\n".format
    place.write({FORGE: "{}\n", path: azure([entry("win_64_")]), CONFIG: TWO})
    rerender(place)
    assert (place / path).read_text() == azure([entry("win_64_zlib1.1"), entry("win_64_zlib1.10")])
    assert "win" not in (place / GITHUB).read_text()


def test_windows_leaves_github_when_the_line_that_put_it_there_goes(place):
    set_up(place)
    windows = github_entry("win_64_").replace("os: ubuntu", "os: windows")
    place.write({FORGE: "{}\n", GITHUB: github([github_entry("linux_64_"), windows])})
    assert "Azure would start to build on win" in place.call("render", "--write", expect=1).stderr


def test_an_unread_workflow_leaves_the_readme_as_it_is(place):
    set_up(place)
    place.write({GITHUB: (place / GITHUB).read_text().replace("    steps:", "<<<<<<< ours")})
    assert lists_of(place, 0)["changes"] == []


def test_the_platforms_of_pixi_follow_the_providers(place):
    set_up(place)
    head = (
        '# generated automatically from conda-smithy\nplatforms = ["linux-64", "osx-64"{}]\n'.format
    )
    place.write({PIXI: head("") + (place / PIXI).read_text()})
    place.call("check")
    place.write({FORGE: "provider: {win_64: null, osx_arm64: default}\n"})
    rerender(place)
    assert (place / PIXI).read_text().startswith(head(', "osx-arm64"'))
    assert "build-osx_arm64_" in (place / PIXI).read_text()


def test_long_names_and_many_jobs_on_azure(place):
    set_up(place)
    values = ["1." + "0" * 120, "2", "3"]
    forge = "provider: {win_64: null}\nazure:\n  max_parallel: 2\n"
    place.write({FORGE: forge, CONFIG: "zlib:\n" + "".join(f"  - '{value}'\n" for value in values)})
    rerender(place)
    entries = [azure_entry(f"osx_64_zlib{value}") for value in values]
    assert (place / AZURE).read_text() == azure(entries, "    maxParallel: 2\n")
    (place / CONFIG).unlink()
    rerender(place)
    assert (place / AZURE).read_text() == azure([azure_entry("osx_64_")])


def test_with_a_platform_the_other_entries_stay(place):
    set_up(place)
    place.write({CONFIG: TWO})
    place.call("render", "--write", "--platform=linux-64")
    place.call("check", "--platform=linux-64")
    assert (place / GITHUB).read_text() == lists_for(["zlib1.1", "zlib1.10"])[GITHUB]
    assert (place / AZURE).read_text() == lists_for([""])[AZURE]
    assert "build-osx_64_" in (place / PIXI).read_text()


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({FORGE: "{}\n"}, "GitHub Actions would start to build on win"),
        ({FORGE: "provider: {win_64: null, osx_64: null}\n"}, "Azure would no longer build on osx"),
        ({FORGE: "provider: {win_64: null, linux_64: azure}\n"}, "no longer build on linux"),
        ({FORGE: "provider: {win_64: null, linux_ppc64le: travis}\n"}, "runs on travis"),
        (
            {FORGE: "provider: {win_64: null}\nworkflow_settings: {free_disk_space: max}\n"},
            "switches free_disk_space",
        ),
        ({SCRIPT: "# conda-smithy\nrattler-build build\n"}, "written with conda_build_tool"),
        (
            {SCRIPT: "# conda-smithy\n", "feedstock/recipe/yum_requirements.txt": "mesa\n"},
            "yum_requirements.txt",
        ),
        (
            {
                AZURE: azure([azure_entry("osx_64_")]) + "  steps: [.scripts/run]\n",
                FORGE: "provider: {win_64: null}\nazure: {store_build_artifacts: true}\n",
            },
            "without the present store_build_artifacts",
        ),
        ({CONFIG: TWO, "feedstock/templates/README.md.tmpl": "ours"}, "its own templates"),
        ({CONFIG: TWO, GITHUB: "matrix: {CONFIG: [linux_64_]}\n"}, "conda-build.yml has no list"),
        ({CONFIG: TWO, README: "<img src='configuration=osx%20osx_64_'>"}, "README.md has no list"),
        ({CONFIG: "zlib:\n  - 1\n  - 2;id\n"}, "would take for code"),
        ({CONFIG: "docker_image:\n  - ${{ secrets.TOKEN }}\n"}, "would take for code"),
    ],
)
def test_where_editing_is_not_enough_nothing_changes(place, files, reason):
    set_up(place)
    place.write(files)
    before = place.files()
    assert reason in place.call("render", "--write", expect=1).stderr
    assert place.files() == before
    assert reason in "".join(lists_of(place, 1)["obstacles"])
    lists = texts(place, [GITHUB, AZURE, README, PIXI])
    assert reason in place.call("render", "--write", "--force").stderr
    assert texts(place, lists) == lists
    changes = json.loads(place.call("check", "--format=json", expect=None).stdout)["changes"]
    assert changes == []


def test_a_read_only_list_keeps_the_job_files_from_changing(place):
    set_up(place)
    place.write({CONFIG: TWO})
    (place / PIXI).chmod(0o444)
    before = place.files()
    place.call("render", "--write", expect=2)
    assert place.files() == before


@pytest.mark.parametrize("path", [GITHUB, AZURE, README, PIXI])
def test_check_compares_each_list_by_whole_names(place, path):
    set_up(place)
    place.write({CONFIG: TWO})
    rerender(place)
    place.write({path: lists_for(["zlib1.10"])[path]})
    changes = lists_of(place, 1)["changes"]
    assert {(each["file"], each["kind"], each["job"][-7:]) for each in changes} == {
        (path.removeprefix("feedstock/"), "added", "zlib1.1")
    }
    assert "zlib1.1 is missing" in place.call("check", expect=1).stdout
    assert "::error file=" in place.call("check", "--format=github", expect=1).stdout


@pytest.mark.parametrize("text", [None, "jobs: {CONFIG: osx_64_}\n"], ids=["absent", "unknown"])
def test_check_says_what_it_did_not_compare(place, text):
    set_up(place)
    place.write({AZURE: text}) if text else (place / AZURE).unlink()
    assert [each["file"] for each in lists_of(place, 0)["not_compared"]] == [
        AZURE.removeprefix("feedstock/")
    ]
    assert "not compared: .azure-pipelines" in place.call("check").stdout
    place.write({PINNING: (place / PINNING).read_text().replace("1.12", "1.13")})
    assert "not compared" in place.call("render", "--write").stdout


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("write-leaves-old-image", "DOCKER_IMAGE: new-image\n"),
        ("write-name-substring", "CONFIG: linux_64_liba1.1\n"),
    ],
)
def test_the_shared_faults(place, name, line):
    for folder in ("feedstock", "pinning"):
        shutil.rmtree(place / folder)
        shutil.copytree(shared("faults") / name / folder, place / folder)
    for path in place.root.rglob("*"):
        path.chmod(0o755)
    place.call("render", "--out=feedstock/.ci_support")
    assert lists_of(place, 1)["changes"]
    rerender(place)
    assert line in (place / GITHUB).read_text()
