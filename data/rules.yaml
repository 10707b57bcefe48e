# The built-in compatibility rules. docs/rules-format.md describes the format.
# A bound stands here only if a source proves it: the newest version seen is not a limit.
version: 1

facts:
  # The CUDA that a variant is built for.
  cuda:
    - key: cuda_compiler_version
    - {key: cuda_version, package: cuda-version}
    - {key: cudatoolkit, package: cudatoolkit}

  # The CUDA compiler, in an output that has one.
  nvcc:
    - key: cuda_compiler_version
      package: [nvcc_*, cuda-nvcc_*, cuda_linux-*, cuda_osx-*, cuda_win-*]

  # nvcc's host compiler is the C++ one, so GCC does not count beside clang++.
  gcc:
    - key: c_compiler_version
      package: gcc_linux-*
      when: {platform: linux-*, c_compiler: [gcc, null], cxx_compiler: [gxx, null]}
  gxx:
    - key: cxx_compiler_version
      package: gxx_linux-*
      when: {platform: linux-*, cxx_compiler: [gxx, null]}

  # The CUDA toolkit inside one of conda-forge's images.
  image_cuda:
    - key: docker_image
      when: {docker_image: "*linux-anvil*"}
      after: ["-cuda:", "-cuda"]

  # The glibc that the job's packages are installed on. A cross-compiling image does not tell it.
  image_glibc:
    - &x86-image
      key: docker_image
      when: {platform: linux-64}
      values: &images
        "*linux-anvil*:alma10": 2.39
        "*linux-anvil*:alma9": 2.34
        "*linux-anvil*:alma8": 2.28
        "*linux-anvil*:ubi8": 2.28
        "*linux-anvil*cos7*": 2.17
        "*linux-anvil-comp7": 2.12
        "*linux-anvil-cuda:9.2": 2.12
        "*linux-anvil-cuda:10.[012]": 2.12
    - &other-native-image
      key: docker_image
      when: {docker_image: ["*-aarch64*", "*-ppc64le*"]}
      values: *images

  # The oldest glibc that the job's packages are to run on.
  glibc:
    - {key: c_stdlib_version, package: sysroot_linux-*, when: &sysroot {platform: linux-*, c_stdlib: [sysroot, null]}}
    - {key: c_stdlib_version, when: *sysroot}
    - {key: cdt_name, when: {platform: linux-*}, values: {cos6: 2.12, cos7: 2.17}}
    - *x86-image
    - *other-native-image
    - {key: docker_image, when: {platform: linux-*}, values: {"*linux-anvil*-cuda:11.*": 2.17}}

