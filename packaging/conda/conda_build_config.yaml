cxx_compiler:
  - gxx                       # [linux]
  - clangxx                   # [osx]
cxx_compiler_version:
  - 14                        # [linux]
  - 19                        # [osx]
c_stdlib:
  - sysroot                   # [linux]
  - macosx_deployment_target  # [osx]
c_stdlib_version:
  - 2.28                      # [linux]
  - 13.0                      # [osx]
