"""Recipes in a project's own repository, in a pixi workspace and in staged-recipes."""

import json

import pytest

META = "package:\n  name: p\n  version: {version}\nrequirements:\n  host:\n    - zlib\n"
PLAIN = META.format(version=1)
V1 = "package:\n  name: p\n  version: '1'\nrequirements:\n  host:\n    - zlib\n    - hdf5\n"
TWO = "zlib:\n  - '1.2'\n  - '1.3'\n"


def render(place, *arguments, cwd="repo", **options):
    return json.loads(place.run("render", *arguments, "--format=json", cwd=cwd, **options).stdout)


def values(result, key, platform="linux-64"):
    jobs = [job for job in result["jobs"] if job["platform"] == platform]
    return [value for job in jobs for value in job["variant"].get(key, [])]


def package(place, recipe="recipes/p"):
    return render(place, recipe, "--packages")["jobs"][0]["packages"][0]


@pytest.fixture
def repo(place):
    place.write({"repo/conda_build_config.yaml": TWO, "repo/recipes/p/meta.yaml": PLAIN})
    place.commit("repo")
    return place


@pytest.mark.parametrize("named", ["recipes/p", "recipes/p/meta.yaml", "recipes", "."])
def test_the_config_of_the_current_folder_is_used_and_named(repo, named):
    result = render(repo, named)
    assert values(result, "zlib") == ["1.2", "1.3"]
    assert result["variant_files"] == ["conda_build_config.yaml"]
    assert "variant files: conda_build_config.yaml" in repo.run("render", named, cwd="repo").stderr


def test_configs_apply_in_conda_builds_order(repo):
    order = ["conda_build_config.yaml", "repo/conda_build_config.yaml"]
    order += ["repo/recipes/p/conda_build_config.yaml", "repo/m.yaml"]
    repo.write({name: f"zlib:\n  - {number}\n" for number, name in enumerate(order)})
    repo.write({"repo/e.yaml": "zlib:\n  - 9\n"})
    assert values(render(repo, "recipes/p", "-m", "m.yaml"), "zlib") == ["3"]
    assert values(render(repo, "recipes/p", "-e", "e.yaml"), "zlib") == ["2"]
    (repo / order[2]).unlink()
    assert values(render(repo, "recipes/p"), "zlib") == ["1"]
    assert render(repo, "recipes/p", "-e", "e.yaml")["variant_files"] == ["e.yaml"]
    (repo / order[1]).unlink()
    assert values(render(repo, "recipes/p"), "zlib") == ["0"]
    repo.write({".condarc": "conda_build:\n  config_file: ~/repo/e.yaml\n"})
    assert values(render(repo, "recipes/p"), "zlib") == ["9"]


def test_diff_reads_the_shared_config_as_the_base_has_it(repo):
    repo.write({"repo/conda_build_config.yaml": TWO + "  - '1.4'\n"})
    done = repo.run("diff", "recipes/p", "--base=HEAD", "--platform=linux-64", cwd="repo")
    assert "1.4" in done.stdout


def test_rattler_build_reads_one_file_beside_the_recipe_and_m_replaces_its_zips(repo):
    zipped = TWO + "hdf5: ['1', '2']\nzip_keys:\n  - [zlib, hdf5]\n"
    repo.write(
        {
            "repo/v1/recipe.yaml": V1 + "    - curl\n    - python\n",
            "repo/v1/variants.yaml": zipped,
            "repo/v1/conda_build_config.yaml": "curl:\n  - 8\n",
            "repo/m.yaml": "zlib: ['1.3']\nother: [a, b]\nzip_keys:\n  - [hdf5, other]\n",
        }
    )
    result = render(repo, "v1", "-m", "m.yaml")
    assert result["variant_files"] == ["v1/variants.yaml", "m.yaml"]
    assert set(values(result, "zlib")) == {"1.3"}
    assert values(result, "hdf5") == ["1", "2"]
    assert values(result, "curl") + values(result, "python") == []
    assert "in place of conda_build_config.yaml" in repo.run("lint", "v1", cwd="repo").stdout


def test_every_output_takes_the_keys_of_a_cache_section(repo):
    recipe = "recipe: {name: p, version: '1'}\ncache:\n  requirements:\n    host: [zlib]\n"
    repo.write({"repo/v1/recipe.yaml": recipe + "outputs:\n  - package: {name: p}\n"})
    repo.write({"repo/v1/variants.yaml": TWO})
    result = render(repo, "v1")
    assert values(result, "zlib") == ["1.2", "1.3"]
    assert "older rattler-build" in result["findings"][0]["message"]


