"""Finding the system programs that some tests need."""

import os
import shutil

import pytest


def need(*names):
    """The path of the first of these programs. Without one the test skips, or fails in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    return lacking(names[0])


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
