"""Everything that conda-forge.yml says is heard, or has a finding."""

import pytest

FORGE = "feedstock/conda-forge.yml"
PINNING = """\
zlib:
  - 1.2
hdf5:
  - 1.12
docker_image:
  - old/image  # [os.environ.get("DEFAULT_LINUX_VERSION", "alma8") == "alma8"]
  - new/image  # [os.environ.get("DEFAULT_LINUX_VERSION", "alma8") == "alma9"]
  - own/image  # [os.environ.get("DEFAULT_LINUX_VERSION", "alma8") == "alma9b"]
"""
SOUND = """\
azure:
  max_parallel: 20
  settings_win:
    timeoutInMinutes: 400
build_platform:
  linux_aarch64: linux_64
  linux_ppc64le: linux_64  # slow
  osx_arm64: osx_64
bot:
  automerge: true
provider:
  win_arm64: azure
os_version:
  linux_64: alma9
max_py_ver: '39'
test: native
"""

# What is replaced in SOUND, by what, and the rule that reports it. --fix gives SOUND back.
SLIPS = [
    ("build_platform", "build_platfom", "misspelled-setting"),
    ("build_platform", "build-platform", "misspelled-setting"),
    ("provider", "Providers", "misspelled-setting"),
    ("os_version", "os_verison", "misspelled-setting"),
    ("alma9", "alma9,", "misspelled-setting"),
    ("alma9", "Alma-9", "misspelled-setting"),
    ("linux_aarch64", "linux_arch64", "misspelled-platform"),
    ("linux_aarch64", "linux_arm64", "invalid-forge-config"),
    ("linux_aarch64", "linux-aarch64", "invalid-forge-config"),
    ("osx_arm64", "macos_aarch64", "invalid-forge-config"),
    ("osx_arm64", "osx_arm46", "misspelled-platform"),
    ("osx_64", "osx_64;", "misspelled-platform"),
    ("osx_64", "osx-64", "invalid-forge-config"),
    ("osx_64", "osx_x86_64", "invalid-forge-config"),
    ("  linux_64:", "  linux64:", "misspelled-platform"),
    (": azure", ": Azure", "misspelled-provider"),
    (": azure", ": azrue", "misspelled-provider"),
    (": azure", ": azure-pipelines", "misspelled-provider"),
    (": azure", ": azure.", "misspelled-provider"),
    (": azure", ": [azure]", "invalid-forge-config"),
    (": azure", ":\n    - 'azure'", "invalid-forge-config"),
    ("  osx_arm64", "osx_arm64", "misplaced-setting"),
    (
        "  linux_ppc64le: linux_64  # slow\n  ",
        "linux_ppc64le: linux_64  # slow\n",
        "misplaced-setting",
    ),
    ("  win_arm64", "win_arm64", "misplaced-setting"),
    ("  linux_64:", "linux_64:", "misplaced-setting"),
    ("provider:", "  provider:", "misplaced-setting"),
    ("provider:\n", "  provider:\n  ", "misplaced-setting"),
    ("os_version:", "  os_version:", "misplaced-setting"),
    ("  linux_aarch64", "linux_aarch64", "invalid-yaml"),
    ("  linux_ppc64le", "linux_ppc64le", "invalid-yaml"),
    ("  linux_ppc64le", "    linux_ppc64le", "invalid-yaml"),
    ("  linux_aarch64", "   linux_aarch64", "invalid-yaml"),
    ("  osx_arm64", "\tosx_arm64", "invalid-yaml"),
    ("provider:", "provider", "invalid-yaml"),
    ("win_arm64: ", "win_arm64:", "invalid-forge-config"),
    ("'39'", "39", "invalid-forge-config"),
    ("20", "'20'", "invalid-forge-config"),
    ("test: native\n", "test: native\ndocker:\n", "invalid-forge-config"),
    ("provider:", "---\nprovider:", "ignored-setting"),
]

SAVED_FORMS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}


@pytest.fixture
def feedstock(place):
    place.write({"pinning/conda_build_config.yaml": PINNING, FORGE: SOUND})
    return place


