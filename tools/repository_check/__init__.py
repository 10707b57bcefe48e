"""Compares the matrix of each recipe in a repository with that of its build tool."""
