"""What `resolve` and --resolve say of a feedstock."""

import json
import shutil
from pathlib import Path

import pytest
from loopback import Server
from small_channel import Package, channel_files, write_files, zstd

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "waiting-migration"
LIBZ = Package("libz", "2.1", exports={"weak": ["libz >=2.1,<3.0a0"]})


def meta(requirements, more=""):
    # A list in brackets that ends its line would be a selector.
    requirements = requirements.replace("]\n", "]  #\n")
    return f"package: {{name: demo, version: '1'}}\n{more}requirements:\n{requirements}"


def resolve(varsolve, recipe, packages=None, *flags, name="meta.yaml"):
    write_files(varsolve.folder, {f"demo/{name}": recipe})
    if packages is not None:
        write_files(varsolve.folder / "channel", channel_files(packages))
    flags = flags if any("--channel" in flag for flag in flags) else [*flags, "--channel=channel"]
    flags = (
        flags if any("--platform" in flag for flag in flags) else [*flags, "--platform=linux-64"]
    )
    code, answer = varsolve.json("resolve", "demo", "--pinning=none", *flags)
    return code, answer["jobs"][0], answer["findings"]


@pytest.fixture
def example(varsolve):
    shutil.copytree(EXAMPLE, varsolve.folder, dirs_exist_ok=True)
    return ["feedstock", "--pinning=pinning", "--channel=channel"]


def test_a_failure_names_the_lines_the_jobs_and_the_awaited_package(varsolve, example):
    code, answer = varsolve.json("resolve", *example)
    assert (code, [job["status"] for job in answer["jobs"]]) == (1, ["solves", "fails"])
    (finding,) = answer["findings"]
    assert finding["message"].startswith("the host environment of ringsum does not solve")
    files = [Path(each["file"]).name for each in finding["culprits"]]
    assert sorted(files) == ["meta.yaml", "meta.yaml", "python314.yaml"]
    assert any("python314 waits for fastring" in note for note in finding["notes"])
    assert finding["notes"][-1] == f"in 1 job: {answer['jobs'][1]['name']}"
    package = answer["jobs"][0]["packages"][0]
    assert package["build"] == "py313_0"
    assert "python_abi 3.13.* *_cp313" in package["requirements"]["run"]


def test_lint_and_solve_check_the_same_with_the_flag(varsolve, example):
    code, answer = varsolve.json("lint", *example, "--resolve")
    assert (code, [each["rule"] for each in answer["findings"]]) == (1, ["unsolvable"])
    code, answer = varsolve.json("solve", *example, "--resolve")
    assert (code, len(answer["jobs"])) == (1, 1)
    assert [each["rule"] for each in answer["pruned"]] == ["unsolvable"]


def test_impact_counts_a_job_that_cannot_solve_as_broken(varsolve, example):
    assert varsolve.run("impact", "python314", *example).returncode == 0
    code, answer = varsolve.json("impact", "python314", *example, "--resolve")
    assert (code, [each["rule"] for each in answer["findings"]]) == (1, ["unsolvable"])


def test_a_fleet_has_a_line_for_each_feedstock(varsolve, example):
    shutil.copytree(varsolve.folder / "feedstock", varsolve.folder / "other")
    done = varsolve.run("resolve", "other", *example, "--format=jsonl")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [len(line["jobs"]) for line in lines if "jobs" in line]) == (1, [2, 2])


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("no archive")])
def test_without_run_exports_a_job_is_unknown(varsolve, damage):
    channel = write_files(varsolve.folder / "channel", channel_files([LIBZ]))
    damage(channel / "linux-64" / "libz-2.1-0.conda")
    code, job, (finding,) = resolve(varsolve, meta("  host: [libz]\n"))
    assert (code, job["status"], finding["rule"]) == (3, "unknown", "resolve-unknown")
    assert "the run exports of libz 2.1 0 are not known" in finding["message"]
    assert job["packages"][0]["final"] is False