def lint(place, settings):
    place.write({FORGE: settings})
    return place.findings()


def verdicts(place, settings):
    return [f"{each['severity']} {each['rule']}" for each in lint(place, settings)]


def fixed(place, settings):
    place.write({FORGE: settings})
    place.call("lint", "--fix", expect=None)
    return (place / FORGE).read_bytes().decode()


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize(("right", "wrong", "rule"), SLIPS)
def test_a_slip_is_reported_and_undone(feedstock, right, wrong, rule, form):
    saved = SAVED_FORMS[form]
    broken = saved(SOUND.replace(right, wrong, 1))
    assert f"error {rule}" in verdicts(feedstock, broken)
    assert fixed(feedstock, broken) == saved(SOUND)


@pytest.mark.parametrize(
    "settings",
    [
        SOUND,
        "provider: {win: None, osx: disabled, linux_aarch64: false}\n",
        "provider: {linux_aarch64: default}\nbuild_platform: {linux_aarch64: linux_64}\n",
        "provider: {osx_arm64: default}\nbuild_platform: {osx_64: osx_arm64}\n",
        "provider: {linux: azure, linux_64: azure}\n",
        "os_version: {linux_64: alma9b, linux_ppc64le: alma8}\n",
        "build_platform: {linux_new: linux_64}\nos_version: {linux_new: alma9}\n",
        "build_platform:\n  <<: {osx_arm64: linux_64}\n  osx_arm64: osx_64\n",
        "x-common: &common {timeoutInMinutes: 9}\nazure: {settings_osx: *common}\n",
        "azure: {settings_linux: {container: a, variables: {test: b}}}\ntravis: {secure: {}}\n",
        "workflow_settings:\n  pagefile_size:\n    - os: [win]\n      value: 16\n",
        "bot: {automerge: version, something_new: 1}\nconda_forge_output_validation: True\n---\n",
    ],
)
def test_sound_settings_have_no_finding(feedstock, settings):
    assert verdicts(feedstock, settings) == []


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("channels: {sources: [conda-forge]}\n", "note ignored-setting"),
        ("provider: {solaris_sparc: azure}\n", "note ignored-setting"),
        ("test: all  # [linux]\n", "note ignored-setting"),
        ("test: all\n---\ntest: native\n", "note ignored-setting"),
        ("build_with_mambabuild: true\nconda_build_tool: conda-build\n", "note ignored-setting"),
        (
            "azure: {free_disk_space: true}\nworkflow_settings: {free_disk_space: max}\n",
            "note ignored-setting",
        ),
        ("test: all\ntest: native\n", "note repeated-setting"),
        ("provider:\n  win: None\nprovider:\n  win: None\n", "note repeated-setting"),
        ("provider:\n  win: None\n  win: azure\n", "warning repeated-setting"),
        ("bot:\n  inspection: hint\nautomerge: true\n", "note misplaced-setting"),
        ("provider:\n  osx_arm64: osx_64\n", "error misplaced-setting"),
        (
            "provider:\n  osx_arm64: osx_64\nbuild_platform:\n  osx_arm64: osx_64\n",
            "note misplaced-setting",
        ),
        ("test: something\n", "note misspelled-setting"),
        ("test: natvie\n", "warning misspelled-setting"),
        ("azure: {max_paralel: 2}\n", "warning misspelled-setting"),
        ("private_upload: flase\n", "warning misspelled-setting"),
        ("provder: {linux_64: default}\n", "warning misspelled-setting"),
        (
            "workflow_settings: {pagefile_size: [{platfrom: win_64, value: 1}]}\n",
            "warning misspelled-setting",
        ),
        ("provider: {win_64: jenkins}\n", "warning misspelled-provider"),
        ("provider: {osx-arm64: default}\n", "warning misspelled-platform"),
        ("build_platform: {osx_64: osx_arm64}\n", "warning provider-without-effect"),
        ("build_platform: {osx_arm64: osx_arm64}\n", "note provider-without-effect"),
        ("provider: {win: azure, win_64: None}\n", "warning provider-without-effect"),
        ("provider: {win: azure, win_64: default}\n", "note provider-without-effect"),
        ("provider: {win: null}\n", "note provider-without-effect"),
        ("provider: {osx: native}\n", "warning provider-without-effect"),
        (
            "provider: {osx_arm64: None}\nbuild_platform: {osx_arm64: osx_64}\n",
            "warning provider-without-effect",
        ),
    ],
)
def test_the_severity_follows_the_harm(feedstock, settings, verdict):
    assert verdicts(feedstock, settings) == [verdict]


