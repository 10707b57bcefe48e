# What varsolve knows of CUDA beside its rules. docs/stack.md names the sources.

releases: [9.2, 10.0, 10.1, 10.2, 11.0, 11.1, 11.2, 11.3, 11.4, 11.5, 11.6, 11.7, 11.8,
           12.0, 12.1, 12.2, 12.3, 12.4, 12.5, 12.6, 12.8, 12.9, 13.0, 13.1, 13.2, 13.3]

# The conda packages whose version is the CUDA's. An environment gets the first that exists for it.
toolkit_packages: [cudatoolkit, cuda-version]

# The first and the last toolkit that compile for each compute capability. From Spack's
# build_systems/cuda.py, but for 90, where NVIDIA's Hopper compatibility guide says 11.8.
architectures:
  30: {first: 5.0, last: 10.2}
  32: {first: 5.0, last: 10.2}
  35: {first: 5.0, last: 11.8}
  37: {first: 6.5, last: 11.8}
  50: {first: 6.0, last: 12.9}
  52: {first: 6.5, last: 12.9}
  53: {first: 6.5, last: 12.9}
  60: {first: 8.0, last: 12.9}
  61: {first: 8.0, last: 12.9}
  62: {first: 8.0, last: 12.9}
  70: {first: 9.0, last: 12.9}
  72: {first: 9.0, last: 12.9}
  75: {first: 10.0}
  80: {first: 11.0}
  86: {first: 11.1}
  87: {first: 11.4}
  89: {first: 11.8}
  90: {first: 11.8}
  100: {first: 12.8}
  101: {first: 12.8, last: 12.9}
  103: {first: 12.9}
  110: {first: 13.0}
  120: {first: 12.8}
  121: {first: 12.9}

# The first toolkit that takes targets such as 90a and 100f.
architecture_suffixes: {a: 12.0, f: 12.9}

# The variables in which a recipe lists what to compile for.
arch_lists: [TORCH_CUDA_ARCH_LIST, CUDAARCHS, CMAKE_CUDA_ARCHITECTURES]

# By compute capability, after NVIDIA's list of CUDA GPUs.
gpus:
  35: [K20, K40]
  37: [K80]
  52: [M40, M60, GTX 970, GTX 980]
  60: [P100]
  61: [P4, P40, GTX 1050, GTX 1060, GTX 1070, GTX 1080]
  70: [V100, TITAN V]
  75: [T4, RTX 2060, RTX 2070, RTX 2080, TITAN RTX]
  80: [A30, A100, A800]
  86: [A2, A10, A10G, A16, A40, RTX A4000, RTX A5000, RTX A6000,
       RTX 3050, RTX 3060, RTX 3070, RTX 3080, RTX 3090]
  89: [L4, L40, L40S, RTX 6000 Ada, RTX 4060, RTX 4070, RTX 4080, RTX 4090]
  90: [H20, H100, H200, H800, GH200]
  100: [B200, GB200]
  103: [B300, GB300]
  120: [RTX PRO 6000, RTX 5060, RTX 5070, RTX 5080, RTX 5090]
  121: [GB10]

# Open-source libraries that reach a machine in several ways, with each provider's names for them.
libraries:
  nccl:
    conda: [nccl]
    apt: [libnccl2, libnccl-dev]
    wheel: [nvidia-nccl-cu11, nvidia-nccl-cu12, nvidia-nccl-cu13]
    # Variant keys and script variables that state its version, in any case of letters.
    variables: [nccl, nccl_version, nccl_ver]
    # The first release for the GPUs from each compute capability on, from its release notes.
    first_for: {80: "2.7", 90: "2.15", 100: "2.25"}