@pytest.mark.parametrize("way", ["json", "zst", "package"])
def test_run_exports_are_downloaded_once(varsolve, way):
    files = {f"/{name}": body for name, body in channel_files([LIBZ], way != "package").items()}
    if way == "zst":
        files["/linux-64/run_exports.json.zst"] = zstd(files.pop("/linux-64/run_exports.json"))
    with Server(files) as server:
        for flags in ([], [], ["--offline"]):
            _, job, _ = resolve(
                varsolve, meta("  host: [libz]\n"), None, f"--channel={server.url}", *flags
            )
            assert job["packages"][0]["requirements"]["run"] == ["libz >=2.1,<3.0a0"]
    archives = [path for path, _ in server.answers if path.endswith(".conda")]
    assert len(archives) == (way == "package")


def test_packages_may_lie_at_a_base_url(varsolve):
    files = channel_files([LIBZ])
    files["store/libz-2.1-0.conda"] = files.pop("linux-64/libz-2.1-0.conda")
    index = json.loads(files["linux-64/repodata.json"])
    index["info"]["base_url"] = "../store/"
    files |= {"linux-64/repodata.json": json.dumps(index), "noarch/repodata.json": ""}
    write_files(varsolve.folder / "channel", files)
    assert resolve(varsolve, meta("  host: [libz]\n"))[0] == 0


def v3_channel(varsolve, *records):
    listed = {f"{each['name']}-{each['version']}-0": {"build": "0"} | each for each in records}
    exports = {f"{stem}.conda": {"run_exports": {}} for stem in listed}
    files = {
        "linux-64/repodata.json": {"v3": {"conda": listed, "whl": {"wheel-1-0": {}}}, "new": [1]},
        "linux-64/run_exports.json": {"packages.conda": exports},
    }
    write_files(varsolve.folder / "channel", {key: json.dumps(files[key]) for key in files})


@pytest.mark.parametrize(
    ("host", "got"),
    [
        ("[app, base 1]", ["app", "base", "shim"]),
        ("[app, base 2]", ["app", "base"]),
        ("['app[extras=[plot]]', base 2]", ["app", "base", "plots"]),
        ("['base[flags=[old]]']", ["base"]),
    ],
)
def test_records_of_cep_48(varsolve, host, got):
    depends = ['shim[when="base<2 and (__unix or __win)"]', 'gone[when="__win"]', "base"]
    v3_channel(
        varsolve,
        {"name": "app", "version": "1", "depends": depends, "extra_depends": {"plot": ["plots"]}},
        {"name": "base", "version": "1", "flags": ["old"]},
        {"name": "base", "version": "2"},
        {"name": "shim", "version": "1"},
        {"name": "plots", "version": "1"},
    )
    _, job, _ = resolve(varsolve, meta(f"  host: {host}\n"))
    installed = job["packages"][0]["installed"]["host"]
    assert [each.split()[0] for each in installed] == got
    assert ("base 1 0" in installed) == ("base 2" not in host)


def test_a_spec_that_cannot_be_read_makes_the_job_unknown(varsolve):
    odd = Package("odd", depends=["libz[md5=0123]"])
    code, job, (finding,) = resolve(varsolve, meta("  host: [odd]\n"), [odd, LIBZ])
    assert (code, job["status"]) == (3, "unknown")
    assert "odd 1.0 0 needs `libz[md5=0123]`" in finding["message"]


def test_a_platform_that_the_channels_lack_is_unknown(varsolve):
    code, job, _ = resolve(varsolve, meta("  host: [libz]\n"), [LIBZ], "--platform=osx-arm64")
    assert (code, job["status"]) == (3, "unknown")


@pytest.mark.parametrize(
    ("platform", "meets"),
    [("linux-64", "__unix __linux __glibc"), ("osx-64", "__unix __osx"), ("win-64", "__win")],
)
def test_each_platform_has_its_own_virtual_packages(varsolve, platform, meets):
    for name in ("__unix", "__linux", "__glibc", "__osx", "__win", "__cuda"):
        code, _, _ = resolve(varsolve, meta(f"  run: [{name}]\n"), [], f"--platform={platform}")
        assert code == (0 if name in meets.split() else 1), name


