"""`--settings-from`: a change cannot switch off its own check."""

import json
import shutil

import pytest
from place import CONFIG, PINNING, REPEATED

SETTINGS = "feedstock/.varsolve.yaml"
COMMENT = "  # varsolve: off repeated-key"
COMMENTED = REPEATED.replace("3\nzlib:", "3\nzlib:" + COMMENT)
RULES = """version: 1
rules:
  no-old-zlib:
    reason: this zlib needs a newer hdf5
    when: {zlib: "<1.3"}
    require: {hdf5: ">=2"}
"""


def rules(place, base="HEAD"):
    return sorted(each["rule"] for each in place.findings("--settings-from", base))


@pytest.mark.parametrize(
    "files",
    [
        {SETTINGS: "version: 1\nlint:\n  repeated-key: off\n"},
        {SETTINGS: "\ufeffversion: 1\r\nlint: {repeated-key: note}"},
        {CONFIG: COMMENTED},
        {CONFIG: REPEATED.replace("3\n", "3\n# varsolve: note repeated-key\n")},
    ],
)
def test_a_suppression_counts_once_it_is_merged(place, files):
    place.commit("feedstock")
    place.write({CONFIG: REPEATED} | files)
    place.call("lint", "--strict")
    place.call("lint", "--settings-from=HEAD", expect=1)
    assert rules(place) == ["added-suppression", "repeated-key"]
    place.commit("feedstock")
    place.call("lint", "--settings-from=HEAD", "--strict")
    assert "repeated-key" in rules(place, "none")


def test_a_comment_follows_its_line_and_no_other(place):
    place.write({CONFIG: COMMENTED})
    place.commit("feedstock")
    place.write({CONFIG: ("# A new line.\n" + COMMENTED).replace("\n", "\r\n")})
    assert rules(place) == []
    place.write({CONFIG: COMMENTED.replace("zlib", "hdf5")})
    assert rules(place) == ["added-suppression", "repeated-key"]


def test_the_report_cannot_be_suppressed_either(place):
    place.commit("feedstock")
    place.write({CONFIG: COMMENTED.replace("repeated-key", "repeated-key, added-suppression")})
    assert rules(place) == ["added-suppression", "added-suppression", "repeated-key"]


def test_a_stricter_setting_is_no_suppression_and_dropping_it_is_one(place):
    place.commit("feedstock")
    place.write({SETTINGS: "version: 1\nlint:\n  ignored-config: error\n"})
    assert rules(place) == []
    place.commit("feedstock")
    (place / SETTINGS).unlink()
    place.write({"feedstock/recipe/variants.yaml": "zlib: [1]\n"})
    assert "lowers ignored-config" in place.call("lint", "--settings-from=HEAD", expect=1).stdout


def test_a_pinning_or_channel_of_the_change_is_not_taken(place):
    place.write({SETTINGS: "version: 1\npinning: ../pinning\n"})
    place.commit("feedstock")
    place.write({SETTINGS: "version: 1\npinning: absent\nchannels: [absent]\nrules: [absent]\n"})
    done = place.run("lint", "feedstock", "--settings-from=HEAD", "--format=json")
    result = json.loads(done.stdout)
    assert result["pinning"] == "pinning"
    assert [each["line"] for each in result["findings"]] == [2, 3, 4]


@pytest.mark.parametrize("named", ["pins", "pins/conda_build_config.yaml", "link"])
def test_a_pinning_in_the_repository_is_the_bases(place, named):
    shutil.copytree(place / "pinning", place / "feedstock/pins")
    (place / "feedstock/link").symlink_to("pins")
    shutil.copytree(place / "pinning/migrations", place / "feedstock/.ci_support/migrations")
    place.write({SETTINGS: f"version: 1\npinning: {named}\n"})
    place.run("render", "feedstock", "--write")
    place.commit("feedstock")
    place.write({"feedstock/pins/conda_build_config.yaml": PINNING.replace("1.2", "9")})
    place.write({"feedstock/pins/migrations/open.yaml": "migrator_ts: 5\n"})
    place.run("check", "feedstock", expect=1)
    (place / "tmp").mkdir()
    for flags in ([], [f"--pinning=feedstock/{named}"]):
        done = place.run("check", "feedstock", "--settings-from=HEAD", *flags, TMPDIR=place / "tmp")
        assert done.stderr == f"pinning: HEAD:feedstock/{named}\n"
    assert not list((place / "tmp").iterdir())


def test_a_pinning_that_only_the_change_commits_is_refused(place):
    base = place.commit("feedstock")
    shutil.copytree(place / "pinning", place / "feedstock/pins")
    call = ["lint", "feedstock", "--pinning=feedstock/pins", "--settings-from", base]
    place.run(*call)
    place.commit("feedstock")
    assert "comes from the change" in place.run(*call, expect=2).stderr


def test_a_channel_in_the_repository_is_the_bases(place):
    index = "feedstock/mirror/linux-64/repodata.json"
    place.write({SETTINGS: "version: 1\nchannels: [mirror]\n", index: '{"packages": {}}'})
    place.commit("feedstock")
    before = rules(place)
    shutil.rmtree(place / "feedstock/mirror")
    place.call("lint", expect=2)
    assert rules(place) == before


def test_rules_files_are_the_bases(place):
    place.write({SETTINGS: "version: 1\nrules: [ours.yaml]\n", "feedstock/ours.yaml": RULES})
    place.commit("feedstock")
    place.write({"feedstock/ours.yaml": "version: 1\nrules: {}\n"})
    assert place.findings() == []
    assert rules(place) == ["added-suppression", "no-old-zlib"]

    log = json.loads(place.call("lint", "--settings-from=HEAD", "--format=sarif", expect=1).stdout)
    described = log["runs"][0]["tool"]["driver"]["rules"]
    assert "needs a newer hdf5" in described[0]["shortDescription"]["text"]


def test_settings_that_the_change_breaks_are_an_error(place):
    place.commit("feedstock")
    place.write({SETTINGS: "version: 1\nlints: {}\n"})
    assert "no setting `lints`" in place.call("lint", "--settings-from=HEAD", expect=1).stdout


def test_deleting_conda_forge_yml_is_an_error(place):
    place.commit("feedstock")
    (place / "feedstock/conda-forge.yml").unlink()
    assert "deletes conda-forge.yml" in place.call("lint", "--settings-from=HEAD", expect=1).stdout


def test_a_folder_cannot_pose_as_the_base(place):
    place.commit("feedstock")
    place.write({CONFIG: COMMENTED})
    shutil.copytree(place / "feedstock", place / "main")
    assert "repeated-key" in rules(place, "main")
    assert rules(place, "./main") == []


def test_lint_says_when_git_ignores_the_settings(place):
    place.write({"feedstock/.gitignore": "*\n!/conda-forge.yml\n", SETTINGS: "version: 1\n"})
    place.commit("feedstock")
    assert "git add -f" in place.call("lint").stdout
    place.git("feedstock", "add", "-f", ".varsolve.yaml")
    assert place.findings() == []