def test_a_folder_is_searched_at_any_depth_without_what_git_ignores(repo):
    found = ["recipes/group/deep/q", "recipes/p", "recipes/p/1.0"]
    left_out = ["recipes/out/r", "recipes/.hidden/r", "recipes/env/pkgs/r"]
    repo.write({f"repo/{folder}/meta.yaml": PLAIN for folder in found + left_out})
    repo.write({"repo/.gitignore": "out/\n", "repo/recipes/env/conda-meta/history": ""})
    repo.write({"repo/recipes/project/recipe/meta.yaml": PLAIN})
    lines = repo.run("lint", "recipes", "--format=jsonl", cwd="repo").stdout.splitlines()
    assert [json.loads(line)["feedstock"] for line in lines] == [*found, "recipes/project"]
    assert "recipes/out/r" in repo.run("lint", "recipes/out", "--format=jsonl", cwd="repo").stdout
    assert "holds 4 recipes" in repo.run("explain", "recipes", cwd="repo", expect=2).stderr


@pytest.mark.parametrize(
    "version",
    [
        "GIT_DESCRIBE_TAG",
        "GIT_DESCRIBE_TAG.lstrip('v') ~ '.post' ~ GIT_DESCRIBE_NUMBER",
        "environ.get('GIT_DESCRIBE_TAG', '0')[1:] | replace('-', '_')",
        "environ['VERSION'].split('+') | first",
        "load_setup_py_data().get('version')",
        "load_file_regex(load_file='not/here.py', regex_pattern='(.*)').group(1)",
    ],
)
def test_a_version_that_only_the_build_knows_leaves_the_matrix_alone(repo, version):
    repo.write({"repo/recipes/p/meta.yaml": META.format(version=f"{{{{ {version} }}}}")})
    assert values(render(repo, "recipes/p"), "zlib") == ["1.2", "1.3"]
    assert set(package(repo)["version"]) <= set("*.post")


def test_a_condition_on_an_unknown_value_stops_the_render_only_if_the_jobs_differ(repo):
    branch = "    - if: env.get('CUDA') == '12'\n      then: {}\n      else: cuda-b >=13\n"
    repo.write({"repo/v1/variants.yaml": TWO + "nccl: ['1', '2']\n"})
    repo.write({"repo/v1/recipe.yaml": V1 + branch.format("cuda-b >=12")})
    result = render(repo, "v1")
    assert values(result, "zlib") == ["1.2", "1.3"]
    assert [each["rule"] for each in result["findings"]] == ["unknown-value"]
    repo.write({"repo/channel/noarch/repodata.json": '{"packages": {}}'})
    call = ["resolve", "v1", "--channel=./channel", "--platform=linux-64", "--format=json"]
    resolved = json.loads(repo.run(*call, cwd="repo", expect=None).stdout)
    assert {job["status"] for job in resolved["jobs"]} == {"unknown"}
    assert "installs depends on CUDA" in str(resolved["findings"])
    assert "CUDA" in package(repo, "v1")["origins"]["host"][-1]["open"]

    repo.write({"repo/v1/recipe.yaml": V1 + branch.format("nccl")})
    [finding] = render(repo, "v1", expect=3)["findings"]
    assert (finding["file"], finding["line"]) == ("recipe.yaml", 8)
    assert "--env CUDA=" in finding["notes"][0]
    assert set(values(render(repo, "v1", "--env=CUDA=12"), "nccl")) == {"1", "2"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("meta.yaml", PLAIN + "build:\n  skip: {{ GIT_DESCRIBE_NUMBER != '0' }}\n"),
        ("meta.yaml", PLAIN + "build:\n  skip: {{ load_setup_py_data().skip }}\n"),
        ("meta.yaml", PLAIN + "build:\n  noarch: {{ environ['KIND'] }}\n"),
        ("recipe.yaml", V1 + "    - ${{ env.get('DEPENDENCY') }}\n"),
        ("recipe.yaml", V1 + "build:\n  skip: git.latest_tag('.') == 'v1'\n"),
    ],
)
def test_an_unknown_value_that_may_shape_the_matrix_is_reported_at_its_line(repo, name, text):
    repo.write({f"repo/q/{name}": text, "repo/q/variants.yaml": TWO})
    [finding] = render(repo, "q", expect=3)["findings"]
    assert finding["message"].startswith("the matrix depends on")
    assert finding["line"] == text.count("\n")