def test_the_image_gives_the_glibc_and_the_compiler_the_cuda(varsolve):
    config = (
        "docker_image:\n  - condaforge/linux-anvil-cos7-x86_64\ncuda_compiler_version:\n  - 11.8\n"
    )
    write_files(varsolve.folder, {"demo/conda_build_config.yaml": config})
    packages = [Package("new", depends=["__glibc >=2.28"]), Package("gpu", depends=["__cuda >=11"])]
    uses = "about:\n  summary: for {{ cuda_compiler_version }}\n"
    assert resolve(varsolve, meta("  host: [gpu]\n", uses), packages)[0] == 0
    code, _, (finding,) = resolve(varsolve, meta("  host: [new]\n", uses))
    assert (code, "__glibc 2.17, from its docker_image" in " ".join(finding["notes"])) == (1, True)
    override = "--env=CONDA_OVERRIDE_GLIBC=2.28"
    assert resolve(varsolve, meta("  host: [new]\n", uses), None, override)[0] == 0


@pytest.mark.parametrize(("setting", "status"), [("all", "fails"), ("native", "solves")])
def test_a_cross_job_builds_on_one_platform_for_another(varsolve, setting, status):
    forge = f"build_platform: {{linux_aarch64: linux_64}}\ntest: {setting}\n"
    recipe = meta("  build: [tool]\n  host: [arm-lib]\n  run: [absent]\n")
    files = {
        "f/conda-forge.yml": forge,
        "f/recipe/meta.yaml": recipe,
        "pins.yaml": "zlib:\n  - 1\n",
    }
    write_files(varsolve.folder, files)
    packages = [Package("tool"), Package("arm-lib", subdir="linux-aarch64")]
    write_files(varsolve.folder / "channel", channel_files(packages))
    flags = ["--pinning=pins.yaml", "--channel=channel", "--platform=linux-aarch64"]
    (job,) = varsolve.json("resolve", "f", *flags)[1]["jobs"]
    assert (job["status"], job["tested"]) == (status, setting == "all")
    assert job["packages"][0]["installed"] == {"build": ["tool 1.0 0"], "host": ["arm-lib 1.0 0"]}


def test_the_top_level_of_a_recipe_with_outputs_is_solved(varsolve):
    recipe = meta("  host: [absent]\n") + "outputs:\n  - name: part\n"
    code, _, (finding,) = resolve(varsolve, recipe, [LIBZ])
    assert (code, "host environment of demo" in finding["message"]) == (1, True)


@pytest.mark.parametrize(
    ("inherit", "run"),
    [("shared", ["libz >=2.1,<3.0a0"]), ("{from: shared, run_exports: false}", [])],
)
def test_a_staging_output_hands_on_its_exports(varsolve, inherit, run):
    recipe = f"""\
recipe: {{name: demo, version: "1"}}
outputs:
  - staging: {{name: shared}}
    requirements: {{host: [libz]}}
  - package: {{name: part}}
    inherit: {inherit}
"""
    _, job, _ = resolve(varsolve, recipe, [LIBZ], name="recipe.yaml")
    assert job["packages"][0]["requirements"]["run"] == run


def test_each_test_of_recipe_yaml_has_its_own_environment(varsolve):
    def recipe(*lists):
        tests = "".join(f"  - script: echo\n    requirements: {{run: {each}}}\n" for each in lists)
        return f"package: {{name: demo, version: '1'}}\ntests:\n{tests}"

    packages = [LIBZ, Package("libz", "1.5")]
    assert (
        resolve(varsolve, recipe("[libz 1.*]", "[libz 2.*]"), packages, name="recipe.yaml")[0] == 0
    )
    assert resolve(varsolve, recipe("[libz 1.*, libz 2.*]"), name="recipe.yaml")[0] == 1


def test_a_conflict_far_down_is_followed(varsolve):
    packages = [
        Package("left", depends=["middle"]),
        Package("middle", depends=["libz <2"]),
        Package("right", depends=["libz >=2"]),
        Package("libz", "1.5"),
        LIBZ,
    ]
    _, _, (finding,) = resolve(varsolve, meta("  host: [left, right]\n"), packages)
    assert finding["notes"][0] == "left needs libz <2 (through middle), but right needs libz >=2"


