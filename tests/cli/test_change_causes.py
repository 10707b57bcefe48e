"""`check`, `diff` and `impact` pair the jobs, and name the line behind each change."""

import json
import shutil

import pytest
from place import CONFIG, shared

PINS = "pinning/conda_build_config.yaml"
META = "feedstock/recipe/meta.yaml"
FORGE = "feedstock/conda-forge.yml"
PINNING = """\
python:
  - 3.10.* *_cpython
  - 3.11.* *_cpython
numpy:
  - 1.22
  - 1.23
zip_keys:
  - - python
    - numpy
zlib:
  - 1.2
hdf5:
  - 1.12
mpi:
  - mpich
  - openmpi
docker_image:
  - example/image:new  # [os.environ.get("DEFAULT_LINUX_VERSION", "new") == "new"]
  - example/image:old  # [os.environ.get("DEFAULT_LINUX_VERSION", "new") == "old"]
"""
RECIPE = """\
package:
  name: p
  version: 1
build:
  number: 0
requirements:
  host:
    - python
    - numpy
    - zlib
    - hdf5
"""
OLDER = "linux_64_numpy1.22python3.10.____cpython"
NEWER = "linux_64_numpy1.23python3.11.____cpython"


@pytest.fixture
def rendered(place):
    """A feedstock that is up to date, with a copy of it in `base`."""
    place.write({PINS: PINNING, META: RECIPE})
    settle(place)
    return place


def settle(place):
    place.call("render", "--write", "--force")
    shutil.rmtree(place / "base", ignore_errors=True)
    shutil.copytree(place / "feedstock", place / "base")


def edit(place, name, old, new):
    text = (place / name).read_text()
    assert old in text
    place.write({name: text.replace(old, new)})


def changes(place, command):
    base = ["--base=base"] if command == "diff" else []
    return json.loads(place.call(command, *base, "--format=json", expect=None).stdout)["changes"]


def causes(place, command):
    """Each change's kind, with the key of each cause and what its line says."""
    found = []
    for change in changes(place, command):
        lines = []
        for cause in change["causes"]:
            text = cause["file"]
            if cause["line"]:
                root = "base" if cause.get("old") else "feedstock"
                path = place / ("" if text.startswith("pinning") else root) / text
                text = path.read_text().splitlines()[cause["line"] - 1].strip()
            lines.append((cause["key"], text))
        found.append(("renamed" if "renamed_from" in change else change["kind"], *lines))
    return found


both = pytest.mark.parametrize("command", ["check", "diff"])


def test_one_python_that_goes_and_another_that_comes_are_two_jobs(rendered):
    edit(rendered, PINS, "3.10.* *_cpython", "3.14.* *_cp314")
    assert rendered.call("check", expect=1).stdout == (
        "- python 3.10 dropped by the pinning, line 1: 1 job goes\n"
        "+ python 3.14 from the pinning, line 2: 1 job comes\n"
        "not compared: the job lists, since the feedstock has no CI workflow that lists jobs\n"
        "a rerender is needed: 1 job added and 1 removed\n"
    )
    assert f"\n- {OLDER}\n" in rendered.call("check", "--verbose", expect=1).stdout


def test_a_pin_that_follows_python_renames_its_job(rendered):
    edit(rendered, PINS, "1.22", "1.21")
    (change,) = changes(rendered, "check")
    assert (change["kind"], change["renamed_from"]) == ("changed", OLDER)
    assert change["keys"] == {"numpy": {"from": ["1.22"], "to": ["1.21"]}}
    assert causes(rendered, "check") == [("renamed", ("numpy", "- 1.21"))]


def test_the_last_python_keeps_its_job_under_a_shorter_name(rendered):
    edit(rendered, PINS, "  - 3.10.* *_cpython\n", "")
    edit(rendered, PINS, "  - 1.22\n", "")
    gone, kept = changes(rendered, "check")
    assert (gone["job"], kept["job"], kept["renamed_from"]) == (OLDER, "linux_64_", NEWER)
    assert "python leaves the job names, with python 3.10 dropped" in str(kept["causes"])


