package:
  name: ringsum
  version: "1.0"

build:
  number: 0

requirements:
  host:
    - python
    - fastring
  run:
    - python

test:
  imports:
    - ringsum
