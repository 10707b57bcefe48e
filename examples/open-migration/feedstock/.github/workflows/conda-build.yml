# Only the job list of a feedstock's workflow.
on: push
jobs:
  build:
    runs-on: ${{ matrix.runs_on }}
    strategy:
      matrix:
        include:
          - CONFIG: linux_64_python3.12.____cpython
            DOCKER_IMAGE: example/build-image:alma9
            os: ubuntu
            runs_on: ['ubuntu-latest']
          - CONFIG: linux_64_python3.13.____cp313
            DOCKER_IMAGE: example/build-image:alma9
            os: ubuntu
            runs_on: ['ubuntu-latest']
    steps:
      - run: "true"
