"""What explain says stays in proportion to the files, and right, when there are many."""

import json

COUNT = 60


def add_migrators(place):
    """Each sets a key of its own, and every tenth also raises zlib."""
    for n in range(COUNT):
        raised = f"zlib:\n  - 2.{n}\n" if n % 10 == 0 else ""
        text = f"migrator_ts: {n + 1}\n__migrator:\n  use_local: true\nlib{n}:\n  - 1\n{raised}"
        place.write({f"feedstock/.ci_support/migrations/m{n}.yaml": text})


def test_a_long_list_of_files_that_change_nothing_is_cut(place):
    add_migrators(place)
    text = place.call("explain", "--key=lib0").stdout
    assert f"m18.yaml, m19.yaml and {COUNT - 20} more\n" in text
    assert "m58.yaml and m59.yaml\n" in place.call("explain", "--key=zlib").stdout


def test_each_value_is_lost_to_the_next_migrator_that_sets_its_key(place):
    add_migrators(place)
    (platform,) = json.loads(place.call("explain", "--key=zlib", "--format=json").stdout)[
        "platforms"
    ]
    setters = [f".ci_support/migrations/m{n}.yaml" for n in range(0, COUNT, 10)]
    assert [step["file"] for step in platform["tables"][0]["steps"]][1:] == setters
    ends = [
        (each["events"][-1]["kind"], each["events"][-1]["file"]) for each in platform["history"]
    ]
    assert ends == [("replaced-by-migrator", file) for file in setters] + [("built", setters[-1])]