def test_a_recipe_that_provides_for_an_unset_variable_gets_what_it_provides(repo):
    skip = "{% if environ.get('SKIP') or NIGHTLY is defined %}\nbuild:\n  skip: true\n{% endif %}\n"
    repo.write({"repo/recipes/p/meta.yaml": META.format(version="{{ V | default(4) }}") + skip})
    assert package(repo)["version"] == "4"


@pytest.mark.parametrize(
    "version",
    [
        "load_file_regex('../../v.py', 'v = \"(?P<v>.+)\"', from_recipe_dir=True).group('v')",
        "load_file_regex(load_file='v.py', regex_pattern='(?m)^v = \"([0-9.]+)')[1]",
        "load_file_data('pyproject.toml')['project']['version']",
        "load_file_data(RECIPE_DIR ~ '/../../v.json').version",
        "load_str_data('v: 2.5.1', 'yaml').v",
    ],
)
def test_meta_yaml_reads_the_repositorys_files(repo, version):
    recipe = META.format(version=f"{{{{ {version} }}}}") + "source:\n  path: ../..\n"
    repo.write(
        {
            "repo/recipes/p/meta.yaml": recipe,
            "repo/v.py": '# About.\r\nv = "2.5.1"',
            "repo/pyproject.toml": '\ufeff[project]\r\nversion = "2.5.1"',
            "repo/v.json": '{"version": "2.5.1"}',
        }
    )
    assert package(repo)["version"] == "2.5.1"


@pytest.mark.parametrize("path", ["../../secret", "link", "../.git/secret", "{root}/secret"])
def test_nothing_outside_the_repository_is_read(repo, path):
    repo.write({"secret": "4711", "repo/.git/secret": "4711", "repo/VERSION": "3.1\n"})
    recipe = V1.replace("'1'", "${{ load_from_file('PATH') | trim }}")
    repo.write({"repo/v1/recipe.yaml": recipe.replace("PATH", "VERSION")})
    assert package(repo, "v1")["version"] == "3.1"
    (repo / "repo/v1/link").symlink_to(repo / "secret")
    repo.write({"repo/v1/recipe.yaml": recipe.replace("PATH", path.format(root=repo.root))})
    assert package(repo, "v1")["version"] == "*"


def test_a_search_that_never_ends_is_refused(repo):
    search = "{{ load_file_regex('a', '(a+)+[bc]', from_recipe_dir=True) }}"
    repo.write({"repo/recipes/p/meta.yaml": META.format(version=search)})
    repo.write({"repo/recipes/p/a": "a" * 50})
    assert "regular expression" in repo.run("render", "recipes/p", cwd="repo", expect=2).stderr


PIXI = """\
[workspace]
channels = ["conda-forge"]
platforms = ["linux-64", { platform = "osx-arm64",
  macos = "14.2.1", }]
build-variants-files = ["pins/first.yaml", "pins/second.yaml"]
[workspace.build-variants]
zlib = ["1.2", "1.3"]
[workspace.target.osx.build-variants]
zlib = ["1.4"]
"""


@pytest.mark.parametrize("manifest", ["pixi.toml", "pyproject.toml"])
def test_a_pixi_workspace_gives_the_platforms_and_the_variants(place, manifest):
    prefix = "[workspace" if manifest == "pixi.toml" else "[tool.pixi.workspace"
    place.write(
        {
            f"repo/{manifest}": PIXI.replace("[workspace", prefix),
            "repo/pins/first.yaml": "hdf5: ['1']\nzlib: ['0']\n",
            "repo/pins/second.yaml": "hdf5: ['2']\n",
            "repo/p/recipe/recipe.yaml": V1 + "  build:\n    - ${{ stdlib('c') }}\n",
        }
    )
    result = render(place, "p")
    assert result["variant_files"] == ["pins/first.yaml", "pins/second.yaml", manifest]
    assert {job["platform"] for job in result["jobs"]} == {"linux-64", "osx-arm64"}
    assert (values(result, "zlib"), set(values(result, "hdf5"))) == (["1.2", "1.3"], {"2"})
    assert values(result, "zlib", "osx-arm64") == ["1.4"]
    assert set(values(result, "c_stdlib_version")) == {"2.28"}
    assert values(result, "c_stdlib_version", "osx-arm64") == ["14.2"]
    assert f"{manifest}:7" in place.run("explain", "p", "--key=zlib", cwd="repo").stdout
    assert "no findings" in place.run("lint", "p", cwd="repo").stdout

    place.write({f"repo/{manifest}": f"{prefix}]\nplatforms = [\n"})
    assert "not valid TOML" in place.run("render", "p", cwd="repo", expect=1).stderr


