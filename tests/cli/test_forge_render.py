"""What a render makes of conda-forge.yml. The answers are those of conda-smithy 2026.8.5."""

import json

import pytest
from place import shared

FORGE = "feedstock/conda-forge.yml"
USUAL = "linux-64 osx-64 win-64"

PLATFORMS = {
    "": USUAL,
    "[]\n": USUAL,
    "---\n---\nprovider: {win: None}\n": USUAL,
    "# first\n---\nprovider: {win: None}\n---\n": "linux-64 osx-64",
    "provider: {win: None}\n...\n---\nprovider: {osx: None}\n": "linux-64 osx-64",
    "<<: {provider: {win: None}}\n": "linux-64 osx-64",
    "build_platform: {<<: {linux_aarch64: linux_64}}\n": "linux-64 linux-aarch64 osx-64 win-64",
    "build_platform: {osx_arm64: x, osx_arm64: osx_64}\n": "linux-64 osx-64 osx-arm64 win-64",
    "build_platform: {linux_aarch64: 'linux_64,'}\n": USUAL,
    "build_platform: {osx_64: osx_arm64}\n": "linux-64 win-64",
    "build_platform: {linux_s390x: linux_64}\n": "linux-64 linux-s390x osx-64 win-64",
    "build_platform: {linux_new: linux_64}\nos_version: {linux_new: alma9}\n": (
        "linux-64 linux-new osx-64 win-64"
    ),
    "provider: {win: false}\n": "linux-64 osx-64",
    "provider: {win: null}\n": USUAL,
    "provider: {win_64: true}\n": "linux-64 osx-64",
    "provider: {win_64: circleci}\n": "linux-64 osx-64",
    "provider: {osx_64: 'azure,'}\n": "linux-64 win-64",
    "provider: {linux: native}\n": "osx-64 win-64",
    "provider: {win_32: native}\n": USUAL,
    "provider: {linux_s390x: azure}\n": "linux-64 linux-s390x osx-64 win-64",
    "provider: {osx_64: None}\nazure: {max_parallel: }\n": "linux-64 win-64",
    "os_version: {linux_aarch64: 9, linux_64: false}\n": USUAL,
    "azure: {force: false}\nmatrix: []\ndocker: {image: ''}\nprovider: {}\nsecrets: []\n": USUAL,
    "max_py_ver: '39'\nmin_py_ver: 3.1.0\nconfig_version: 09\n": USUAL,
    "bot:\nconda_build:\nshellcheck:\ntest:\n": USUAL,
}

# The text that is marked, in each file on which a rerender fails.
FAILURES = {
    "- a\n": "- a",
    "a: 1\n---\n[\n": "[",
    "on: push\n": "on",
    "provider:\n": "provider",
    "azure:\n": "azure",
    "github_actions: true\n": "true",
    "os_version:\n": "os_version",
    "travis: []\n": "travis",
    "azure: {settings_win: {pool: }}\n": "pool",
    "azure: {force: true}\n": "true",
    "azure: {max_parallel: '5'}\n": "5",
    "docker: {image: a/b}\n": "a/b",
    "matrix: [a]\n": "matrix",
    "conda_build_tool_deps: boa\n": "boa",
    "conda_build_tool: rattler-build\n": "rattler-build",
    "conda_install_tool:\n": "conda_install_tool",
    "max_py_ver: 39\n": "39",
    "min_r_ver: 3.10\n": "3.10",
    "config_version: 2\n": "2",
    "compiler_stack: no\n": "no",
    "os_version: {linux_64: 9}\n": "9",
    "test:\n  provider: {}\n": "test",
    "secrets: TOKEN\n": "TOKEN",
    "remote_ci_setup: [1]\n": "remote_ci_setup",
    "choco:\n": "choco",
    "workflow_settings: {pagefile_size: [{os: linux}]}\n": "pagefile_size",
    "provider: {osx_64: [azure]}\n": "osx_64",
    "provider: {linux_s390x: default}\n": "default",
    "provider: {win_32: github_actions}\n": "github_actions",
    "provider: {freebsd_64: azure}\n": "azure",
    "build_platform: {osx_arm64: }\n": "osx_arm64",
    "build_platform: {osx-arm64: osx_64}\n": "osx-arm64",
    "build_platform: {osx_arm64: None}\n": "None",
    "build_platform: {linux_new: linux_64}\n": "linux_new",
    "build_platform: {wasi_wasm32: linux_64}\n": "wasi_wasm32",
}