@both
def test_a_skip_is_the_cause_of_just_the_jobs_that_it_takes(rendered, command):
    edit(rendered, META, "    - zlib\n", "    - zlib\n    - {{ mpi }}\n")
    settle(rendered)
    first = "skip: true  # [(py == 310) == (mpi == 'mpich')]"
    second = "skip: true  # [py == 310 and mpi == 'openmpi']"
    edit(rendered, META, "  number: 0\n", f"  {first}\n  {second}\n")
    assert [cause[1] for _, cause in causes(rendered, command)] == [first, second, first]


def test_diff_names_the_old_line_of_a_skip_that_is_gone(rendered):
    edit(rendered, META, "number: 0", "skip: true  # [py < 311]")
    settle(rendered)
    rendered.write({META: RECIPE})
    assert causes(rendered, "diff") == [("added", ("python", "skip: true  # [py < 311]"))]


@both
def test_a_local_list_drops_a_value(rendered, command):
    edit(rendered, META, "    - zlib\n", "    - zlib\n    - {{ mpi }}\n")
    settle(rendered)
    rendered.write({CONFIG: "mpi:\n  - mpich\n  - nompi\n"})
    assert causes(rendered, command) == (
        [("added", ("mpi", "- nompi"))] * 2 + [("removed", ("mpi", "mpi:"))] * 2
    )


@both
def test_a_new_key_that_splits_the_jobs_pairs_none(rendered, command):
    edit(rendered, META, "    - zlib\n", "    - zlib\n    - {{ mpi }}\n")
    found = causes(rendered, command)
    assert [kind for kind, *_ in found] == ["added"] * 4 + ["removed"] * 2
    assert all(("mpi", "- {{ mpi }}") in lines for _, *lines in found)


def test_a_key_that_is_no_longer_used(rendered):
    edit(rendered, META, "    - zlib\n", "")
    assert causes(rendered, "check") == [("changed", ("zlib", "recipe/meta.yaml"))] * 2
    assert causes(rendered, "diff") == [("changed", ("zlib", "- zlib"))] * 2


def test_a_migrator_is_the_cause_when_it_comes_and_when_it_goes(rendered):
    impact = rendered.run("impact", "open", "feedstock", "--pinning=pinning").stdout
    line = "! hdf5: 1.12 -> 1.14, set by the pinning's open.yaml, line 5: 2 jobs change\n"
    assert line in impact
    fleet = rendered.run("impact", "open", "feedstock", "base", "--pinning=pinning", "--verbose")
    assert fleet.stdout.count(line) == 2

    migrator = "feedstock/.ci_support/migrations/open.yaml"
    rendered.write({migrator: (rendered / "pinning/migrations/open.yaml").read_text()})
    assert causes(rendered, "check") == [("changed", ("hdf5", "- 1.14"))] * 2
    settle(rendered)
    (rendered / migrator).unlink()
    assert causes(rendered, "diff") == [("changed", ("hdf5", "- 1.14"))] * 2
    assert causes(rendered, "check") == [("changed", ("hdf5", "- 1.12"))] * 2


@both
def test_conda_forge_yml_chooses_the_image_and_the_platforms(rendered, command):
    cross = "build_platform: {linux_aarch64: linux_64}"
    system = "os_version: {linux_64: old}"
    rendered.write({FORGE: (rendered / FORGE).read_text() + f"{cross}\n{system}\n"})
    assert causes(rendered, command) == (
        [("added", ("target_platform", cross))] * 2 + [("changed", ("docker_image", system))] * 2
    )
    settle(rendered)
    edit(rendered, FORGE, cross + "\n", "")
    line = cross if command == "diff" else "conda-forge.yml"
    assert causes(rendered, command) == [("removed", ("target_platform", line))] * 2


