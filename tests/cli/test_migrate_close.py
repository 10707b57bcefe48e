"""migrate close keeps the jobs of a feedstock that had the migrator, or changes nothing."""

import json
import shutil

import pytest
from place import RECIPE

PINS = "pinning/conda_build_config.yaml"
CUDA = 'os.environ.get("CF_CUDA_ENABLED", "False") == "True"'
KEY_ADD = "__migrator:\n  operation: key_add\n  primary_key: hdf5\n"
ZIPPED = "hdf5:\n  - 1\nzlib:\n  - 1\nzip_keys:\n  - - hdf5\n    - zlib\n"

# The config, the migrator, and the config afterwards.
FOLDS = {
    "comments and quotes": (
        "# head\nhdf5:  # why\n  # above\n  - 1.12  # beside\nzlib:\n  - 1\n",
        "hdf5:\n- '1.14'\n",
        "# head\nhdf5:  # why\n  # above\n  # beside\n  - '1.14'\nzlib:\n  - 1\n",
    ),
    "a comment before a selector": (
        "hdf5:\n  - 1  # keep # [linux]\n  - 3  # [not linux]\n",
        "hdf5:\n  - 2\n",
        "hdf5:\n  # keep\n  - 2  # [linux]\n  - 3  # [not linux]\n",
    ),
    "a comment below the key before": (
        "gmp:\n  - 6\n  # of gmp\n# of zlib\nzlib:\n  - 1\n",
        "hdf5:\n  - 2\n",
        "gmp:\n  - 6\n  # of gmp\nhdf5:\n  - 2\n# of zlib\nzlib:\n  - 1\n",
    ),
    "all but one platform": (
        "hdf5:\n  - 1\n",
        "hdf5:  # [not (osx and x86_64)]\n  - 2  # [not (osx and x86_64)]\n",
        "hdf5:\n  - 1  # [osx and x86_64]\n  - 2  # [not (osx and x86_64)]\n",
    ),
    "one platform": (
        "hdf5:\n  - 1.12\n",
        "hdf5:    # [osx]\n  - 1.14  # [osx]\n",
        "hdf5:\n  - 1.12  # [not osx]\n  - 1.14  # [osx]\n",
    ),
    "a value that is higher already": (
        "hdf5:\n  - 1.12   # [unix]\n  - 2      # [win]\n",
        "hdf5:\n  - 1.14\n",
        "hdf5:\n  - 1.14   # [unix]\n  - 2      # [win]\n",
    ),
    "a new key": (
        "gmp:\n  - 6\nzlib:\n  - 1",
        "hdf5:\n  - 2\n",
        "gmp:\n  - 6\nhdf5:\n  - 2\nzlib:\n  - 1",
    ),
    "a key that gains platforms": (
        "hdf5:    # [linux]\n  - 1    # [linux]\n",
        "hdf5:\n  - 2\n",
        "hdf5:\n  - 2\n",
    ),
    "no list": ("hdf5: 1\nzlib:\n  - 1\n", "hdf5:\n  - 2\n", "hdf5:\n  - 2\nzlib:\n  - 1\n"),
    "as Windows saves it": (
        "\ufeffhdf5:\r\n  - 1\r\n",
        "hdf5:\n  - 2\n",
        "\ufeffhdf5:\r\n  - 2\r\n",
    ),
    "a row of a zip": (
        ZIPPED,
        KEY_ADD + "hdf5:\n  - 2\nzlib:\n  - 1\n",
        ZIPPED.replace("1\nzlib:\n  - 1", "1\n  - 2\nzlib:\n  - 1\n  - 1"),
    ),
    "a row that is removed": (
        ZIPPED.replace("1\n", "1\n  - 2\n"),
        KEY_ADD.replace("add", "remove") + "hdf5:\n  - 1\n",
        ZIPPED.replace("1", "2"),
    ),
    "a wider zip": (
        "gmp:\n  - 6\n" + ZIPPED,
        KEY_ADD + "  additional_zip_keys:\n    - gmp\nhdf5:\n  - 2\nzlib:\n  - 3\ngmp:\n  - 7\n",
        "gmp:\n  - 6\n  - 7\nhdf5:\n  - 1\n  - 2\nzlib:\n  - 1\n  - 3\n"
        "zip_keys:\n  - - hdf5\n    - zlib\n    - gmp\n",
    ),
    "a new zip and a run pin": (
        "hdf5:\n  - 1\nzlib:\n  - 1\n",
        "zip_keys:\n- - hdf5\n  - zlib\npin_run_as_build:\n  hdf5:\n    max_pin: x\n",
        "hdf5:\n  - 1\nzlib:\n  - 1\nzip_keys:\n  -\n    - hdf5\n    - zlib\n"
        "pin_run_as_build:\n  hdf5:\n    max_pin: x\n",
    ),
    "only with CUDA": (
        "hdf5:\n  - 1\n",
        f"{KEY_ADD}hdf5:  # [linux and {CUDA}]\n  - 2  # [linux and {CUDA}]\n",
        f"hdf5:\n  - 1\n  - 2  # [linux and {CUDA}]\n",
    ),
}


