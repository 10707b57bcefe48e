"""Compares `render --packages` with published packages, and with the build tools."""
