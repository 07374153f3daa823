from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from hackdeck import cli


@pytest.mark.parametrize("argument", ["play", "sim", "doctor", "--help"])
def test_on_windows_the_command_says_that_it_cannot_run(monkeypatch, argument):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform="win32"))
    result = CliRunner().invoke(cli.main, [argument], catch_exceptions=False)
    assert result.exit_code == 1
    assert "does not run on Windows" in result.output
