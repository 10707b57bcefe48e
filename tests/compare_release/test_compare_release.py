"""scripts/compare-release, on programs that print a prepared answer."""

import json
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(CHECKOUT))

from tools.compare_release.cases import read_group  # noqa: E402
from tools.compare_release.cli import main  # noqa: E402
from tools.compare_release.planted import plant  # noqa: E402
from tools.compare_release.questions import sample_pairs, written_pairs  # noqa: E402

FIX = {"description": "d", "proof": "p", "diff": "-a\n+b\n", "safety": "safe", "target": "pinning"}
FINDING = {
    "rule": "no-jobs",
    "severity": "error",
    "message": "nothing is built",
    "file": "recipe/meta.yaml",
    "line": 3,
    "platforms": ["linux-64"],
    "culprits": [{"file": "conda-forge.yml", "line": 1, "label": "here"}],
    "fix": FIX,
}
OTHER = FINDING | {"rule": "repeated-key"}


def answer(*findings, zlib="1.3", then=""):
    """A shell script's body, which prints a report and then runs `then`."""
    job = {"name": "linux_64_", "platform": "linux-64", "variant": {"zlib": [zlib]}}
    return f"cat <<'END'\n{json.dumps({'findings': findings, 'jobs': [job]})}\nEND\n{then}\n"


@pytest.fixture
def compare(tmp_path, capsys):
    def run(old, new, *flags):
        for name, body in (("old", old), ("new", new)):
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}")
            (tmp_path / name).chmod(0o755)
        programs = [str(tmp_path / "old"), str(tmp_path / "new")]
        code = main([*programs, "--groups=examples", "--cases=conflict", "--commands=lint", *flags])
        return code, capsys.readouterr().out

    return run


def test_equal_answers_give_only_the_count(compare):
    assert compare(
        answer(FINDING), answer(FINDING), "--commands=all", "--keys=1", "--values=2"
    ) == (
        0,
        "1 cases, 9 calls: 9 the same, 0 differ, 0 only in order or wording\n",
    )


@pytest.mark.parametrize(
    ("new", "shown"),
    [
        (answer(FINDING, then="exit 1"), "exit code: 0 -> 1"),
        (answer(FINDING, zlib="1.2"), '+ job: linux_64_ has zlib ["1.2"]'),
        (answer(FINDING | {"line": 4}), "+ findings: error[no-jobs] recipe/meta.yaml:4"),
        (answer(FINDING | {"culprits": []}), "culprits conda-forge.yml:1"),
        (answer(FINDING | {"fix": FIX | {"safety": "unsafe"}}), "unsafe, in the pinning"),
        (answer(FINDING | {"fix": FIX | {"diff": "-a\n+c\n"}}), "+ +c"),
        (answer(FINDING, FINDING), "+ findings: error[no-jobs]"),
        ("echo crashed", "no JSON"),
    ],
)
def test_a_difference_of_substance_fails(compare, new, shown):
    code, output = compare(answer(FINDING), new)
    assert code == 1
    assert output.startswith("DIFFERS examples/migrator-conflict: lint\n")
    assert shown in output


@pytest.mark.parametrize(
    "new",
    [
        answer(OTHER, FINDING),
        answer(FINDING | {"message": "no job"}, OTHER),
        answer(FINDING | {"fix": FIX | {"proof": "q"}}, OTHER),
    ],
)
def test_order_and_wording_are_shown_and_pass(compare, new):
    code, output = compare(answer(FINDING, OTHER), new)
    assert code == 0
    assert output.startswith("wording ")


def test_the_text_format_is_compared_on_request(compare):
    underlined = answer(then='case "$*" in *json*) ;; *) echo ^^^ ;; esac')
    assert "^^^" not in compare(answer(), underlined)[1]
    assert "+^^^" in compare(answer(), underlined, "--text")[1]


def test_fixes_are_compared_on_a_copy(compare):
    code, output = compare(answer(), answer(then="touch feedstock/added"), "--commands=fix")
    assert code == 1
    assert "file added: untouched -> written" in output
    assert not (CHECKOUT / "examples/migrator-conflict/feedstock/added").exists()


def test_cpu_mode_gives_a_ratio_for_each_command(compare):
    code, output = compare(answer(), answer(), "--cpu", "--commands=all")
    assert code == 0
    assert [line.split(":")[0] for line in output.splitlines()[::2]] == ["render", "lint"]


def test_questions_come_from_lines_whatever_their_selector():
    text = "migrator_ts: 1\nzlib:  # [linux]\n  - '1.2'  # [osx]\nmpi: nompi\nzip_keys:\n  - - a\n"
    assert list(written_pairs(text)) == [("zlib", "1.2"), ("mpi", "nompi")]


def test_values_in_no_job_are_asked_first():
    case = next(each for each in read_group("examples", Path()) if "conflict" in each.name)
    jobs = [{"variant": {"cuda_compiler_version": ["10.2", "11.0"]}}]
    assert sample_pairs(case, jobs)[0] == ("cuda_compiler_version", "10.1")


def test_a_seed_plants_a_slip_without_running_varsolve(tmp_path):
    shared = CHECKOUT.parent / "shared"
    if not (shared / "tools/plant-mistakes").exists():
        pytest.skip("needs ../shared/tools/plant-mistakes")
    (case,) = plant(range(15, 16), shared, tmp_path)
    clean = shared / "corpus/cases" / case.name.removeprefix("planted/15-forge-typo-")
    forge = "conda-forge.yml"
    assert (case.feedstock / forge).read_text() != (clean / "feedstock" / forge).read_text()