def test_a_newer_conda_smithy_keeps_the_runner_labels(rendered):
    rendered.write({CONFIG: "github_actions_labels:\n  - big\n"})
    rendered.call("render", "--write", "--force", "--emulate=3.57")
    assert "kept by conda-smithy 2026.8" in rendered.call("check", expect=1).stdout
    assert causes(rendered, "check") == [("changed", ("github_actions_labels", "- big"))] * 2


def test_a_missing_job_file_is_blamed_on_no_line(rendered):
    edit(rendered, META, "    - zlib\n", "    - zlib\n    - {{ mpi }}\n")
    settle(rendered)
    min((rendered / "feedstock/.ci_support").glob("linux*")).unlink()
    assert causes(rendered, "check") == [("added", ("mpi", None))]


def test_annotations_and_comments_hold_the_causes_as_text(rendered):
    edit(rendered, PINS, "1.22", "1.21")
    rendered.write({CONFIG: 'zlib:\n  - "```</details>"\n'})
    github = rendered.call("check", "--format=github", expect=1).stdout
    assert f"file=feedstock/.ci_support/{OLDER}.yaml,line=" in github
    assert "numpy: 1.22 -> 1.21, set by the pinning, line 5" in github
    sarif = json.loads(rendered.call("check", "--format=sarif", expect=1).stdout)
    *results, note = sarif["runs"][0]["results"]
    assert results
    assert note["ruleId"] == "list-not-compared"
    for result in results:
        assert CONFIG in json.dumps(result["relatedLocations"])
    markdown = rendered.call("check", "--format=markdown", expect=1).stdout
    outside = "".join(markdown.split("````")[::2])
    assert outside.count("</details>") == 1


def test_a_thousand_renamed_jobs_take_four_lines(rendered):
    values = "".join(f"  - {number}\n" for number in range(500))
    rendered.write({CONFIG: f"zlib:\n{values}"})
    settle(rendered)
    edit(rendered, PINS, "  - 1.22\n  - 1.23\n", "  - 2.0\n  - 2.1\n")
    lines = rendered.call("check", expect=1).stdout.splitlines()
    assert lines[3:] == ["a rerender is needed: 1000 jobs renamed"]


def test_a_rename_does_not_hide_the_change(place):
    case = shared("faults/check-rename-hides-the-change")
    text = place.run("check", case / "feedstock", "--pinning", case / "pinning", expect=1).stdout
    assert "c_compiler_version: 14 -> 15, set by the pinning, line 15: 1 job changes" in text
    assert text.endswith("2 jobs renamed\n")


def test_a_skip_of_one_output_is_not_why_a_job_goes(rendered):
    outputs = "outputs:\n  - name: a\n  - name: b\n    build:\n      skip: true\n"
    rendered.write({META: RECIPE + outputs})
    settle(rendered)
    edit(rendered, META, "    - zlib\n", "    - zlib\n    - {{ mpi }}\n")
    assert {cause for _, cause in causes(rendered, "diff")} == {("mpi", "- {{ mpi }}")}


@both
@pytest.mark.parametrize("line", ["skip: true  # [osx]", "noarch: generic"])
def test_the_recipe_takes_a_whole_platform_away(rendered, command, line):
    rendered.write({FORGE: "provider: {win_64: null}\n"})
    settle(rendered)
    edit(rendered, META, "number: 0", line)
    removed = [found for found in causes(rendered, command) if found[0] == "removed"]
    assert removed[-2:] == [("removed", ("target_platform", line))] * 2
    assert {text for _, (_, text) in removed} == {line}


def test_one_change_on_several_lines_takes_one_line_of_text(rendered):
    edit(rendered, PINS, "    - numpy\n", "    - numpy\n    - zlib\n")
    edit(rendered, PINS, "  - 1.2\n", "  - 1.2\n  - 1.2\n")
    settle(rendered)
    edit(rendered, PINS, "  - 1.2\n", "  - 1.3\n")
    assert rendered.call("check", expect=1).stdout.splitlines()[:-2] == [
        "! zlib: 1.2 -> 1.3, set by the pinning, lines 12-13: 2 jobs change"
    ]
