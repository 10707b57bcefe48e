docker_image:
- example/build-image:alma9
hdf5:
- '1.14'
pin_run_as_build:
  python:
    min_pin: x.x
    max_pin: x.x
python:
- 3.12.* *_cpython
target_platform:
- linux-64
