"""Paths, platforms and dates as people type them."""

import json
import shutil

import pytest
from place import CONFIG, RECIPE

INSIDE = [
    ("feedstock/recipe", "."),
    ("feedstock/recipe", "meta.yaml"),
    ("feedstock/.ci_support", "."),
    ("feedstock/recipe/patches", "."),
    ("feedstock", "recipe/"),
    ("feedstock", "conda-forge.yml"),
    (".", "feedstock/recipe/meta.yaml"),
    (".", "feedstock/recipe/patches/a.patch"),
    (".", "link"),
]


@pytest.mark.parametrize(("cwd", "path"), INSIDE)
def test_a_path_inside_a_feedstock_stands_for_the_feedstock(place, cwd, path):
    place.write({"feedstock/recipe/patches/a.patch": ""})
    (place / "link").symlink_to("feedstock/recipe")
    place.call("render", "--write")
    shutil.copytree(place / "feedstock", place / "old")

    def run(*words):
        return place.run(*words, path, "--pinning", place / "pinning", cwd=cwd).stdout

    assert run("check").endswith("\nup to date: 1 job file\n")
    assert run("lint") == "no findings\n"
    assert "up to date" in run("render", "--write")
    assert run("diff", "--base", place / "old/recipe").startswith("no job changes")
    assert "1 job changed" in run("impact", "open")
    for command in ("render", "solve", "explain"):
        assert run(command) == place.call(command).stdout


def test_findings_are_placed_from_where_one_stands(place):
    place.write({CONFIG: "zlib:\n  - 1.2\nzlib:\n  - 1.4\n"})
    done = place.run("lint", "--pinning=../../pinning", cwd="feedstock/recipe", expect=None)
    assert "--> ../recipe/conda_build_config.yaml:" in done.stdout


def test_the_recipe_folder_may_have_another_name(place):
    (place / "feedstock/conda").mkdir()
    (place / "feedstock/recipe").rename(place / "feedstock/conda/recipe")
    place.write({"feedstock/conda-forge.yml": "recipe_dir: conda/recipe\n"})
    place.call("render", "--write")
    for path in ("feedstock/conda", "feedstock/conda/recipe"):
        assert "up to date" in place.run("check", path, "--pinning=pinning").stdout


@pytest.mark.parametrize("flags", [["--pinning=none"], ["--bare", "--pinning=pinning"]])
@pytest.mark.parametrize("path", ["feedstock/recipe", "feedstock/recipe/meta.yaml"])
def test_a_recipe_can_be_kept_bare(place, path, flags):
    said = place.run("render", path, "--platform=osx-64", *flags)
    assert said.stdout.startswith("osx-64: 1 job")
    assert "recipe-without-feedstock" in said.stderr


def test_another_recipe_or_checkout_inside_a_feedstock_is_its_own(place):
    place.write({"feedstock/recipes/a/meta.yaml": RECIPE, "feedstock/clone/.git/HEAD": ""})
    for path in ("feedstock/recipes/a", "feedstock/recipes"):
        done = place.run("lint", path, "--format=jsonl")
        assert json.loads(done.stdout)["feedstock"] == "feedstock/recipes/a"
    assert "holds no" in place.run("lint", "feedstock/clone", expect=2).stderr


def test_the_recipe_that_is_named_is_the_one_that_is_read(place):
    skipped = 'package: {name: p, version: "1"}\nbuild:\n  skip: linux\n'
    place.write({"both/meta.yaml": RECIPE, "both/recipe.yaml": skipped, "both/other.yaml": RECIPE})
    assert "1 job" in place.run("render", "both/meta.yaml", "--platform=linux-64").stdout
    assert "no jobs" in place.run("render", "both/recipe.yaml", "--platform=linux-64").stdout
    place.run("render", "both/other.yaml", expect=2)
    place.write({"feedstock/recipe/recipe.yaml": skipped})
    refused = place.run("lint", "feedstock/recipe/recipe.yaml", "--pinning=pinning", expect=2)
    assert "is recipe/meta.yaml" in refused.stderr


def test_paths_in_one_feedstock_count_once(place):
    paths = ["feedstock/recipe/meta.yaml", "feedstock/conda-forge.yml", place / "feedstock"]
    assert place.run("lint", *paths, "--pinning=pinning").stdout == "1 feedstock: 1 fine\n"


@pytest.mark.parametrize("command", [["lint"], ["check"], ["impact", "open"]])
@pytest.mark.parametrize("listed", ["", "\r\n \n"])
def test_an_empty_list_of_feedstocks_is_an_error(place, command, listed):
    done = place.run(*command, "-", "--pinning=pinning", stdin=listed, expect=2)
    assert "list of feedstocks on stdin is empty" in done.stderr


@pytest.mark.parametrize("path", ["", "empty"])
def test_a_path_with_no_feedstock_is_an_error(place, path):
    (place / "empty").mkdir()
    assert "error" in place.run("lint", path, "--pinning=pinning", expect=2).stderr


@pytest.mark.parametrize("name", ["Linux-64", "LINUX_64", " linux-64"])
def test_a_platform_in_any_case(place, name):
    assert place.call("render", "--platform", name).stdout == "linux-64: 1 job\n"
    assert place.run("stack", "--platform", name).stdout == place.run("stack").stdout


def last_nccl(place, date, expect=0):
    # 1 is of 17:00:50 on 26 February 2021, 2 of two seconds later, and 3 of the next noon.
    builds = {1: 1614358850000, 2: 1614358852000, 3: 1614427200000}
    record = {"name": "nccl", "build": "0", "depends": ["cudatoolkit 11.0.*"]}
    packages = {
        f"nccl-2.{n}-0.tar.bz2": record | {"version": f"2.{n}", "timestamp": time}
        for n, time in builds.items()
    }
    place.write({"channel/linux-64/repodata.json": json.dumps({"packages": packages})})
    flags = ["--cuda=11.0", "--channel=channel", "--as-of", date, "--format=json"]
    return json.loads(place.run("pins", "nccl", *flags, expect=expect).stdout).get("pins")


@pytest.mark.parametrize("date", ["20210227", "2021/02/27", "2021.02.27", "2021-2-27"])
def test_a_day_in_any_form(place, date):
    assert last_nccl(place, date) == last_nccl(place, "2021-02-27") != last_nccl(place, "20210228")


TIMES = [
    "20210226T170051",
    "20210226t170051z",
    "20210226170051",
    "20210226T180051+0100",
    "2021.02.26.17.00.51",
    "2021-02-26 18:00:51 +0100",
    "2021-02-26 17:00:51 UTC",
    "2021-02-26T17:00:51.123456+00:00",
]


@pytest.mark.parametrize("time", TIMES)
def test_a_time_in_any_form(place, time):
    wanted = last_nccl(place, "2021-02-26T17:00:51")
    assert last_nccl(place, time) == wanted
    assert wanted not in (last_nccl(place, "20210226T1700"), last_nccl(place, "20210226T1701"))


@pytest.mark.parametrize(
    "date", ["20210230", "27022021", "02/03/2021", "210227", "1614358851", "2021.02.30.01", "T"]
)
def test_what_is_no_date_is_refused(place, date):
    assert last_nccl(place, date, expect=2) is None
