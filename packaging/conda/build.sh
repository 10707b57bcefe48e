#!/usr/bin/env bash
set -euo pipefail

# conda-forge brings its own libc++, so the one that macOS has sets no bounds.
if [ "$(uname)" = Darwin ]; then export CXXFLAGS="$CXXFLAGS -D_LIBCPP_DISABLE_AVAILABILITY"; fi

# shellcheck disable=SC2086  # CMAKE_ARGS holds several arguments.
cmake -S . -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_UNITY_BUILD=ON
cmake --build build-conda --parallel "$CPU_COUNT"
cmake --install build-conda --strip

# The program is in place, so pip adds only the plugin.
"$PYTHON" -m pip install . --no-deps --no-build-isolation --config-settings wheel.cmake=false
