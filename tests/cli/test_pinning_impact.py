"""impact --base-pinning, and lint on the pinning itself."""

import json
import shutil

import pytest
from place import MIGRATOR, PINNING, RECIPE, shared

PINS = "new/conda_build_config.yaml"
FORGE = "provider: {osx_64: null, win_64: null}\n"
PLAIN = "package:\n  name: p\n  version: 1\n"


@pytest.fixture(autouse=True)
def copy(place):
    shutil.copytree(place / "pinning", place / "new")


def impact(place, *arguments, old="pinning", new="new", expect=None):
    flags = (f"--base-pinning={old}", f"--pinning={new}", "--format=json")
    return json.loads(place.run("impact", *flags, *arguments, expect=expect).stdout)


def rules(result):
    return [finding["rule"] for finding in result["findings"]]


def test_no_change_is_none(place):
    place.write({PINS: "# a comment\n" + PINNING.replace("1.2", "'1.2'").replace("\n", "\r\n")})
    result = impact(place, "feedstock", expect=0)
    for field in ("findings", "pins", "migrators", "causes", "once_taken", "changes"):
        assert result[field] == []


def test_a_pin_is_listed_with_the_settings_that_get_it(place):
    alma = 'os.environ.get("DEFAULT_LINUX_VERSION", "alma9") == "alma8"'
    cuda = 'os.environ.get("CF_CUDA_ENABLED") == "True"'
    more = f"gmp:  # [linux64 and {alma}]\n  - 6  # [linux64 and {alma}]\n"
    more += f"nccl:  # [win64 and {cuda}]\n  - 2  # [win64 and {cuda}]\n"
    place.write({PINS: PINNING + more + "tk:  # [s390x]\n  - 9  # [s390x]\n"})
    assert [(pin["key"], pin["platforms"], pin["condition"]) for pin in impact(place)["pins"]] == [
        ("gmp", ["linux-64"], "os_version alma8"),
        ("nccl", ["win-64"], "with CUDA"),
        ("tk", ["linux-s390x"], None),
    ]


def test_only_new_faults_are_reported(place):
    repeated = PINNING + "gmp:\n  - 5\ngmp:\n  - 6\n"
    place.write({PINS: repeated})
    assert rules(impact(place)) == ["repeated-key"]
    place.write({"pinning/conda_build_config.yaml": repeated, PINS: "tk:\n  - 9\n" + repeated})
    assert rules(impact(place, expect=0)) == []


def test_a_broken_zip_breaks_feedstocks_that_do_not_use_it(place):
    zipped = PINNING + "zip_keys:\n  - - gmp\n    - mpfr\nmpfr:\n  - 4\ngmp:\n  - 6\n"
    place.write({"pinning/conda_build_config.yaml": zipped, PINS: zipped + "  - 7\n"})
    assert rules(impact(place, expect=1)) == ["zip-length-mismatch"]
    (group,) = impact(place, "feedstock", "--shard=1/1", expect=1)["causes"]
    assert (group["impact"], group["cause"]) == ("broken", "zip-length-mismatch")


def test_a_deleted_migrator_takes_jobs_away_unless_it_is_folded_in(place):
    adding = MIGRATOR.replace("kind: version", "operation: key_add\n  primary_key: hdf5")
    place.write(
        {
            f"{top}/migrations/add.yaml": adding.replace("16", "17")
            for top in ("pinning", "feedstock/.ci_support")
        }
    )
    result = impact(place, "feedstock")
    assert rules(result) == ["migrator-not-folded-in", "migrator-not-in-pinning"]
    assert "linux_64_hdf51.14" in [
        each["job"] for each in result["changes"] if each["kind"] == "removed"
    ]
    assert result["causes"][0]["cause"] == "hdf5 loses 1.14, with add.yaml gone"
    place.write({PINS: PINNING.replace("1.12", "1.12\n  - 1.14")})
    result = impact(place, "feedstock", expect=0)
    assert (result["changes"], result["migrators"][0]["folded_in"]) == ([], True)


