"""What a repair may do, and what is only suggested."""

import json

import pytest
from place import CONFIG

META = "feedstock/recipe/meta.yaml"
CUDA_RECIPE = """\
package: {name: p, version: 1}
requirements:
  build:
    - {{ compiler("cuda") }}  # [cuda_compiler_version != "None"]
  host:
    - {{ mpi }}  # [mpi != "nompi"]
build:
  number: 0
"""
PINNING = """\
cuda_compiler: [cuda-nvcc]  # (a list)
cuda_compiler_version:
  - None
  - 12.9
  - 13.0
mpi:
  - nompi
  - mpich
docker_image:
  - example/image
"""
ZIP = "zlib:\n  - 1.1\n  - 1.2\n  - 1.3\nhdf5:\n  - 1.8\n  - 1.10\n  - 1.14\n"
ZIP += "zip_keys:\n  - - zlib\n    - hdf5\n"


def commit_jobs(place):
    place.call("render", "--out=feedstock/.ci_support")


def of_rule(place, rule):
    return [each for each in place.findings() if each["rule"] == rule]


def test_a_missing_value_is_a_suggestion_until_the_committed_jobs_show_it(place):
    short = ZIP.replace("  - 1.10\n", "")
    place.write({CONFIG: short})
    (found,) = of_rule(place, "zip-length-mismatch")
    assert found["fix"] is None
    assert found["suggestions"][0]["diff"].startswith("--- a/recipe/")
    place.call("lint", "--fix", expect=1)
    assert (place / CONFIG).read_text() == short

    place.write({CONFIG: ZIP})
    commit_jobs(place)
    place.write({CONFIG: short})
    place.call("lint", "--fix", "--safe-only")
    assert (place / CONFIG).read_text() == ZIP


def test_safe_only_leaves_a_repair_that_gives_something_up(place):
    slipped = "zlib:\n  - 1.2\n  - 1.3  # [win\n"
    place.write({CONFIG: slipped})
    (found,) = of_rule(place, "malformed-selector")
    assert found["fix"]["safety"] == "unsafe"
    assert "gives up 1 of today's jobs and zlib 1.3" in found["fix"]["proof"]
    place.call("lint", "--fix", "--safe-only", expect=1)
    assert (place / CONFIG).read_text() == slipped
    place.call("lint", "--fix")
    assert (place / CONFIG).read_text() == slipped.replace("[win", "[win]")


def test_an_edit_that_drops_a_committed_job_is_only_suggested(place):
    place.write({CONFIG: "zlib:\n  - 1.2\n  - 1.3  # [win\n"})
    commit_jobs(place)
    (found,) = of_rule(place, "malformed-selector")
    assert found["fix"] is None
    assert "drops 1 committed job: linux_64_zlib1.3" in found["suggestions"][0]["description"]


def test_a_skip_that_hides_the_committed_jobs_does_not_unprotect_them(place):
    recipe = (place / META).read_text() + "build:\n  skip: true  # [not unix]\n"
    place.write({META: recipe, "feedstock/conda-forge.yml": "{}\n"})
    commit_jobs(place)
    place.write({META: recipe.replace("unix", "linix")})
    (found,) = of_rule(place, "no-jobs")
    assert found["fix"] is None
    assert "drops 1 committed job: osx_64_" in found["suggestions"][0]["description"]


def test_a_selector_on_half_a_row_is_not_cancelled(place):
    place.write({CONFIG: ZIP})
    commit_jobs(place)
    place.write({CONFIG: ZIP.replace("- 1.3", "- 1.3  # [osx]")})
    (found,) = of_rule(place, "zip-length-mismatch")
    assert found["fix"] is None
    assert any("+  - 1.14  # [osx]" in each["diff"] for each in found["suggestions"])


def test_deleting_a_block_keeps_its_comments(place):
    place.write({CONFIG: "zlib:\n  - 1.2\n  - 1.3\nzlib:  # asked for\n  - 1.3  # by a user\n"})
    place.call("lint", "--fix")
    assert (place / CONFIG).read_text() == "zlib:\n  - 1.2\n  - 1.3\n# asked for\n  # by a user\n"


def test_a_search_that_is_cut_short_says_so(place):
    keys = [f"lib{number}" for number in range(300)]
    hosts = "".join(f"    - {key}\n" for key in keys)
    place.write(
        {
            META: (place / META).read_text() + hosts,
            CONFIG: "".join(f"{key}:\n  - 1\n{key}:\n  - 2\n" for key in keys),
        }
    )
    found = of_rule(place, "repeated-key")
    assert len(found) == len(keys)
    assert found[0]["suggestions"]
    assert "cut short" in found[-1]["notes"][-1]


@pytest.mark.parametrize(
    ("path", "old", "new", "lost", "severity"),
    [
        ("pinning", "  - 13.0\n", "", "the CUDA 13 build", "warning"),
        ("pinning", "  - None\n", "", "the CPU build", "warning"),
        ("pinning", "  - mpich\n", "  - openmpi\n", "the mpich build", "warning"),
        ("pinning", "12.9", "12.10", None, None),
        (META, "number: 0", 'skip: true  # [mpi == "mpich"]', "the mpich build", "note"),
        (META, "number: 0", "skip: true  # [aarch64]", "every job of the platform", "note"),
        (
            META,
            "number: 0",
            'skip: true  # [aarch64 and mpi != "impi"]',
            "every job of the platform",
            "warning",
        ),
        (CONFIG, "", "cuda_compiler_version:\n  - None\n  - 12.9\n", "the CUDA 13 build", "note"),
        ("forge", ", linux_aarch64: azure", "", "every job of the platform", "warning"),
        ("forge", "azure", "null", "every job of the platform", "note"),
    ],
)
def test_a_kind_of_build_does_not_vanish_in_silence(place, path, old, new, lost, severity):
    names = {"pinning": "pinning/conda_build_config.yaml", "forge": "feedstock/conda-forge.yml"}
    forge = "provider: {osx_64: null, win_64: null, linux_aarch64: azure}\n"
    place.write({names["pinning"]: PINNING, names["forge"]: forge, META: CUDA_RECIPE, CONFIG: ""})
    commit_jobs(place)
    assert json.loads(place.call("lint", "--format=json").stdout)["findings"] == []
    path = names.get(path, path)
    place.write({path: (place / path).read_text().replace(old, new, 1)})
    found = {
        (each["message"].split(",")[0], each["severity"])
        for each in of_rule(place, "builds-vanish")
    }
    assert found == ({(f"a rerender removes {lost}", severity)} if lost else set())