def render(place, settings, *arguments, expect=0):
    place.write({FORGE: settings})
    return json.loads(place.call("render", "--format=json", *arguments, expect=expect).stdout)


def platforms_of(report):
    return " ".join(sorted({job["platform"] for job in report["jobs"]}))


@pytest.mark.parametrize("settings", PLATFORMS)
def test_what_conda_smithy_accepts_gives_its_platforms(place, settings):
    assert platforms_of(render(place, settings)) == PLATFORMS[settings]


@pytest.mark.parametrize("settings", FAILURES)
def test_what_conda_smithy_fails_on_is_an_error_at_its_place(place, settings):
    report = render(place, settings, expect=1)
    (error,) = report["findings"]
    line = settings.splitlines()[error["line"] - 1]
    assert error["file"] == "conda-forge.yml"
    marks = next(row for row in place.call("render", expect=1).stderr.splitlines() if "^" in row)
    underline = marks.partition("| ")[2]
    assert line[underline.index("^") : underline.rindex("^") + 1] == FAILURES[settings]
    assert not report["jobs"]
    assert error["message"] in [finding["message"] for finding in place.findings()]


def test_a_platform_that_the_recipe_skips_needs_no_runner(place):
    recipe = (place / "feedstock/recipe/meta.yaml").read_text()
    place.write({"feedstock/recipe/meta.yaml": recipe + "build:\n  skip: true  # [s390x]\n"})
    assert platforms_of(render(place, "provider: {linux_s390x: default}\n")) == USUAL


def test_matrix_is_passed_over_beside_a_config(place):
    place.write({"feedstock/recipe/conda_build_config.yaml": "zlib:\n  - 1.3\n"})
    assert platforms_of(render(place, "matrix: [a]\n")) == USUAL


def test_3_57_does_not_read_workflow_settings(place):
    assert platforms_of(render(place, "workflow_settings:\n", "--emulate=3.57")) == USUAL
    render(place, "workflow_settings:\n", expect=1)


@pytest.mark.parametrize(
    ("settings", "labelled"),
    [
        ("", "linux-64 win-64"),
        ("github_actions: {enabled: true}\n", USUAL),
        ("provider: {osx: default, win: azure}\n", "linux-64 osx-64"),
    ],
)
def test_jobs_keep_their_labels_where_github_actions_is_enabled(place, settings, labelled):
    place.write({"feedstock/recipe/conda_build_config.yaml": "github_actions_labels:\n  - big\n"})
    jobs = [job for job in render(place, settings)["jobs"] if "big" in json.dumps(job)]
    assert platforms_of({"jobs": jobs}) == labelled


def call_on_case(place, command, case, *arguments, expect):
    folder = shared("faults") / case
    pinning = f"--pinning={folder / 'pinning'}"
    done = place.run(command, folder / "feedstock", pinning, *arguments, expect=expect)
    return done.stdout


@pytest.mark.parametrize("command", ["render", "lint"])
@pytest.mark.parametrize(
    "case",
    ["azure-force", "docker-image", "empty-section", "emscripten", "matrix", "number", "s390x"],
)
def test_shared_cases_on_which_a_rerender_fails(place, command, case):
    report = call_on_case(place, command, f"rerender-fails-{case}", "--format=json", expect=1)
    assert [finding["rule"] for finding in json.loads(report)["findings"]] == [
        "invalid-forge-config"
    ]


@pytest.mark.parametrize("case", ["forge-second-document", "gha-enabled", "provider-substring"])
def test_shared_cases_give_their_job_files(place, case):
    call_on_case(place, "render", case, "--out=out", expect=0)
    written, expected = (
        {path.name: path.read_bytes() for path in folder.iterdir()}
        for folder in (place / "out", shared("faults") / case / "expected")
    )
    assert written == expected


def test_shared_case_with_a_merge_key(place):
    report = call_on_case(place, "render", "forge-merge-key", "--format=json", expect=0)
    assert platforms_of(json.loads(report)) == "linux-64 linux-aarch64 osx-64 win-64"


def test_shared_case_with_a_misspelled_provider(place):
    output = call_on_case(place, "lint", "provider-substring", expect=1)
    assert "error[misspelled-provider]: `circleci`" in output
    assert "conda-forge.yml:3" in output
