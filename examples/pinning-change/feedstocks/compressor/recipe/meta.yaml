package:
  name: compressor
  version: "1.0"

build:
  number: 0

requirements:
  host:
    - zlib
