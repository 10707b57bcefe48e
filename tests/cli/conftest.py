"""The fixture of the tests that run the program as a person would."""

import tempfile
from pathlib import Path

import pytest
from place import Place


@pytest.fixture
def place():
    # pytest's own folders are closed to other users, and some tests run as one.
    with tempfile.TemporaryDirectory() as folder:
        yield Place(Path(folder).resolve())
