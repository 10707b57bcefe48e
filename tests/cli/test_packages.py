"""The packages of each job, and the rules on them."""

import hashlib
import json

import pytest
from place import shared

META = "feedstock/recipe/meta.yaml"
V1 = "feedstock/recipe/recipe.yaml"
CONFIG = "feedstock/recipe/conda_build_config.yaml"
HEAD = 'package:\n  name: p\n  version: "1.2.3"\n'


def as_v1(place, recipe):
    (place / META).unlink()
    settings = "conda_build_tool: rattler-build\nprovider: {osx_64: null, win_64: null}\n"
    place.write({V1: recipe, "feedstock/conda-forge.yml": settings})


def packages(place):
    jobs = json.loads(place.call("render", "--packages", "--format=json").stdout)["jobs"]
    return [package for job in jobs for package in job["packages"]]


def hashed(variant):
    return hashlib.sha1(json.dumps(variant, sort_keys=True).encode()).hexdigest()[:7]


def test_a_pin_is_applied_and_remembers_its_line(place):
    (package,) = packages(place)
    assert package["requirements"]["host"] == ["zlib 1.2.*", "hdf5 1.12.*"]
    origin = package["origins"]["host"][1]
    assert (origin["line"], origin["pinned_by"]["line"]) == (7, 4)
    assert (package["build"], package["build_pattern"]) == (None, "h*_0")
    assert "run exports" in package["build_reason"]


def test_the_hash_of_a_noarch_meta_yaml_is_known(place):
    build = "build:\n  noarch: python\n  number: 3\n"
    needs = "requirements:\n  host:\n    - python 3.10\n  run:\n    - python\n    - __unix\n"
    place.write({META: HEAD + build + needs})
    (package,) = packages(place)
    assert package["build"] == f"pyh{hashed({'__unix': '__unix'})}_3"


def test_an_exact_pin_goes_into_the_hash_of_recipe_yaml(place):
    as_v1(
        place,
        "recipe: {name: s, version: 1.2.3}\noutputs:\n"
        "  - package: {name: meta}\n    requirements:\n      run:\n"
        "        - ${{ pin_subpackage('lib-p', exact=True) }}\n"
        "  - package: {name: lib-p}\n    requirements:\n      host: [zlib]\n",
    )
    made = {each["name"]: each for each in packages(place)}
    library = f"h{hashed({'target_platform': 'linux-64', 'zlib': '1.2'})}_0"
    pinning = {"target_platform": "linux-64", "lib_p": f"1.2.3 {library}"}
    assert made["lib-p"]["build"] == library
    assert made["meta"]["build"] == f"h{hashed(pinning)}_0"
    assert made["meta"]["requirements"]["run"] == [f"lib-p ==1.2.3 {library}"]


def test_a_build_string_that_cuts_the_hash_is_not_guessed(place):
    as_v1(place, HEAD + "build:\n  string: h${{ hash[:4] }}\n")
    (package,) = packages(place)
    assert package["build"] is None
    assert "hash" in package["build_reason"]


@pytest.mark.parametrize(
    ("is_v1", "version", "arguments", "expected"),
    [
        (False, "1.2.3", "", ">=1.2.3,<2.0a0"),
        (False, "1.2.3", ", min_pin='x.x', max_pin='x.x'", ">=1.2,<1.3.0a0"),
        (False, "1.2", ", max_pin='x.x.x'", ">=1.2,<1.3.0a0"),
        (False, "9e", "", ">=9e,<10a"),
        (False, "1.2.3", ", max_pin=None", ">=1.2.3"),
        (True, "1.2.3", "", ">=1.2.3,<2.0a0"),
        (True, "1.2", ", upper_bound='x.x.x'", ">=1.2,<1.2.1.0a0"),
        (True, "1.1.1j", ", upper_bound='x.x.x'", ">=1.1.1j,<1.1.2a"),
        (True, "1.2.3", ", lower_bound=None, upper_bound='4.0'", "<4.0"),
    ],
)
def test_pin_subpackage_gives_a_range(place, is_v1, version, arguments, expected):
    needs = "    requirements:\n      run:\n        - %s{{ pin_subpackage('a'%s) }}\n"
    top = f'  name: s\n  version: "{version}"\noutputs:\n'
    if is_v1:
        outputs = "  - package: {name: a}\n  - package: {name: b}\n"
        as_v1(place, "recipe:\n" + top + outputs + needs % ("$", arguments))
    else:
        outputs = "  - name: a\n  - name: b\n"
        place.write({META: "package:\n" + top + outputs + needs % ("", arguments)})
    assert packages(place)[1]["requirements"]["run"] == [f"a {expected}"]


def test_a_cross_build_gets_its_real_build_platform(place):
    place.write(
        {
            "feedstock/conda-forge.yml": "build_platform: {linux_aarch64: linux_64}\n"
            "provider: {osx_64: null, win_64: null}\n",
            META: HEAD + "requirements:\n  build:\n"
            "    - qemu  # [build_platform != target_platform]\n",
        }
    )
    needs = {each["subdir"]: each["requirements"]["build"] for each in packages(place)}
    assert needs == {"linux-64": [], "linux-aarch64": ["qemu"]}


