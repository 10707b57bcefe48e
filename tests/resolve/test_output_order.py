"""rattler-build's order of builds and tests, and what each output sees of the others."""

import json

import pytest
from real_build import real_build
from small_channel import Package, channel_files, write_files

CHANNEL = [
    Package("lib", "0.5"),
    Package("libz", "1.5", exports={"weak": ["libz >=1.5,<2.0a0"]}),
    Package("libz", "2.1", exports={"weak": ["libz >=2.1,<3.0a0"]}),
    Package("uses-new", depends=["new"]),
    Package("uses-lib", depends=["lib"]),
]


def output(name, more=None, **requirements):
    tested = {"package": {"name": name}, "tests": [{"script": "echo"}]}
    return tested | {"requirements": requirements} | (more or {})


STAGING = {"staging": {"name": "base"}, "requirements": {"host": ["libz 1.*"]}}
HEIR = {"inherit": "base"}
NOARCH_HEIR = HEIR | {"build": {"noarch": "generic"}}

# The outputs, and whether they can be built.
ORDERS = {
    "a dependency needs a later output": ([output("a", run=["uses-new"]), output("new")], False),
    "a dependency needs an earlier one": ([output("new"), output("a", run=["uses-new"])], True),
    "a test waits for what it names": ([output("a", run=["new"]), output("new")], True),
    "it waits for no more": (
        [output("a", run=["b"]), output("b", run=["new"]), output("new")],
        False,
    ),
    "a pin makes the build wait": (
        [output("a", run=["${{ pin_subpackage('b') }}"]), output("b", run=["new"]), output("new")],
        True,
    ),
    "a later output hides nothing": (
        [output("a", run=["uses-lib", "libz 2.*"]), output("lib", run=["libz <2"])],
        True,
    ),
    "an older build is asked for": ([output("lib"), output("a", host=["lib <1"])], True),
    "the first heir decides the exports": (
        [STAGING, output("b", HEIR), output("a", NOARCH_HEIR, run=["libz 2.*"])],
        False,
    ),
    "also if that is noarch": (
        [STAGING, output("b", NOARCH_HEIR), output("a", HEIR, run=["libz 2.*"])],
        True,
    ),
    "a name to ignore in capitals": (
        [
            output(
                "a", host=["libz 1.*"], run=["libz 2.*"], ignore_run_exports={"by_name": ["LibZ"]}
            )
        ],
        True,
    ),
}


@pytest.mark.parametrize("name", ORDERS)
def test_the_verdict_is_that_of_a_real_build(varsolve, name):
    outputs, builds = ORDERS[name]
    recipe = {"recipe": {"name": "demo", "version": "1.0"}, "outputs": outputs}
    write_files(varsolve.folder, {"demo/recipe.yaml": json.dumps(recipe, indent=1)})
    channel = write_files(varsolve.folder / "channel", channel_files(CHANNEL))
    code, answer = varsolve.json("resolve", "demo", "--platform=linux-64", "--channel=channel")
    assert (code, answer["jobs"][0]["status"]) == ((0, "solves") if builds else (1, "fails"))
    records, log = real_build(varsolve.folder, [channel], is_v1=True)
    assert (records is not None) == builds, log[-3000:]
    assert builds or "Cannot solve" in " ".join(log.replace("│", "").split())