rules:
  cuda-needs-newer-glibc:
    reason: the packages of this CUDA do not install on an older glibc
    source: the __glibc dependencies of conda-forge's packages
    cases:
      - when: {nvcc: ">=11"}
        require: {glibc: ">=2.17", image_glibc: ">=2.17"}
      - when: {cuda_compiler_version: ">=11"}
        uses: [cudatoolkit, cuda-cudart, cuda-cudart-dev, nccl, cudnn, cutensor]
        require: {glibc: ">=2.17", image_glibc: ">=2.17"}
      - when: {cuda_compiler_version: 13}
        uses: [libcublas, libcublas-dev, nccl, cudnn, libcudnn, libcudnn-dev]
        require: {glibc: ">=2.28", image_glibc: ">=2.28"}

  glibc-newer-than-image:
    reason: a package cannot be installed, and so not tested, on a glibc older than its sysroot
    source: the __glibc run export of conda-forge's sysroot packages
    cases:
      # Before c_stdlib_version, sysroot 2.17 and the cos7 CDTs were also used on CentOS 6 images.
      - when: {glibc: ">2.17"}
        require: {glibc: "<=$image_glibc"}
      - when: {c_stdlib_version: 2.17}
        require: {glibc: "<=$image_glibc"}

  gcc-too-new-for-nvcc:
    reason: nvcc refuses a host GCC that is newer than it knows
    source: Spack's build_systems/cuda.py, nixpkgs' nvcc.nix and conda-forge's cuda-nvcc packages
    cases:
      - {when: {nvcc: [9.2, 10.0]}, require: {gcc: "<=7", gxx: "<=7"}}
      - {when: {nvcc: [10.1, 10.2]}, require: {gcc: "<=8", gxx: "<=8"}}
      - {when: {nvcc: 11.0}, require: {gcc: "<=9", gxx: "<=9"}}
      - {when: {nvcc: ">=11.1,<=11.3"}, require: {gcc: "<=10", gxx: "<=10"}}
      - {when: {nvcc: 11}, require: {gcc: "<=11", gxx: "<=11"}}
      # NVIDIA's 12.4 takes GCC 13, but conda-forge's packages of it install only beside GCC 12.
      - {when: {nvcc: ">=12.0,<=12.4"}, require: {gcc: "<=12", gxx: "<=12"}}
      - {when: {nvcc: [12.5, 12.6]}, require: {gcc: "<=13", gxx: "<=13"}}
      - {when: {nvcc: 12}, require: {gcc: "<=14", gxx: "<=14"}}
      - {when: {nvcc: ">=13.0,<=13.3"}, require: {gcc: "<=15", gxx: "<=15"}}
      - {when: {nvcc: [13.4, 13.5]}, require: {gcc: "<=16", gxx: "<=16"}}

  gcc-too-old-for-nvcc:
    reason: nvcc does not support so old a host GCC
    source: Spack's build_systems/cuda.py and nixpkgs' nvcc.nix
    cases:
      - {when: {nvcc: ">=11.0,<=11.3"}, require: {gcc: ">=5", gxx: ">=5"}}
      - {when: {nvcc: ">=11.4,<=13.5"}, require: {gcc: ">=6", gxx: ">=6"}}

  cuda-not-on-platform:
    reason: NVIDIA has no such toolkit for this platform
    source: Spack's build_systems/cuda.py
    cases:
      - {when: {platform: osx-*}, require: {nvcc: "<=10.2"}}
      - {when: {platform: linux-ppc64le}, require: {nvcc: "<=12.4"}}

  image-has-other-cuda:
    reason: before CUDA 12 the nvcc package only wraps the compiler in the image
    source: conda-forge's nvcc-feedstock
    when: &wrapped-nvcc {cuda_compiler: [nvcc, null], platform: linux-*}
    cases:
      - {when: {nvcc: "<12"}, require: {image_cuda: "==$nvcc"}}

  image-has-no-cuda:
    reason: before CUDA 12 the nvcc package only wraps the compiler in the image
    source: conda-forge's nvcc-feedstock
    when: *wrapped-nvcc
    cases:
      - {when: {nvcc: "<12", docker_image: "*linux-anvil*"}, require: {docker_image: "*cuda*"}}

  cutensor-needs-newer-cuda:
    reason: no release of cuTENSOR supports this CUDA
    source: NVIDIA's cuTENSOR release notes
    uses: cutensor
    require: {cuda: ">=10.1"}

  nccl-past-last-supported:
    reason: NVIDIA released no later NCCL for this CUDA
    source: NVIDIA's NCCL binaries, as CuPy's library installer lists them
    package: nccl
    last_supported: {9.2: 2.4.8, 10.0: 2.6.4, 10.1: 2.8.3, 10.2: 2.15.5}

  # conda-forge compiles NCCL itself, and one build serves a whole CUDA major from 11.2 on, so the
  # limits for 11.8 and 12.1 hold for NVIDIA's own packages alone.
  libnccl2-past-last-supported:
    reason: NVIDIA released no later NCCL package for this CUDA
    source: NVIDIA's apt repository, CuPy's CI schema and NVIDIA/nccl issue 1142
    provider: apt
    package: [libnccl2, libnccl-dev]
    last_supported: {9.2: 2.4.8, 10.0: 2.6.4, 10.1: 2.8.3, 10.2: 2.15.5, 11.8: 2.16.5, 12.1: 2.18.3}

  cudnn-past-last-supported:
    reason: NVIDIA released no later cuDNN for this CUDA
    source: Spack's cudnn package and CuPy's library installer
    package: [cudnn, libcudnn, libcudnn-dev]
    last_supported:
      # 7.6.5 is the newest release seen for these two; only from 8.1 on is it sure that none fits.
      9.2: {dropped_in: 8.1, use: 7.6.5}
      10.0: {dropped_in: 8.1, use: 7.6.5}
      10.1: 8.0.5
      10.2: 8.7.0
      11: 9.10.2

  cutensor-past-last-supported:
    reason: NVIDIA released no later cuTENSOR for this CUDA
    source: NVIDIA's cuTENSOR release notes and packages
    package: cutensor
    last_supported: {10.1: 1.2.2, 10.2: 1.7.0, 11: 2.2.0}
