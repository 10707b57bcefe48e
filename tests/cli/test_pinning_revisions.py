"""--pinning REPO@REV and REPO@DATE."""

import json

import pytest
from place import PINNING

CONFIG = "repo/recipe/conda_build_config.yaml"


@pytest.fixture
def commits(place):
    ids = []
    for day in (1, 2, 3):
        place.write({CONFIG: PINNING.replace("1.2", f"1.{day}0"), "repo/recipe/migrations/x": ""})
        ids.append(place.commit("repo", date=f"2026-01-0{day}"))
    place.write({CONFIG: PINNING.replace("1.2", "9")})
    place.git(".", "clone", "--bare", "repo", "b@re.git")
    return ids


def zlib_of(place, pinning):
    place.run("render", "feedstock", "--pinning", pinning, "--out", "out")
    return (place / "out/linux_64_.yaml").read_text().split("zlib:\n- ")[1].strip("'\n")


def test_a_revision_or_a_date_names_a_commit(place, commits):
    before = place.files()
    for name, zlib in {
        "repo": "9",
        "repo@HEAD": "1.30",
        f"repo@{commits[0][:9]}": "1.10",
        "repo/recipe@main~1": "1.20",
        f"{CONFIG}@HEAD@{{1}}": "1.20",
        "b@re.git": "1.30",
        "b@re.git@2026-01-02": "1.20",
        "b@re.git@2026-01-02T01:00+02:00": "1.10",
        "b@re.git@2026.01.02.00.00.00": "1.20",
    }.items():
        assert zlib_of(place, name) == zlib, name
    after = place.files()
    del after[place / "out/linux_64_.yaml"]
    assert after == before


def test_the_output_has_the_commits_date(place, commits):
    done = place.run("render", "feedstock", f"--pinning=repo@{commits[1]}", "--format=json")
    assert json.loads(done.stdout)["pinning_date"] == "2026-01-02T00:00:00Z"


@pytest.mark.usefixtures("commits")
def test_what_names_no_commit_is_refused(place):
    place.git(".", "clone", "--depth=1", f"file://{place / 'repo'}", "shallow")
    for name, said in {
        "repo@nothing": "has no revision `nothing`",
        "repo@--output=x": "has no revision",
        "repo@": "names no revision",
        "repo@2025-12-31": "no commit as old as",
        "shallow@2026-01-02": "shallow clone",
        "pinning@HEAD": "no git repository",
        "absent@HEAD": "there is no pinning at",
    }.items():
        assert said in place.run("render", "feedstock", f"--pinning={name}", expect=2).stderr


@pytest.mark.usefixtures("commits")
def test_a_feedstocks_settings_cannot_name_a_repository(place):
    place.write({"feedstock/.varsolve.yaml": "version: 1\npinning: ../b@re.git@HEAD\n"})
    assert "there is no pinning" in place.run("render", "feedstock", expect=2).stderr


@pytest.mark.usefixtures("commits")
def test_no_filter_or_diff_program_of_the_repository_is_run(place):
    place.write({"repo/.git/info/attributes": "* diff=own filter=own\n"})
    for setting in ("diff.own.textconv", "diff.external", "filter.own.smudge", "core.fsmonitor"):
        place.git("repo", "config", setting, f"touch {place / 'ran'}; cat")
    place.run("render", "feedstock", "--write", "--pinning=repo@HEAD~2")
    done = place.run("blame", "feedstock", "--pinning=repo@HEAD")
    assert "zlib: 1.10 -> 1.30" in done.stdout
    assert not (place / "ran").exists()
