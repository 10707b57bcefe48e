"""A channel's name goes through conda's settings, and no host is built in."""

import json

import pytest
from small_channel import Package, channel_files, write_files

RECIPE = "package: {name: demo, version: '1'}\nrequirements:\n  host:\n    - libz\n"


@pytest.fixture
def site(varsolve):
    write_files(varsolve.folder, {"demo/meta.yaml": RECIPE})
    folder = varsolve.folder / "site"
    for name, version in {"main": "1", "main/label/rc": "2", "elsewhere/team": "3"}.items():
        write_files(folder / name, channel_files([Package("libz", version)]))
    return folder.as_uri()


def installed(varsolve, *flags, **env):
    flags = ["--pinning=none", "--platform=linux-64", *flags]
    code, answer = varsolve.json("resolve", "demo", *flags, **env)
    if code == 0:
        return answer["jobs"][0]["packages"][0]["installed"]["host"][0]
    return " ".join([answer["findings"][0]["message"], *answer["findings"][0]["notes"]])


def settings(varsolve, text):
    write_files(varsolve.folder, {"home/.condarc": text})


def test_a_name_goes_after_the_alias(varsolve, site):
    assert installed(varsolve, "--channel=main", CONDA_CHANNEL_ALIAS=site) == "libz 1 0"
    settings(varsolve, f"\ufeffchannel_alias: {site}/  \r\n")
    assert installed(varsolve, "--channel=main/label/rc") == "libz 2 0"


def test_a_variable_wins_over_the_file(varsolve, site):
    settings(varsolve, f"channel_alias: {site}/nowhere\n")
    assert installed(varsolve, "--channel=main", CONDA_CHANNEL_ALIAS=site) == "libz 1 0"


def test_a_custom_channel_wins_over_the_alias(varsolve, site):
    settings(varsolve, f"channel_alias: {site}\ncustom_channels:\n  team: ${{SITE}}/elsewhere\n")
    assert installed(varsolve, "--channel=team", SITE=site) == "libz 3 0"


def test_defaults_are_several_channels_of_one_priority(varsolve, site):
    settings(varsolve, f"channel_alias: {site}\ndefault_channels: [main, main/label/rc]\n")
    assert installed(varsolve, "--channel=defaults") == "libz 2 0"


@pytest.mark.parametrize("program", ["conda", "mamba", "micromamba"])
def test_a_program_on_the_path_is_asked(varsolve, site, program):
    parts = {"scheme": "file", "location": site.removeprefix("file://"), "name": None}
    answer = json.dumps({"channel_alias": parts if program == "conda" else site})
    write_files(varsolve.folder, {f"bin/{program}": f"#!/bin/sh\necho '{answer}'\n"})
    (varsolve.folder / "bin" / program).chmod(0o755)
    assert installed(varsolve, "--channel=main") == "libz 1 0"


def test_with_no_setting_the_error_says_what_to_set(varsolve, site):
    assert "CONDA_CHANNEL_ALIAS" in installed(varsolve, "--channel=conda-forge")
    assert "--channel" in installed(varsolve)


def test_broken_settings_are_named_and_not_quoted(varsolve, site):
    settings(varsolve, "channel_alias: [https://host.invalid/t/hidden\n")
    done = varsolve.run("resolve", "demo", "--pinning=none", "--channel=main")
    assert (done.returncode, ".condarc:" in done.stderr) == (2, True)
    assert "hidden" not in done.stderr


@pytest.mark.parametrize(("order", "got"), [("main,main/label/rc", 1), ("main/label/rc,main", 2)])
def test_a_job_has_its_own_channels_in_strict_priority(varsolve, site, order, got):
    config = f"channel_sources:\n  - {order}\n"
    write_files(varsolve.folder, {"demo/conda_build_config.yaml": config})
    assert installed(varsolve, CONDA_CHANNEL_ALIAS=site) == f"libz {got} 0"
    assert installed(varsolve, f"--channel={site}/elsewhere/team") == "libz 3 0"


def test_a_job_with_no_channels_takes_those_of_conda(varsolve, site):
    settings(varsolve, f"channel_alias: {site}\nchannels: [main/label/rc, main]\n")
    assert installed(varsolve) == "libz 2 0"
