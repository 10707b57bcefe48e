package:
  name: gridsum
  version: "2.1"

build:
  number: 0

requirements:
  host:
    - python
    - hdf5
  run:
    - python
