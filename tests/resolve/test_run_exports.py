"""Each rule of run exports gives the verdict and the packages of a real build with its tests.

A conda-build takes a quarter of a minute, so only a few run unless VARSOLVE_ALL_BUILDS is set.
"""

import os

import pytest
from export_cases import CASES, FIRST_CHANNEL, SECOND_CHANNEL, recipe_files
from real_build import real_build
from small_channel import channel_files, write_files

ALWAYS_BUILT = ["strong-virtual-in-the-hash"]


@pytest.fixture(scope="module")
def channels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("channels")
    return [
        write_files(folder / "first", channel_files(FIRST_CHANNEL, with_run_exports=True)),
        write_files(folder / "second", channel_files(SECOND_CHANNEL)),
    ]


def resolved(varsolve, channels, name, is_v1):
    recipe = write_files(varsolve.folder / "demo", recipe_files(CASES[name], is_v1))
    flags = [f"--channel={channel}" for channel in channels]
    code, answer = varsolve.json("resolve", recipe, "--pinning=none", "--platform=linux-64", *flags)
    (job,) = answer["jobs"]
    assert code == {"solves": 0, "fails": 1}[job["status"]]
    return job


@pytest.mark.parametrize("is_v1", [False, True], ids=["meta", "v1"])
@pytest.mark.parametrize("name", CASES)
def test_the_verdict(varsolve, channels, name, is_v1):
    job = resolved(varsolve, channels, name, is_v1)
    expected = (is_v1 and CASES[name].v1) or CASES[name]
    if expected.fails:
        (reason,) = job["reasons"]
        assert reason.startswith((f"the {expected.fails} environment", expected.fails))
    else:
        assert job["status"] == "solves"
        assert sorted(job["packages"][-1]["requirements"]["run"]) == expected.run


@pytest.mark.parametrize("is_v1", [False, True], ids=["conda-build", "rattler-build"])
@pytest.mark.parametrize("name", CASES)
def test_a_real_build_agrees(varsolve, channels, name, is_v1):
    if not (is_v1 or name in ALWAYS_BUILT or os.environ.get("VARSOLVE_ALL_BUILDS")):
        pytest.skip("set VARSOLVE_ALL_BUILDS to run every conda-build")
    job = resolved(varsolve, channels, name, is_v1)
    records, log = real_build(varsolve.folder, channels, is_v1)
    assert (job["status"] == "solves") == (records is not None), log[-3000:]
    if records is None:
        # It fails for the same packages, and not for some fault of this test.
        words = job["reasons"][0].replace(":", " ").replace(",", " ").split()
        known = {"absent", *(package.name for package in SECOND_CHANNEL)}
        assert any(word in log for word in words if word in known), log[-3000:]
        return
    assert {
        each["name"]: (
            each["build"],
            sorted(each["requirements"]["run"]),
            sorted(each["requirements"]["run_constraints"]),
        )
        for each in job["packages"]
    } == {
        each["name"]: (
            each["build"],
            sorted(each.get("depends", [])),
            sorted(each.get("constrains", [])),
        )
        for each in records
    }
