"""One slip in a sound feedstock is reported at its line, and undone or left alone."""

import json

import pytest
from place import CONFIG

META = "feedstock/recipe/meta.yaml"
V1 = "feedstock/recipe/recipe.yaml"
COPY = "feedstock/.ci_support/migrations/next.yaml"

SOUND = {
    "feedstock/conda-forge.yml": "provider: {linux_ppc64le: azure}\n",
    "pinning/conda_build_config.yaml": """\
python:
  - 3.11.* *_cpython
cuda_compiler:
  - cuda-nvcc
cuda_compiler_version:
  - None
  - 12.9  # [linux64]
hdf5:
  - 1.12
docker_image:  # [linux]
  - example/image  # [linux]
""",
    CONFIG: """\
mpi:
  - nompi
  - mpich  # [unix]
  - openmpi  # [linux and x86_64]
hdf5:
  - 1.10  # [ppc64le]
  - 1.14  # [os.environ.get("BUILD_PLATFORM", "").startswith("osx-")]
flavour:
  - fast
  - small
level:
  - 1
  - 2
zip_keys:
  - - flavour
    - level
""",
    COPY: """\
migrator_ts: 5
__migrator:
  operation: key_add
  primary_key: python
  use_local: true
python:
  - 3.12.* *_cpython
""",
    META: """\
package:
  name: p
  version: 1
build:
  number: 0
  string: {{ flavour }}{{ level }}_h{{ PKG_HASH }}
  skip: true  # [win and py==311]
requirements:
  build:
    - make
    - {{ compiler("cuda") }}  # [cuda_compiler_version != "None"]
  host:
    - python
    - hdf5
    - {{ mpi }}  # [mpi in ("mpich", "openmpi")]
""",
}
RECIPE_YAML = """\
package:
  name: p
  version: 1
build:
  string: ${{ flavour }}${{ level }}_h${{ hash }}
  skip:
    - not unix
    - osx and mpi == "mpich"
requirements:
  host:
    - python
    - if: mpi != "nompi" and unix
      then: ${{ mpi }}
"""

SLIPS = [
    (CONFIG, "[unix]", "[unix", "malformed-selector"),
    (CONFIG, "[unix]", "unix]", "malformed-selector"),
    (CONFIG, "[unix]", "[unix)", "malformed-selector"),
    (CONFIG, "[unix]", "[unxi]", "selector-never-true"),
    (CONFIG, "[unix]", "[UNIX]", "selector-never-true"),
    (CONFIG, "x86_64", "x86-64", "selector-unknown-name"),
    (CONFIG, "[ppc64le]", "[ppc64]", "selector-unknown-name"),
    (CONFIG, "linux and", "linux &&", "invalid-selector"),
    (CONFIG, "linux and", "linux AND", "invalid-selector"),
    (CONFIG, '"osx-"', '"macos-"', "selector-unknown-value"),
    (CONFIG, "BUILD_PLATFORM", "BUILD_PLATFROM", "selector-unknown-value"),
    (CONFIG, "- nompi", "- nompi,", "malformed-value"),
    (CONFIG, "- nompi", '- nompi"', "malformed-value"),
    (CONFIG, "- nompi", '- "nompi",', "invalid-yaml"),
    (CONFIG, "- fast", "-fast", "malformed-value"),
    (CONFIG, "- small", "-small", "invalid-yaml"),
    (CONFIG, "- fast", "fast", "malformed-value"),
    (CONFIG, "  - small", "    - small", "malformed-value"),
    (CONFIG, "  - small", "\t- small", "invalid-yaml"),
    (CONFIG, "level:", "level", "invalid-yaml"),
    (CONFIG, "level:", "levels:", "misspelled-key"),
    (CONFIG, "    - level", "    - levle", "misspelled-key"),
    (COPY, "use_local", "use_locale", "misspelled-key"),
    (COPY, "  use_local", "use_local", "misplaced-key"),
    (META, "  skip", "skip", "misplaced-key"),
    (META, "  skip", "    skip", "invalid-yaml"),
    (META, "  skip", "  skpi", "misspelled-key"),
    (META, "  host:", "  hosts:", "misspelled-key"),
    (META, "  host:", "host:", "misplaced-key"),
    (META, "requirements", "requirments", "misspelled-key"),
    (META, "    - hdf5", "      - hdf5", "malformed-value"),
    (META, "[win and py==311]", "win and py==311", "malformed-selector"),
    (META, "py==311", "py=311", "invalid-selector"),
    (META, '"None"', '"none"', "selector-unknown-value"),
    (META, '"openmpi")', '"opnempi")', "selector-unknown-value"),
    (META, '("mpich", "openmpi")', '["mpich", "openmpi"]', "malformed-selector"),
    (CONFIG, "  - small", "    small", "malformed-value"),
    (CONFIG, "hdf5:", "hfd5:", "misspelled-key"),
    (CONFIG, "hdf5:", "hdf:", "misspelled-key"),
    (META, "    - hdf5", "      hdf5", "malformed-value"),
    (META, "- hdf5", "- hdf5,", "malformed-value"),
    (META, "{{ mpi }}", "{{ mip }}", "misspelled-key"),
    (V1, "    - osx and", "      - osx and", "malformed-condition"),
    (V1, "not unix", "!unix", "malformed-condition"),
    (V1, "osx and", "osx &&", "malformed-condition"),
    (V1, "mpi ==", "mpi =", "malformed-condition"),
    (V1, '"mpich"', '"MPICH"', "selector-unknown-value"),
    (V1, "and unix", "&& unix", "invalid-template"),
]


