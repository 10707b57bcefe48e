"""`migrate` and `preview`."""

import json

import pytest
from listed_feedstock import FORGE, lists_for, set_up, texts
from place import RECIPE

COPY = "feedstock/.ci_support/migrations/more.yaml"
MORE = """\
migrator_ts: 1700000000
__migrator:
  operation: key_add
  primary_key: zlib
  wait_for_migrators:
    - open
    - long-finished
zlib:
  - 1.3
"""


def migrate(place, *arguments, **options):
    return place.run("migrate", *arguments, "--feedstock=feedstock", "--pinning=pinning", **options)


def listed(place):
    migrations = json.loads(migrate(place, "list", "--format=json").stdout)["migrations"]
    return {each["name"]: each for each in migrations}


@pytest.fixture
def feedstock(place):
    set_up(place)
    place.write(
        {
            "pinning/migrations/more.yaml": MORE,
            "pinning/migrations/unrelated.yaml": "migrator_ts: 5\nlibother:\n  - 2\n",
        }
    )
    return place


def test_the_list_has_only_migrations_that_change_the_jobs(feedstock):
    found = listed(feedstock)
    assert list(found) == ["more", "open"]
    assert (found["more"]["waits_for"], found["more"]["blocked_by"]) == (["open"], ["open"])
    assert [each["kind"] for each in found["open"]["changes"]] == ["changed", "changed"]
    migrate(feedstock, "add", "open")
    after = listed(feedstock)
    assert (found["open"]["applied"], after["open"]["applied"]) == (False, True)
    assert [each["keys"] for each in after["open"]["changes"]] == [
        each["keys"] for each in found["open"]["changes"]
    ]
    assert after["more"]["blocked_by"] == []


def test_add_rerenders_and_remove_undoes_it(feedstock):
    before = feedstock.files()
    migrate(feedstock, "add", "more", "--dry-run")
    assert feedstock.files() == before

    done = migrate(feedstock, "add", "more.yaml")
    assert "build number needs a bump" in done.stdout
    assert "waits for open" in done.stderr
    assert (feedstock / COPY).read_text() == MORE
    wanted = lists_for(["zlib1.2", "zlib1.3"])
    assert texts(feedstock, wanted) == wanted
    feedstock.call("check")
    assert "has taken that migration" in migrate(feedstock, "add", "more").stdout

    migrate(feedstock, "remove", "more")
    assert feedstock.files() == before
    assert not (feedstock / COPY).parent.exists()


@pytest.mark.parametrize("action", ["add", "list"])
def test_an_unknown_name_gets_the_nearest(feedstock, action):
    assert "the nearest are more, " in migrate(feedstock, action, "mroe", expect=2).stderr


def test_drift_from_before_is_shown_apart(feedstock):
    feedstock.write({"feedstock/recipe/conda_build_config.yaml": "zlib:\n  - 1.1\n"})
    done = json.loads(migrate(feedstock, "add", "open", "--format=json").stdout)
    assert {key for each in done["changes"] for key in each["keys"]} == {"hdf5"}
    assert {key for each in done["earlier_changes"] for key in each["keys"]} == {"zlib"}


def test_a_migration_for_another_compiler_is_marked(feedstock):
    text = (
        "migrator_ts: 5\n__migrator:\n  override_cbc_keys:\n    - go_compiler_stub\nhdf5:\n  - 2\n"
    )
    feedstock.write({"pinning/migrations/go.yaml": text})
    assert {name: each["excluded"] for name, each in listed(feedstock).items()} == {
        "go": True,
        "more": False,
        "open": False,
    }


def test_a_new_error_changes_nothing_without_force(feedstock):
    recipe = RECIPE + 'build:\n  skip: true  # [hdf5 == "1.14" and osx]\n'
    feedstock.write(
        {"pinning/migrations/typo.yaml": "migrator_ts: 5\nZLIB:\n  - 2\nhdf5:\n  - 2\n"}
    )
    before = feedstock.files()
    assert "misspelled-key" in migrate(feedstock, "add", "typo", expect=1).stderr
    assert feedstock.files() == before
    migrate(feedstock, "add", "typo", "--force")
    feedstock.call("check")
    migrate(feedstock, "remove", "typo")

    feedstock.write({"feedstock/recipe/meta.yaml": recipe})
    before = feedstock.files()
    assert "no longer build on osx" in migrate(feedstock, "add", "open", expect=1).stderr
    assert feedstock.files() == before


def test_a_copy_with_the_feedstocks_own_edits_is_not_removed_lightly(feedstock):
    feedstock.write({COPY: MORE.replace("__migrator:", "__migrator:\n  use_local: true")})
    assert "--force" in migrate(feedstock, "remove", "more", expect=2).stderr
    assert (feedstock / COPY).exists()
    migrate(feedstock, "remove", "more", "--force")
    assert not (feedstock / COPY).exists()


@pytest.mark.parametrize(
    "forge",
    [
        "",
        "{}\n",
        "{bot: {automerge: true}}\n",
        "# a comment\nbot:\n    automerge: true",
        "provider: {win_64: null}\r\n",
        "provider:\n  osx_arm64: null  # later\n  osx_64:\n",
        "build_platform:\n  osx_arm64: 'osx_64'\nprovider:\n  osx_64: null\n",
    ],
)
@pytest.mark.parametrize("host", [[], ["--build-platform=osx-64"]], ids=["native", "cross"])
def test_a_preview_gives_the_jobs_that_its_lines_enable(place, forge, host):
    place.write({FORGE: forge})
    before = place.files()
    done = place.run(
        "preview", "osx-arm64", "feedstock", "--pinning=pinning", "--format=json", *host
    )
    preview = json.loads(done.stdout)
    assert place.files() == before
    assert [job["name"] for job in preview["jobs"]] == ["osx_arm64_"]
    place.start(["git", "apply"], "feedstock", stdin=preview["diff"])
    jobs = json.loads(place.call("render", "--platform=osx-arm64", "--format=json").stdout)["jobs"]
    assert jobs == preview["jobs"]


def test_a_preview_names_the_skip_and_the_new_findings(place):
    def preview(platform):
        return place.run("preview", platform, "feedstock", "--pinning=pinning", expect=1).stderr

    config = "zlib:  # [aarch64]\n  - 1.3,  # [aarch64]\n"
    recipe = RECIPE + "build:\n  skip: true  # [osx]\n"
    place.write(
        {"feedstock/recipe/meta.yaml": recipe, "feedstock/recipe/conda_build_config.yaml": config}
    )
    assert "recipe/meta.yaml:9" in preview("osx-arm64")
    assert "malformed-value" in preview("linux-aarch64")
