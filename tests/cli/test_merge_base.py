"""`diff --base` on a branch whose base has moved on."""

import json

import pytest
from place import CONFIG

BY_TOPIC = {"zlib": {"from": ["1.2"], "to": ["1.3"]}}
UNDONE = {"hdf5": {"from": ["1.14"], "to": ["1.12"]}}


@pytest.fixture(autouse=True)
def branches(place):
    place.commit("feedstock")
    place.git("feedstock", "branch", "topic")
    place.write({"feedstock/.ci_support/migrations/new.yaml": "hdf5:\n  - 1.14\n"})
    place.commit("feedstock")
    place.git("feedstock", "switch", "topic")
    place.write({CONFIG: "zlib:\n  - 1.3\n"})
    place.commit("feedstock")


def changed(place, *flags):
    result = json.loads(place.call("diff", "--format=json", "--base", *flags).stdout)
    assert not result["findings"]
    return result["changes"][0]["keys"] if result["changes"] else {}


def test_a_revision_stands_for_the_merge_base(place):
    assert changed(place, "main") == BY_TOPIC
    assert "since the merge base with main" in place.call("diff", "--base=main").stdout
    assert changed(place, "main", "--direct") == BY_TOPIC | UNDONE


def test_a_range_leaves_the_files_on_disk_out(place):
    place.write({CONFIG: "zlib:\n  - 9\n"})
    assert changed(place, "main...topic") == changed(place, "main...") == BY_TOPIC
    assert changed(place, "main..topic") == BY_TOPIC | UNDONE
    assert changed(place, "...main") == {"hdf5": {"from": ["1.12"], "to": ["1.14"]}}
    place.call("diff", "--base=main...absent", expect=2)
    place.call("diff", "--base=main...topic", "--direct", expect=2)


def test_what_a_merge_in_progress_brings_is_the_bases(place):
    place.git("feedstock", "merge", "--no-commit", "main")
    assert changed(place, "main") == BY_TOPIC


def test_a_folder_cannot_pose_as_a_commit(place):
    commit = place.git("feedstock", "rev-parse", "main")
    (place / commit).symlink_to("feedstock")
    assert changed(place, commit) == BY_TOPIC


def test_a_shallow_clone_is_compared_directly_and_says_so(place):
    place.git(
        ".", "clone", "--depth=1", "--no-single-branch", f"file://{place / 'feedstock'}", "cut"
    )
    done = place.run("diff", "cut", "--pinning=pinning", "--base=origin/main")
    assert "warning[no-merge-base]" in done.stderr
    assert "hdf5: 1.14 -> 1.12" in done.stdout