def test_a_staged_recipe_gets_the_jobs_of_the_feedstock_that_it_will_become(place):
    recipe = (place / "feedstock/recipe/meta.yaml").read_text()
    place.write(
        {
            "repo/conda-forge.yml": "channel_priority: strict\n",
            "repo/.ci_support/build_all.py": "",
            "repo/recipes/example-v1/recipe.yaml": V1,
            "repo/broken-recipes/b/meta.yaml": recipe,
            "repo/recipes/new/recipe.yaml": V1,
            "repo/recipes/p/meta.yaml": recipe,
            "repo/recipes/p/conda-forge.yml": (place / "feedstock/conda-forge.yml").read_text(),
        }
    )
    pinning = "--pinning=../pinning"
    assert render(place, "recipes/p", pinning) == render(place, "../feedstock", pinning)
    assert len(render(place, "recipes/new/recipe.yaml", pinning)["jobs"]) == 3
    lines = place.run("lint", pinning, "--format=jsonl", cwd="repo").stdout.splitlines()
    assert [json.loads(line)["feedstock"] for line in lines] == ["recipes/new", "recipes/p"]
    before = place.files()
    place.run("render", "recipes/p", pinning, "--write", cwd="repo", expect=2)
    assert place.files() == before


def findings(place, recipe="recipes/p", expect=0):
    done = place.run("lint", recipe, "--format=json", cwd="repo", expect=expect)
    return [(each["rule"], each["severity"]) for each in json.loads(done.stdout)["findings"]]


def test_the_cuda_compiler_needs_no_cuda_key(repo):
    repo.write({"repo/recipes/p/meta.yaml": PLAIN + '  build:\n    - {{ compiler("cuda") }}\n'})
    assert "no-cuda-jobs" not in dict(findings(repo))


@pytest.mark.parametrize("value", ['environ["X"]', 'os.environ["X"]', 'os.getenv("X")', "X"])
def test_an_unset_variable_that_is_written_is_noted(repo, value):
    repo.write({"repo/recipes/p/meta.yaml": PLAIN + f"    - tk {{{{ {value} }}}}\n"})
    assert findings(repo) == [("unknown-value", "note")]


def test_a_missing_file_beside_the_recipe_is_a_warning(repo):
    version = '{{ load_file_data("typo.json", from_recipe_dir=True).version }}'
    repo.write({"repo/recipes/p/meta.yaml": META.format(version=version)})
    assert findings(repo) == [("unknown-value", "warning")]


@pytest.mark.parametrize(
    ("target", "is_read"), [("repo/shared.yaml", True), ("out.yaml", False), ("repo/.git/x", False)]
)
def test_a_link_may_lead_anywhere_in_the_checkout(repo, target, is_read):
    repo.write({target: "zlib:\n  - '7'\n"})
    (repo / "repo/recipes/p/conda_build_config.yaml").symlink_to(repo / target)
    result = render(repo, "recipes/p", expect=0 if is_read else 2)
    assert not is_read or values(result, "zlib") == ["7"]


def test_the_search_follows_no_committed_link_out_of_the_checkout(repo):
    repo.write({"elsewhere/meta.yaml": PLAIN})
    (repo / "repo/recipes/link").symlink_to(repo / "elsewhere")
    call = ("lint", "recipes", "--format=jsonl")
    assert "recipes/link" in repo.run(*call, cwd="repo").stdout
    repo.commit("repo")
    assert "recipes/link" not in repo.run(*call, cwd="repo").stdout


def test_conda_py_beats_every_file(repo):
    config = "python:\n  - '3.9'\n  - '3.10'\n"
    repo.write({"repo/recipes/p/meta.yaml": PLAIN + "    - python\n", "repo/m.yaml": config})
    flags = ("recipes/p", "-m", "m.yaml", "--env=CONDA_PY=311")
    assert set(values(render(repo, *flags), "python")) == {"3.11"}
    assert "no findings" in repo.run("lint", "recipes/p", "--env=CONDA_PY=311", cwd="repo").stdout
