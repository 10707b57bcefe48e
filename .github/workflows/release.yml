# Builds and tests the packages for each platform. A tag vX.Y.Z also gets a draft release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.script }} for ${{ matrix.target.subdir }}
    runs-on: ${{ matrix.target.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        script: [conda-package, wheel-and-program]
        target:
          - { subdir: linux-64, runner: ubuntu-24.04 }
          - { subdir: linux-aarch64, runner: ubuntu-24.04-arm }
          - { subdir: osx-arm64, runner: macos-15 }
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: packaging/release/${{ matrix.script }} "$PWD/dist"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.script }}-${{ matrix.target.subdir }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: packaging/release/gather "$GITHUB_REF_NAME" dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