def sound(place, path):
    place.write(SOUND)
    if path == V1:
        (place / META).unlink()
        forge = "conda_build_tool: rattler-build\n"
        place.write({V1: RECIPE_YAML, "feedstock/conda-forge.yml": forge})
    return (place / path).read_text()


def jobs(place):
    return json.loads(place.call("render", "--format=json").stdout)["jobs"]


def alarms(place):
    return [each for each in place.findings() if each["severity"] != "note"]


@pytest.mark.parametrize(("path", "right", "wrong", "rule"), SLIPS)
def test_a_slip_is_found_and_its_repair_gives_the_matrix_that_was_meant(
    place, path, right, wrong, rule
):
    text = sound(place, path)
    assert alarms(place) == []
    meant = jobs(place)
    line = text[: text.index(right)].count("\n") + 1
    place.write({path: text.replace(right, wrong, 1)})

    found = next(each for each in alarms(place) if each["rule"] == rule)
    assert (path, line) in [
        ("feedstock/" + each["file"].removeprefix("feedstock/"), each["line"])
        for each in [found, *found["culprits"]]
    ]
    place.start(["git", "apply"], "feedstock", stdin=found["fix"]["diff"])
    assert jobs(place) == meant
    assert alarms(place) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (META, "- make", "- make  # linux"),
        (META, "- make", "- make  # (linux)"),
        (META, "- make", "- make  # see [the manual"),
        (META, "- make", "- make  # [linux]  # until 2.0"),
        (META, "package:", "extra:\n  skip: later\n  hosts: two\npackage:"),
        (META, "  number: 0", "  run_exports:\n    noarch:\n      - p"),
        (META, "[win and py==311]", '[cuda_compiler_version == "11.8"]'),
        (META, "[win and py==311]", '[cuda_compiler_version not in ("None", "11.8", "12.9")]'),
        (META, "[win and py==311]", '[mpi == "impi"]'),
        (CONFIG, "- 1.10  #", '- ">=1.10,<1.11"  #'),
        (CONFIG, "mpi:", "cflags:\n  - -O2 -g\nmpi:"),
        (CONFIG, "  - 1.10", "    - 1.10"),
        (V1, "- not unix", "- >-\n      not\n      unix"),
        (V1, "- not unix", "- 'not unix'"),
        (V1, "- not unix", "- not unix  # [win]"),
        (CONFIG, "- fast", '- "fast,"'),
        (META, "skip: true  # [win and py==311]", "skip: {{ win }}  # win"),
        (META, "  number: 0", "{% if win %}\n  skip: true  # win\n{% endif %}"),
        (META, "package:", "{% macro needs() %}\nhost:\n  - zlib\n{% endmacro %}\npackage:"),
        (META, "  number: 0", "  skip: false"),
    ],
)
def test_what_only_looks_like_a_slip_raises_no_alarm(place, path, old, new):
    place.write({path: sound(place, path).replace(old, new, 1)})
    assert alarms(place) == []


@pytest.mark.parametrize(
    ("path", "old", "new", "rule"),
    [
        (CONFIG, "- 1.10  #", "- 1,10  #", "malformed-value"),
        (CONFIG, "- 1.10  #", "- 1.10, 1.12  #", "malformed-value"),
        (COPY, "  use_local: true", "  use_local: true\n  hdf5:\n    - 2", "misplaced-key"),
        (META, "[win and py==311]", "[not (linux46 or osx)]", "selector-unknown-name"),
        (META, "requirements:", "  skip: false\nrequirements:", "repeated-section"),
        (V1, "then:", "than:", "invalid-recipe"),
        (V1, "- if:", "- iff:", "invalid-recipe"),
        (V1, "- not unix", "- [win]", "invalid-recipe"),
        (V1, "- not unix", '- mach(python, "<3.12")', "malformed-condition"),
        (V1, "- not unix", '- match(python, "<3,12")', "malformed-condition"),
        (V1, "- not unix\n    - osx", "not unix\n    osx", "malformed-condition"),
    ],
)
def test_a_slip_with_no_one_repair_is_still_reported(place, path, old, new, rule):
    place.write({path: sound(place, path).replace(old, new, 1)})
    assert rule in [each["rule"] for each in alarms(place)]
