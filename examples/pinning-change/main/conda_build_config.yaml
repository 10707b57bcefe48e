python:
  - 3.12.* *_cpython
  - 3.13.* *_cp313

# Packages
libpng:
  - 1.6
zlib:
  - 1.2  # [unix]
  - 1.3  # [win]