def test_an_added_migrator_counts_once_it_is_taken(place):
    place.write({"new/migrations/zlib2.yaml": "migrator_ts: 5\nzlib:\n  - 2\n"})
    result = impact(place, "feedstock", expect=0)
    assert result["changes"] == []
    assert [(each["migrator"], each["cause"]) for each in result["once_taken"]] == [
        ("zlib2.yaml", "zlib: 1.2 -> 2")
    ]


def test_an_edited_migrator_reaches_those_who_have_it(place):
    place.write({"feedstock/.ci_support/migrations/open.yaml": MIGRATOR})
    place.write({"new/migrations/open.yaml": MIGRATOR.replace("1.14", "1.15")})
    assert impact(place, "feedstock")["causes"][0]["cause"] == "hdf5: 1.14 -> 1.15"


def test_the_channel_is_asked_about_the_new_jobs(place):
    packages = {
        f"{name}-{version}-0.conda": {
            "name": name,
            "version": version,
            "build": "0",
            "depends": depends,
        }
        for name, version, depends in [
            ("zlib", "1.2", []),
            ("zlib", "1.3", []),
            ("hdf5", "1.12", ["zlib 1.2.*"]),
        ]
    }
    repodata = {"info": {"subdir": "linux-64"}, "packages.conda": packages}
    place.write(
        {
            "channel/linux-64/repodata.json": json.dumps(repodata),
            PINS: PINNING.replace("1.2", "1.3"),
        }
    )
    assert rules(impact(place, "feedstock", expect=0)) == []
    assert "channel-conflict" in rules(impact(place, "feedstock", "--channel=channel"))


# Feedstocks that a change to the key reaches without naming it in a requirement.
HIDDEN = {
    "by-script": {"meta.yaml": PLAIN, "build.sh": "echo ${my_lib} x\n"},
    "by-spelling": {"meta.yaml": PLAIN + "requirements:\n  host:\n    - my-lib\n"},
    "by-zip": {"meta.yaml": RECIPE.replace("zlib", "mate")},
    "by-mpi": {"meta.yaml": PLAIN + "requirements:\n  host:\n    - {{ mpi }}\n"},
    "by-force": {"meta.yaml": PLAIN + "build:\n  force_use_keys:\n    - {{ 'my' ~ '_lib' }}\n"},
    "by-environ": {
        "meta.yaml": PLAIN + "build:\n  skip: {{ environ.get('my' ~ '_lib') == '2' }}\n"
    },
    "by-jinja": {"recipe.yaml": PLAIN + "requirements:\n  host:\n    - ${{ 'my' ~ '-lib' }}\n"},
    "by-ending": {"recipe.yaml": PLAIN + "requirements:\n  host:\n    - my-${{ 'lib' }}\n"},
    "by-compiler": {"meta.yaml": PLAIN + "requirements:\n  build:\n    - {{ compiler('c') }}\n"},
    "not-at-all": {"meta.yaml": PLAIN},
    "not-by-ending": {"recipe.yaml": PLAIN + "requirements:\n  host:\n    - our-${{ 'lib' }}\n"},
}


def assert_same_as_rendering_all(place, *arguments):
    """Returns the lines of the feedstocks, as they are without --render-all."""

    def lines(*flags):
        done = place.run("impact", *arguments, "--format=jsonl", *flags, expect=None)
        return [json.loads(line) for line in done.stdout.splitlines()[:-1]]

    quick = lines()
    for some, every in zip(quick, lines("--render-all"), strict=True):
        if some["rendered"] or every["impact"] != "unknown":
            assert some | {"rendered": True} == every
    return quick


