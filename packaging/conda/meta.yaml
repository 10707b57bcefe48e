{% set project = load_file_regex(load_file="../../CMakeLists.txt", regex_pattern="varsolve VERSION ([0-9.]+)", from_recipe_dir=True) %}

package:
  name: varsolve
  version: {{ project.group(1) }}

source:
  path: ../..

build:
  number: 0
  skip: true  # [not unix]

requirements:
  build:
    - {{ compiler("cxx") }}
    - {{ stdlib("c") }}
    - cmake >=3.25
    - ninja
  host:
    - cli11
    # The plugin lives beside conda, whose solver fixes the versions of fmt, libsolv and simdjson.
    - conda >=24.11
    - fmt
    - libarchive
    - libcurl
    - libmd
    - libsolv
    - nlohmann_json
    - pcre2
    - simdjson
    - tomlplusplus
    - yaml
    - yaml-cpp
    - zlib
    - zstd
    - python
    - pip
    - scikit-build-core >=0.11
  run:
    - python
  run_constrained:
    - conda >=24.11

test:
  source_files:
    - examples/cuda-recipe
  imports:
    - conda_varsolve
  commands:
    - varsolve solve examples/cuda-recipe

about:
  summary: Solve, check and lint the build matrix of a conda recipe
  license: BSD-3-Clause
  license_file: LICENSE
