"""Finding the system programs that some tests need."""

import os
import shutil

import pytest


def need(*names):
    """The path of the first of these programs. Without one the test skips, or fails in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    if os.environ.get("CI"):
        pytest.fail(f"{names[0]} is not installed")
    pytest.skip(f"needs {names[0]}")
