# What conda-build 26.3 assumes before it reads any file, frozen as on Python 3.13.
python: 3.13
numpy: 1.26
perl: 5.26.2
lua: 5
r_base: 3.5
cpu_optimization_target: nocona
cran_mirror: https://cran.r-project.org
c_compiler:
  - gcc       # [linux]
  - clang     # [osx]
  - vs2017    # [win]
cxx_compiler:
  - gxx       # [linux]
  - clangxx   # [osx]
  - vs2017    # [win]
fortran_compiler: gfortran
vc: 14        # [win]
pin_run_as_build:
  python:
    min_pin: x.x
    max_pin: x.x
  r-base:
    min_pin: x.x
    max_pin: x.x
ignore_build_only_deps:
  - python
  - numpy
extend_keys:
  - pin_run_as_build
  - ignore_version
  - ignore_build_only_deps
  - extend_keys
