"""Rules for every test."""

import logging

import pytest

collect_ignore = ["system"]  # `make test-system` names that folder itself


def pytest_configure(config):
    config.addinivalue_line("markers", "logs_errors: the test expects the deck to log an error")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


@pytest.fixture(autouse=True)
def no_logged_error(request):
    """The deck logs a bug and plays on, so a test could pass over one without this."""
    errors, root = _Errors(), logging.getLogger()
    root.addHandler(errors)
    yield
    root.removeHandler(errors)
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors.seen, "\n".join(errors.seen)
