"""What GitHub is given: nothing past its limits, and no command from a recipe's text."""

import json
import re
import shutil

import pytest
from place import CONFIG, RECIPE, shared

HOSTILE = [
    "::error::boo",
    " ::stop-commands::x",
    "##[group]",
    "a ##[error]boo",
    "##vso[task.complete]",
]
CALLS = [
    *(["render", f"--format={name}"] for name in ("text", "json")),
    *(["solve", f"--format={name}"] for name in ("text", "github-matrix")),
    *(["explain", f"--format={name}"] for name in ("text", "html")),
    ["explain", "--key=flavor"],
    *(
        [*command, f"--format={name}"]
        for command in (["lint"], ["check", "--verbose"])
        for name in ("text", "jsonl", "markdown", "github", "sarif")
    ),
    ["lint", "--show-fixes"],
    ["diff", "--base=old", "--verbose"],
    ["diff", "--base=old", "--format=markdown"],
]
OWN_ANNOTATION = re.compile(r"::(error|warning|notice) (file=[^:]*,)?title=[a-z-]+::")


def commands_in(done):
    """The lines that a runner would obey, but for varsolve's annotations."""
    text = (done.stdout + done.stderr).replace("\u200b", "")
    return [
        line
        for line in text.split("\n")
        if re.search(r"^\s*::|##(vso)?\[", OWN_ANNOTATION.sub("own ", line, count=1))
    ]


@pytest.mark.parametrize("command", ["render", "solve"])
def test_the_shared_case(place, command):
    case = shared("faults/text-starts-workflow-command")
    done = place.run(command, case / "feedstock", "--pinning", case / "pinning")
    assert "error::boo" in done.stdout
    assert not commands_in(done)


@pytest.mark.parametrize("call", CALLS, ids=" ".join)
def test_no_value_becomes_a_command(place, call):
    shutil.copytree(place / "feedstock", place / "old")
    values = "".join(f"  - {json.dumps(f'{text}{n}')}\n" for n, text in enumerate(HOSTILE))
    # A bracket in the file would be read as a selector.
    values = values.replace("[", "\\u005b")
    place.write(
        {
            "feedstock/recipe/meta.yaml": RECIPE + "about:\n  summary: x {{ flavor | length }}\n"
            "  home: {{ flavor[:0] }}x\n",
            CONFIG: f"flavor:\n{values}zlib:\n{values}zlib:\n  - 1\n",
        }
    )
    done = place.call(*call, expect=None)
    assert "error" in done.stdout
    assert not commands_in(done)
    if call == ["render", "--format=json"]:
        jobs = json.loads(done.stdout)["jobs"]
        assert "a ##[error]boo3" in [job["variant"]["flavor"][0] for job in jobs]


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_no_line_break_in_a_value_starts_a_command(place, end):
    place.write({CONFIG: f"zlib:\n  - {json.dumps(f'a{end}::error::boo')}\n"})
    for call in CALLS[:-2]:
        done = place.call(*call, expect=None)
        assert done.stdout + done.stderr
        assert not commands_in(done)


@pytest.mark.parametrize("name", ["::error::x", "\u00a0::error::x", "\u200b:\u200b:error::x"])
def test_no_path_or_argument_becomes_a_command(place, name):
    shutil.copytree(place / "feedstock", place / f"{name}/one")
    (place / f"{name}/other").mkdir()
    listed = place.run("lint", name, "--pinning=pinning")
    assert "left out 1 folder" in listed.stderr
    assert not commands_in(listed)
    assert not commands_in(place.run("##[error]x", "--format=json", expect=2))


def stray_migrators(place, count, folder="feedstock"):
    """A warning for each."""
    names = (f"{folder}/.ci_support/migrations/{'m' * 100}{n}.yml" for n in range(count))
    place.write(dict.fromkeys(names, "migrator_ts: 1\n"))


@pytest.mark.parametrize("count", [9, 10, 11, 25])
def test_at_most_ten_annotations_and_no_finding_lost(place, count):
    stray_migrators(place, count)
    lines = place.call("lint", "--format=github").stdout.splitlines()
    assert sum(line.startswith("::warning ") for line in lines) == min(count, 10)
    assert sum("ignored-config" in line for line in lines) == count
    assert (f"{count - 9} more warnings" in lines[-1]) == (count > 10)


def test_a_fleet_shares_the_limits(place):
    for number in range(20):
        shutil.copytree(place / "feedstock", place / f"fleet/f{number}")
        stray_migrators(place, 120, f"fleet/f{number}")
    log = place.run("lint", "fleet", "--pinning=pinning", "--format=github").stdout
    assert len(re.findall("^::warning ", log, re.M)) == 10
    summary = place.run("lint", "fleet", "--pinning=pinning", "--format=markdown").stdout
    assert len(summary.encode()) < 1 << 20
    assert "more feedstocks left out" in summary
    assert summary.endswith("**20 feedstocks: 20 fine**\n")


def test_markdown_fits_in_a_comment(place):
    stray_migrators(place, 300)
    comment = place.call("lint", "--format=markdown").stdout
    assert len(comment) < 65_536
    left_out = int(re.search(r"(\d+) more findings left out", comment)[1])
    assert comment.count("**warning**") + left_out == 300


def many_jobs(place, count):
    place.write({CONFIG: "zlib:\n" + "".join(f"  - 1.{n}{'0' * 150}\n" for n in range(count))})


def test_a_long_diff_is_cut_with_its_block_closed(place):
    many_jobs(place, 290)
    comment = place.call("check", "--format=markdown", expect=1).stdout
    assert len(comment) < 65_536
    assert re.search(r"\n```\n\n\d+ lines left out", comment)


def test_a_matrix_has_1_to_256_jobs(place):
    many_jobs(place, 256)
    assert len(json.loads(place.call("solve", "--format=github-matrix").stdout)["include"]) == 256
    many_jobs(place, 257)
    place.call("solve")
    refused = place.call("solve", "--format=github-matrix", expect=1)
    assert (refused.stdout, "this one has 257" in refused.stderr) == ("", True)
    none = place.call("solve", "--format=github-matrix", "--platform=osx-64", expect=1)
    assert "this one has 0" in none.stderr


@pytest.mark.parametrize("arguments", [["lint"], ["check"], ["lint", "absent"], ["lint", "--no"]])
def test_sarif_describes_each_rule(place, arguments):
    stray_migrators(place, 1)
    log = json.loads(place.call(*arguments, "--format=sarif", expect=None).stdout)["runs"][0]
    described = log["tool"]["driver"]["rules"]
    assert (
        {rule["id"] for rule in described} == {each["ruleId"] for each in log["results"]} != set()
    )
    for rule in described:
        (page,) = json.loads(place.run("rule", rule["id"], "--format=json").stdout)["rules"]
        assert rule["shortDescription"]["text"] == page["summary"]
        assert page["page"] in rule["help"]["markdown"]
        assert len(page["summary"]) < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["defaultConfiguration"]["level"] == page["severity"]
