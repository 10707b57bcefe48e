name: varsolve
description: Lint a conda feedstock's build matrix, and show what a pull request does to it.
branding:
  icon: grid
  color: green

inputs:
  mode:
    description: >-
      `feedstock`, or `pinning` in the repository of the global pinning, to review the change to it.
    default: feedstock
  feedstock:
    description: The feedstock, or a bare recipe folder. In the pinning mode, the pinning's checkout.
    default: .
  pinning:
    description: >-
      The global pinning as a folder or file, or the URL or file of an archive that holds it.
      By default a feedstock gets conda-forge's newest.
    default: ""
  feedstocks:
    description: In the pinning mode, a folder of feedstocks to try the change on.
    default: ""
  base:
    description: >-
      The revision to compare the matrix with. If it is empty, there is no comparison. Outside a
      pull request, the settings are read from it too.
    default: ${{ github.event.pull_request.base.sha }}
  strict:
    description: Whether a warning fails the step too.
    default: "false"
  check:
    description: Whether to fail if a rerender would change the job files in .ci_support.
    default: "false"

runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/install" --key'

    - name: Restore varsolve
      id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/varsolve
        key: ${{ steps.build.outputs.key }}

    - name: Install varsolve
      id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/install"'

    # Saved here and not at the job's end, which a failed lint would skip.
    - name: Save varsolve
      if: steps.install.outputs.built == 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/varsolve
        key: ${{ steps.build.outputs.key }}

    - name: Lint and compare
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action/run"'
      env:
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_FEEDSTOCKS: ${{ inputs.feedstocks }}
        INPUT_FEEDSTOCK: ${{ inputs.feedstock }}
        INPUT_PINNING: ${{ inputs.pinning }}
        INPUT_BASE: ${{ inputs.base }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_CHECK: ${{ inputs.check }}