def take(place, name, text, timestamp=500):
    folders = ("pinning/migrations", "feedstock/.ci_support/migrations")
    place.write(
        {f"{folder}/{name}.yaml": f"migrator_ts: {timestamp}\n{text}" for folder in folders}
    )


def close(place, *flags, expect=0):
    done = place.run(
        "migrate", "close", "new", "--pinning=pinning", "--format=json", *flags, expect=expect
    )
    return json.loads(done.stdout)


@pytest.fixture(autouse=True)
def every_system(place):
    place.write(
        {"feedstock/conda-forge.yml": "{}\n", "feedstock/recipe/meta.yaml": RECIPE + "    - gmp\n"}
    )
    place.write({"pinning/migrations/open.yaml": "migrator_ts: 9\nother:\n  - 1\n"})


@pytest.mark.parametrize("name", FOLDS)
def test_folds(place, name):
    config, migrator, folded = FOLDS[name]
    place.write({PINS: config})
    take(place, "new", migrator)
    place.call("render", "--write")
    assert close(place)["closed"]
    assert (place / PINS).read_bytes().decode() == folded
    assert not (place / "pinning/migrations/new.yaml").exists()
    place.call("check")


def test_an_older_migrator_that_would_give_other_jobs_stops_it(place):
    place.write({PINS: "hdf5:\n  - 1\n"})
    take(place, "old", "hdf5:\n  - 3\n", timestamp=100)
    take(
        place,
        "new",
        "__migrator:\n  ordering:\n    hdf5:\n      - 1\n      - 3\n      - 2\nhdf5:\n  - 2\n",
    )
    before = place.files()
    result = close(place, expect=1)
    assert [(each["beside"], each["from"], each["to"]) for each in result["differences"]] == [
        ("old.yaml", ["2"], ["3"])
    ]
    assert not result["proven"]
    assert close(place, "--force", "--dry-run")["diff"]
    assert place.files() == before
    assert close(place, "--force")["closed"]


def test_a_named_feedstock_that_would_get_its_own_value_back_stops_it(place):
    take(place, "new", "hdf5:\n  - 2\n")
    place.write({"feedstock/recipe/conda_build_config.yaml": "hdf5:\n  - 1.10\n"})
    before = place.files()
    result = close(place, "--feedstock=feedstock", expect=1)
    assert result["changes"][0]["keys"] == {"hdf5": {"from": ["2"], "to": ["1.10"]}}
    assert place.files() == before


@pytest.mark.parametrize(
    ("selector", "ordering", "why"),
    [
        (CUDA, f"  ordering:\n    hdf5:\n      - 2  # [{CUDA}]\n", "the migrator fails on"),
        ('os.environ.get("OTHER") == "1"', "", "its selector holds for no feedstock"),
    ],
)
def test_a_line_that_was_never_compared_stops_it(place, selector, ordering, why):
    place.write({PINS: "hdf5:\n  - 1\n"})
    pins = f"hdf5:  # [{selector}]\n  - 2  # [{selector}]\n"
    take(place, "new", f"__migrator:\n  kind: version\n{ordering}{pins}")
    before = place.files()
    (finding,) = close(place, expect=1)["findings"]
    assert why in finding["message"]
    assert place.files() == before
    shutil.copytree(place / "pinning", place / "base")
    (place / "pinning/migrations/new.yaml").unlink()
    assert why in place.run("impact", "--base-pinning=base", "--pinning=pinning").stdout


def test_the_diff_applies_in_a_checkout(place):
    take(place, "new", "hdf5:\n  - 2\n")
    (place / "pinning").rename(place / "recipe")
    (place / "pinning").mkdir()
    (place / "recipe").rename(place / "pinning/recipe")
    place.commit("pinning")
    place.write({"close.diff": close(place, "--dry-run")["diff"]})
    place.git("pinning", "apply", "../close.diff")
    assert not (place / "pinning/recipe/migrations/new.yaml").exists()