def test_the_best_build_that_fits_is_found_among_many(varsolve):
    packages = [Package("base", "1"), Package("base", "2"), Package("old", depends=["base 1"])]
    for version in range(1, 60):
        packages.append(Package("link", str(version), [f"base {1 if version <= 7 else 2}"]))
        packages.append(Package("top", str(version), [f"link {version}"]))
    _, job, _ = resolve(varsolve, meta("  host: [top, old]\n"), packages)
    assert "top 7 0" in job["packages"][0]["installed"]["host"]


def test_a_dependency_that_needs_the_package_back_is_not_blamed(varsolve):
    packages = [Package("plugin", depends=["demo"]), LIBZ]
    assert resolve(varsolve, meta("  run: [plugin]\n"), packages)[0] == 0
    _, _, (finding,) = resolve(varsolve, meta("  run: [absent, plugin]\n"))
    assert finding["message"].endswith("no channel has a package named absent")


def test_a_job_whose_own_channel_is_gone_is_unknown(varsolve):
    with Server({}) as server:
        config = f"channel_sources:\n  - {server.url}/t/hidden/gone\n"
        files = {"demo/meta.yaml": meta("  host: [libz]\n"), "demo/conda_build_config.yaml": config}
        write_files(varsolve.folder, files)
        done = varsolve.run("resolve", "demo", "--pinning=none", "--format=json")
    assert (done.returncode, json.loads(done.stdout)["jobs"][0]["status"]) == (3, "unknown")
    assert "hidden" not in done.stdout + done.stderr


def test_a_channel_before_a_name_is_not_passed_over(varsolve):
    _, job, _ = resolve(varsolve, meta("  host: ['other::libz']\n"), [LIBZ])
    assert job["status"] == "unknown"
    _, job, _ = resolve(varsolve, meta("  run: ['channel::libz']\n"))
    assert job["status"] == "solves"
    assert job["packages"][0]["requirements"]["run"] == ["channel::libz"]


@pytest.mark.parametrize(
    ("ending", "needs"), [("py", "python"), ("pl", "perl"), ("lua", "lua"), ("r", "r-base")]
)
def test_a_test_file_needs_its_interpreter(varsolve, ending, needs):
    write_files(varsolve.folder, {f"demo/run_test.{ending}": ""})
    _, job, _ = resolve(varsolve, meta("  run: [libz]\n"), [LIBZ])
    assert job["reasons"][0].endswith(f"no channel has a package named {needs}")


@pytest.mark.parametrize(
    ("run", "status"), [("absent", "fails"), ("lib", "solves"), ("uses-lib", "solves")]
)
def test_the_top_level_must_be_installable_but_for_the_outputs(varsolve, run, status):
    recipe = meta(f"  run: [{run}]\n") + "outputs:\n  - name: lib\n  - name: other\n"
    assert resolve(varsolve, recipe, [Package("uses-lib", depends=["lib"])])[1]["status"] == status


def test_a_denied_index_is_named(varsolve):
    files = {f"/{name}": body for name, body in channel_files([LIBZ], True).items()}
    with Server(files) as server:
        for name in ("repodata.json.zst", "repodata.json"):
            server.faults[f"/noarch/{name}"] = [403]
        _, _, (note,) = resolve(varsolve, meta("  host: [libz]\n"), None, f"--channel={server.url}")
    assert "denies access to" in note["message"]
    assert "noarch/repodata.json" in note["message"]


@pytest.mark.parametrize(
    "word", ["--chanel=http://127.0.0.1/t/SECRET/c", "http://user:SECRET@127.0.0.1/t//SECRET/c"]
)
def test_a_wrong_call_quotes_no_token(varsolve, word):
    done = varsolve.run("resolve", word)
    assert done.returncode == 2
    assert "127.0.0.1" in done.stderr
    assert "SECRET" not in done.stdout + done.stderr


def test_impact_says_that_an_old_conflict_hides_new_ones(varsolve, example):
    recipe = varsolve.folder / "feedstock/recipe/meta.yaml"
    recipe.write_text(recipe.read_text().replace("- fastring", "- absent"))
    code, answer = varsolve.json("impact", "python314", *example, "--resolve")
    (note,) = answer["findings"]
    assert (code, note["rule"], note["severity"]) == (0, "unsolvable", "note")
