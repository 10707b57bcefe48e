"""blame finds the commits that are hidden in two histories."""

import json
import shutil
import subprocess

import pytest
from place import CONFIG, PINNING, RECIPE

PINS = "pinning/conda_build_config.yaml"
META = "feedstock/recipe/meta.yaml"


def add_commits(place, folder, steps):
    """One commit for each (subject, files), all in one run of git."""
    stream = ""
    for number, (subject, files) in enumerate(steps):
        stream += f"commit refs/heads/main\ncommitter t <t@t> {1767312000 + number} +0000\n"
        stream += f"data {len(subject)}\n{subject}\n"
        stream += "from refs/heads/main^0\n" if number == 0 else ""
        for path, text in files.items():
            stream += f"M 644 inline {path}\ndata {len(text)}\n{text}\n"
    subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=place / folder, input=stream, text=True, check=True
    )
    place.git(folder, "reset", "--hard")


def blame(place, expect=0, pinning="pinning"):
    done = place.run("blame", "feedstock", "--pinning", pinning, "--format=json", expect=expect)
    return json.loads(done.stdout)


def found(result):
    """What each commit brought: a key's new values, or a job's coming or going."""
    return {
        (commit["repository"], commit["subject"]): sorted(
            {
                part
                for change in commit["changes"]
                for part in (
                    [f"{key} {' '.join(sides['to'])}" for key, sides in change["keys"].items()]
                    if change["kind"] == "changed"
                    else [f"{change['kind']} {change['job']}"]
                )
            }
        )
        for commit in result["commits"]
    }


@pytest.fixture(autouse=True)
def rerendered(place):
    place.commit("pinning", "start")
    place.call("render", "--write")
    place.commit("feedstock", "rerender")


@pytest.mark.parametrize("again", [30, 97])
def test_several_changes_among_a_hundred_commits_of_each(place, again):
    pins = {"zlib": "1.2", "hdf5": "1.12", "docker_image": "example/image", "gmp": "6"}
    edits = {7: ("zlib", "1.3"), 12: ("hdf5", "1.13"), 26: ("hdf5", "1.12"), 28: ("zlib", "1.4")}
    edits |= {again: ("hdf5", "1.13"), 41: ("docker_image", "other/image")}
    edits |= {55: ("docker_image", "example/image"), 83: ("channel_sources", "elsewhere")}
    steps = []
    for number in range(100):
        key, value = edits.get(number, ("unused", str(number)))
        pins[key] = value
        text = "".join(f"{key}:\n  - {value}\n" for key, value in pins.items())
        steps.append((f"pinning {number}", {"conda_build_config.yaml": text}))
    add_commits(place, "pinning", steps)
    steps = []
    for number in range(100):
        recipe = f"# {number}\n{RECIPE}" + ("    - gmp\n" if number >= 19 else "")
        recipe += "    - unused\n" if 35 <= number < 60 else ""
        osx = "default" if number >= 71 else "null"
        forge = f"provider: {{osx_64: {osx}, win_64: null}}\n"
        steps.append(
            (f"feedstock {number}", {"recipe/meta.yaml": recipe, "conda-forge.yml": forge})
        )
    add_commits(place, "feedstock", steps)

    assert found(blame(place)) == {
        ("pinning", "pinning 28"): ["zlib 1.4"],
        ("pinning", f"pinning {again}"): ["hdf5 1.13"],
        ("pinning", "pinning 83"): ["channel_sources elsewhere"],
        ("feedstock", "feedstock 19"): ["gmp 6"],
        ("feedstock", "feedstock 71"): ["added osx_64_"],
    }
    earlier = found(blame(place, pinning="pinning@main~79"))
    assert earlier["pinning", "pinning 7"] == ["zlib 1.3"]
    assert earlier["pinning", "pinning 12"] == ["hdf5 1.13"]


def raise_zlib(place):
    place.write({PINS: PINNING.replace("1.2", "1.3")})
    commit = place.commit("pinning", "raise zlib", date="2026-01-02")
    place.write({PINS: PINNING.replace("1.2", "1.3") + "# later\n"})
    place.commit("pinning", "later", date="2026-01-03")
    return commit