@pytest.mark.parametrize(
    ("settings", "meanings"),
    [
        ("build_platform:\n  linux_ppc64l: linux_64\n", ["linux_ppc64:", "linux_ppc64le:"]),
        ("provider:\n  linux_aarch64: true\n", ["default"]),
        ("provider:\n  osx_64: [azure, github_actions]\n", ["azure", "github_actions"]),
        ("build_platform:\n  osx_64: osx_arm64\n", ["osx_arm64: default"]),
    ],
)
def test_a_slip_with_several_meanings_gets_suggestions(feedstock, settings, meanings):
    (finding,) = lint(feedstock, settings)
    added = [each["diff"].rsplit("\n+", 1)[1] for each in finding["suggestions"]]
    assert len(added) == len(meanings)
    assert all(any(meaning in line for line in added) for meaning in meanings)
    assert fixed(feedstock, settings) == settings


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        (
            "build_platform:  # cross\n  osx_arm64: osx_64\n"
            "build_platform:\n    linux_aarch64: linux_64\n",
            "# cross\nbuild_platform:\n    osx_arm64: osx_64\n    linux_aarch64: linux_64\n",
        ),
        (
            "build_platform:\n  osx_arm64: osx_64\ntest: all\nlinux_aarch64: linux_64",
            "build_platform:\n  osx_arm64: osx_64\n  linux_aarch64: linux_64\ntest: all\n",
        ),
        (
            "github:\n  provider:\n    win: None\n  branch_name: main\n",
            "github:\n  branch_name: main\nprovider:\n  win: None\n",
        ),
        ("osx_arm64: osx_64\ntest: all\n", "test: all\nbuild_platform:\n  osx_arm64: osx_64\n"),
        ('"provder":\n  "win": "None"\n', '"provider":\n  "win": "None"\n'),
        (
            "build_platform:\n  osx-arm64: osx-64\n  linux-aarch64: linux_64  # slow\n",
            "build_platform:\n  osx_arm64: osx_64\n  linux_aarch64: linux_64  # slow\n",
        ),
    ],
)
def test_a_repair_moves_lines_with_their_comments(feedstock, broken, mended):
    assert fixed(feedstock, broken) == mended


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("linux_64, win_64", "[linux_64, win_64]"),
        ("[linux_64, win-64]", "[linux_64, win_64]"),
        ("\n  - linux_64\n    - win_64", "\n  - linux_64\n  - win_64"),
    ],
)
def test_slips_in_noarch_platforms(feedstock, broken, mended):
    recipe = "package:\n  name: p\n  version: 1\nbuild:\n  noarch: generic\n"
    feedstock.write({"feedstock/recipe/meta.yaml": recipe})
    assert fixed(feedstock, f"noarch_platforms: {broken}\n") == f"noarch_platforms: {mended}\n"


@pytest.mark.parametrize(
    "settings", ["conda_build_tol: rattler-build\n", "conda_build_tool: ratler_build\n", ""]
)
def test_the_tool_is_made_to_fit_the_recipe(feedstock, settings):
    (feedstock / "feedstock/recipe/meta.yaml").unlink()
    feedstock.write({"feedstock/recipe/recipe.yaml": "package:\n  name: p\n  version: 1\n"})
    assert fixed(feedstock, settings) == "conda_build_tool: rattler-build\n"


def test_each_setting_that_fails_is_reported_and_mended(feedstock):
    settings = "max_py_ver: 39\nmin_py_ver: 36\n"
    assert verdicts(feedstock, settings) == ["error invalid-forge-config"] * 2
    assert fixed(feedstock, settings) == "max_py_ver: '39'\nmin_py_ver: '36'\n"