def test_diff_sees_a_change_that_leaves_the_jobs_alone(place):
    place.commit("feedstock")
    place.write({META: (place / META).read_text() + "  run:\n    - tk\n"})
    place.call("diff", "--base=HEAD", "--exit-code")
    done = place.call("diff", "--base=HEAD", "--packages", "--exit-code", "--format=json", expect=1)
    (change,) = json.loads(done.stdout)["package_changes"]
    assert change["requirements"] == {"run": {"removed": [], "added": ["tk"]}}


def test_diff_sees_constraints_and_exports(place):
    place.commit("feedstock")
    more = "  run_constrained:\n    - tk <9\nbuild:\n  run_exports:\n    - xz\n"
    place.write({META: (place / META).read_text() + more})
    done = place.call("diff", "--base=HEAD", "--packages", "--exit-code", "--format=json", expect=1)
    (change,) = json.loads(done.stdout)["package_changes"]
    assert change["requirements"] == {
        "run_constraints": {"removed": [], "added": ["tk <9"]},
        "run_exports/weak": {"removed": [], "added": ["xz"]},
    }


@pytest.mark.parametrize(("name", "rules"), [("liba", []), ("lib-a", ["job-fails"])])
def test_pin_subpackage_must_name_an_output(place, name, rules):
    needs = f"    requirements:\n      run:\n        - {{{{ pin_subpackage('{name}') }}}}\n"
    place.write({META: f"{HEAD}outputs:\n  - name: liba\n  - name: tool\n{needs}"})
    assert [each["rule"] for each in place.findings() if each["severity"] == "error"] == rules


@pytest.mark.parametrize(
    ("written", "rules"),
    [
        ("cmake_args", []),
        ("cmake_arg", ["job-fails"]),
        ("cmake_arg | default('')", []),
        ("CMAKE_ARGS", []),
    ],
)
def test_a_cross_build_needs_each_name_that_it_writes(place, written, rules):
    script = f"build:\n  script: cmake {{{{ {written} }}}}  # [build_platform != target_platform]\n"
    place.write(
        {
            META: '{% set cmake_args = "-G Ninja" %}\n' + HEAD + script,
            "feedstock/conda-forge.yml": "build_platform: {osx_arm64: osx_64}\n",
        }
    )
    assert [each["rule"] for each in place.findings() if each["severity"] == "error"] == rules


@pytest.mark.parametrize(
    ("spelling", "line"),
    [("3.14", 2), ("314", 2), ("py314", 2), ("3.14t", 3), ("cp314t", 3), ("3.1", None)],
)
def test_why_not_takes_short_spellings_of_python(place, spelling, line):
    place.write(
        {
            META: HEAD + "requirements:\n  host:\n    - python\n",
            CONFIG: "python:\n  - 3.14.* *_cp314\n  - 3.14.* *_cp314t\n",
        }
    )
    text = place.call("explain", f"--why-not=python={spelling}").stdout
    assert ("is built, in 1 job" in text) == (line is not None)
    assert (f"conda_build_config.yaml:{line}" in text) == (line is not None)


@pytest.mark.parametrize(
    ("recipe", "config"),
    [
        ("build:\n  string: z{{ zlib }}_0\n", "zlib:\n  - 1.2\n  - 1.3\n"),
        ("build:\n  string: x_h{{ PKG_HASH }}_0\nrequirements:\n  host:\n    - zlib\n", ""),
        ("requirements:\n  host:\n    - zlib\n    - zlib >=1.2.11\n", "zlib:\n  - 1.2\n  - 1.3\n"),
        ("requirements:\n  build:\n    - {{ compiler('rust') }}\n", ""),
        ("{% if on and on != 'false' %}\nabout: {}\n{% endif %}\n", "on:\n  - true\n  - false\n"),
        (
            "requirements:\n  host:\n    - zlib\n",
            "zlib:\n  - 1.2\n  - 1.3\nfiller:\n  - a\n  - b\nzip_keys:\n  - - zlib\n    - filler\n",
        ),
    ],
)
def test_a_sound_look_alike_raises_nothing(place, recipe, config):
    place.write({META: HEAD + recipe, CONFIG: config})
    assert place.findings() == []


def test_fix_takes_the_open_migrator_that_the_recipe_wants(place):
    as_v1(place, HEAD + "build:\n  skip: match(hdf5, '<1.14')\nrequirements:\n  host: [hdf5]\n")
    place.call("lint", "--fix")
    assert (place / "feedstock/.ci_support/migrations/open.yaml").is_file()
    assert packages(place)[0]["requirements"]["host"] == ["hdf5 1.14.*"]


def test_each_report_gets_its_verdict(place):
    cases = sorted(shared("reports").glob("*/case.json"))
    assert cases
    for path in cases:
        case, folder = json.loads(path.read_text()), path.parent
        call = ["lint", folder / "feedstock", "--pinning", folder / "pinning", "--strict"]
        call += ["--channel", folder / "channel"] if (folder / "channel").is_dir() else []
        done = place.run(*call, expect=int(case["verdict"] in ("error", "finding")))
        assert [word for word in case["must_mention"] if word not in done.stdout] == [], folder
        if case["verdict"] == "error":
            place.run(*call[:4], "--emulate=3.57", expect=1)
