"""Runs two builds of varsolve on the same inputs, and says where their answers differ."""
