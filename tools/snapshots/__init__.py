"""Snapshots: small inputs, commands, and what varsolve prints. See tests/snapshots/README.md."""
