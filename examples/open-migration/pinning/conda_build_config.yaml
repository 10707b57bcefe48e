python:
  - 3.12.* *_cpython
  - 3.13.* *_cp313
hdf5:
  - 1.14
docker_image:  # [linux]
  - example/build-image:alma9  # [linux]