def test_leaving_out_what_a_change_cannot_reach_changes_no_answer(place):
    pins = {
        "my_lib": 1,
        "mate": 1,
        "row": 1,
        "mpich": 3,
        "c_compiler_version": 1,
        "channel_sources": 1,
    }
    tail = "mpi:\n  - mpich\nc_compiler:\n  - gcc\nzip_keys:\n  - - mate\n    - row\n"

    def config(values):
        return "".join(f"{key}:\n  - {value}\n" for key, value in values.items()) + tail

    for name, files in HIDDEN.items():
        tool = "conda_build_tool: rattler-build\n" if "recipe.yaml" in files else ""
        place.write({f"fleet/{name}/conda-forge.yml": FORGE + tool})
        place.write({f"fleet/{name}/recipe/{path}": text for path, text in files.items()})
    place.write({"fleet/by-zip/recipe/conda_build_config.yaml": "mate:\n  - 1\n"})
    place.write({"pinning/conda_build_config.yaml": config(pins)})
    changed, skipped = set(), set()
    for key in pins:
        edited = pins | ({"mate": "1\n  - 2", "row": "1\n  - 2"} if key == "row" else {key: 2})
        place.write({PINS: config(edited), "raised.yaml": f"migrator_ts: 5\n{key}:\n  - 2\n"})
        for change in (
            ["--base-pinning=pinning", "--pinning=new"],
            ["raised.yaml", "--pinning=pinning"],
        ):
            for line in assert_same_as_rendering_all(place, *change, "fleet"):
                if key != "channel_sources" and line["impact"] in ("changed", "broken"):
                    changed.add(line["feedstock"].removeprefix("fleet/"))
                if not line["rendered"]:
                    skipped.add(line["feedstock"])
    assert changed == HIDDEN.keys() - {"not-at-all", "not-by-ending"}
    assert skipped >= {"fleet/not-at-all", "fleet/not-by-ending"}


def test_the_same_between_real_pinnings(place):
    old, new = sorted(shared("corpus/pinning").glob("202608*"))[:2]
    fleet = sorted(shared("corpus/cases").glob("*/feedstock"))[::3]
    lines = assert_same_as_rendering_all(place, f"--base-pinning={old}", f"--pinning={new}", *fleet)
    assert {line["rendered"] for line in lines} == {True, False}


def test_the_real_pinnings_migrators_raise_no_alarm(place):
    newest = max(shared("corpus/pinning").iterdir())
    count = len(list(newest.glob("migrations/*.yaml")))
    assert f"config and {count} open migrators" in place.run("lint", newest, "--strict").stdout


def lint_pinning(place):
    done = place.run("lint", "pinning", "--format=json", expect=None)
    return [(each["rule"], each["severity"]) for each in json.loads(done.stdout)["findings"]]


def test_history_tells_a_closed_migration_from_none(place):
    waiting = "migrator_ts: 5\n__migrator:\n  wait_for_migrators:\n    - {}\nzlib:\n  - 2\n"
    place.commit("pinning")
    (place / "pinning/migrations/open.yaml").unlink()
    place.write({"pinning/migrations/zlib2.yaml": waiting.format("open")})
    place.commit("pinning")
    assert lint_pinning(place) == []
    place.write({"pinning/migrations/zlib2.yaml": waiting.format("never")})
    assert lint_pinning(place) == [("migrator-waits-forever", "error")]


def test_lint_sees_an_edited_timestamp_and_a_misspelled_operation(place):
    place.commit("pinning")
    place.write({"pinning/migrations/open.yaml": MIGRATOR.replace("16", "17")})
    assert lint_pinning(place) == [("migrator-timestamp-edited", "error")]
    misspelled = MIGRATOR.replace("kind: version", "operation: keyadd\n  primary_key: hdf5")
    place.write({"pinning/migrations/open.yaml": misspelled})
    assert lint_pinning(place) == [("invalid-migrator", "error")]


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("new.yaml", "__migrator:\n  wait_for_migrators:\n    - new\n", "migrator-waits-forever"),
        ("new.yaml", "__migrator:\n  wait_for_migrators:\n    - zlib1\n", "migrator-waits-forever"),
        ("new.yaml", "__migrator:\n  paused: true\n  paused: false\n", "migrator-unknown-field"),
        ("new.yaml", "migrator_ts: 6\n", "migrator-timestamp-repeated"),
        ("new.yml", "", "ignored-config"),
    ],
)
def test_lint_sees_a_new_migrator_that_will_not_run_as_meant(place, name, text, found):
    place.commit("pinning")
    place.write({f"pinning/migrations/{name}": f"migrator_ts: 5\n{text}zlib:\n  - 2\n"})
    assert found in dict(lint_pinning(place))
