version: 1
# A real feedstock leaves this out, and gets conda-forge's pinning.
pinning: ../pinning
