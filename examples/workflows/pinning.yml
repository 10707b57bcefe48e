# Reviews each pull request to the global pinning: what changes, and which faults are new.
# Copy it to .github/workflows/, with the owner of the varsolve repository for OWNER.
name: Pinning review

on:
  pull_request:
  # Pull requests share the build of varsolve that a run on the default branch has cached.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  varsolve:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/varsolve@main
        with:
          mode: pinning
