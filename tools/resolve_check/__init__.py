"""Compares `varsolve resolve` with rattler-build and with the checker of conda-forge's bot."""
