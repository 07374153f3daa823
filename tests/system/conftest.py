"""Guests for the system tests, which only `make test-system` runs. See docs/system-test.md."""

import pytest

from tests.system import releases
from tests.system.deck import Deck


@pytest.fixture(scope="module")
def folder(tmp_path_factory, request):
    """The place of this file's guest and its logs."""
    return tmp_path_factory.mktemp(request.path.stem)


@pytest.fixture(scope="module")
def unplugged(folder):
    """A deck that has just been installed, and is switched off. A file's tests share it."""
    with Deck(folder, releases.installed(releases.CURRENT)) as deck:
        yield deck


@pytest.fixture(scope="module")
def booted(unplugged):
    unplugged.boot()
    return unplugged


@pytest.fixture
def deck(booted, request):
    """The running deck. Its journal and its picture are saved after each test."""
    yield booted
    booted.save_logs(request.node.name)


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            terminalreporter.write_line(f"{name}: {value}")