def test_nothing_to_blame(place):
    assert blame(place)["commits"] == []
    assert "no job file would change" in place.call("blame").stdout


def test_a_feedstock_that_is_no_checkout(place):
    commit = raise_zlib(place)
    shutil.rmtree(place / "feedstock/.git")
    result = blame(place)
    assert [(each["commit"], each["date"]) for each in result["commits"]] == [
        (commit, "2026-01-02T00:00:00Z")
    ]
    assert "only the pinning's history" in result["findings"][0]["message"]
    assert (
        f"pinning {commit[:10]} 2026-01-02 raise zlib\n    ! zlib: 1.2 -> 1.3"
        in place.call("blame").stdout
    )
    shutil.rmtree(place / "pinning/.git")
    assert "has a git history" in place.call("blame", expect=2).stderr


def test_a_shallow_clone_is_named(place):
    raise_zlib(place)
    place.git(".", "clone", "--depth=1", f"file://{place / 'pinning'}", "shallow")
    result = blame(place, expect=2, pinning="shallow")
    assert result["commits"] == []
    assert len(result["unexplained"]) == 1
    assert "the pinning is a shallow clone" in result["findings"][0]["message"]


def test_a_commit_on_a_branch_is_named_with_its_merge(place):
    place.git("pinning", "switch", "--create", "topic")
    commit = raise_zlib(place)
    place.git("pinning", "switch", "main")
    place.git("pinning", "merge", "--no-ff", "topic", date="2026-01-04")
    (blamed,) = blame(place)["commits"]
    assert (blamed["commit"], blamed["merged_by"]) == (
        commit,
        place.git("pinning", "rev-parse", "HEAD"),
    )


def test_a_commit_that_does_not_render_is_passed_over(place):
    commit = raise_zlib(place)
    sound = (place / PINS).read_text()
    for text in (sound + "broken: [\n", sound):
        place.write({PINS: text})
        place.commit("pinning", date="2026-01-05")
    assert [each["commit"] for each in blame(place)["commits"]] == [commit]


def test_edits_that_are_not_committed(place):
    place.write({CONFIG: "zlib:\n  - 2\n", PINS: PINNING.replace("1.12", "1.13")})
    result = blame(place)
    assert result["commits"] == []
    assert result["uncommitted"][0]["keys"].keys() == {"zlib", "hdf5"}


@pytest.mark.parametrize("value", ["1.2", "0.9"])
def test_a_job_file_that_was_edited_by_hand(place, value):
    raise_zlib(place)
    place.call("render", "--write")
    place.commit("feedstock", "rerender", date="2026-01-04")
    job = place / "feedstock/.ci_support/linux_64_.yaml"
    job.write_text(job.read_text().replace("1.3", value))
    place.commit("feedstock", "by hand", date="2026-01-05")
    assert found(blame(place)) == {("feedstock", "by hand"): ["zlib 1.3"]}


def test_a_migrator_that_the_feedstock_took_without_a_rerender(place):
    shutil.copytree(place / "pinning/migrations", place / "feedstock/.ci_support/migrations")
    place.commit("feedstock", "take it")
    place.write({META: RECIPE + "# later\n"})
    place.commit("feedstock")
    assert found(blame(place)) == {("feedstock", "take it"): ["hdf5 1.14"]}


@pytest.mark.parametrize(("kind", "code"), [("shallow", 2), ("plain", 1)])
def test_without_the_pinnings_history_no_older_commit_is_blamed(place, kind, code):
    shutil.copytree(place / "pinning/migrations", place / "feedstock/.ci_support/migrations")
    for recipe in (RECIPE.replace("zlib", "xz"), RECIPE):
        place.write({META: recipe})
        place.call("render", "--write")
        place.commit("feedstock", "rerender")
    raise_zlib(place)
    place.git(".", "clone", "--depth=1", f"file://{place / 'pinning'}", "copy")
    if kind == "plain":
        shutil.rmtree(place / "copy/.git")
    result = blame(place, expect=code, pinning="copy")
    assert (result["commits"], len(result["unexplained"])) == ([], 1)
