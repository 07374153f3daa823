"""The command line of `hackdeck doctor`."""

from contextlib import closing
from pathlib import Path

import click

_COLOURS = {"ok": "green", "FAULT": "red", "skip": "yellow", "now": "cyan"}


@click.command()
@click.option("--config", type=click.Path(path_type=Path), help="The TOML file of pins and ports.")
@click.option(
    "--data-dir", type=click.Path(path_type=Path, readable=False), help="Where games are saved."
)
@click.option("--pattern", is_flag=True, help="Show a test pattern that reveals the panel's type.")
@click.option("--walk", is_flag=True, help="Try each button, the buzzer and the lamp.")
@click.option("--pixels", is_flag=True, help="Listen for the roll of a Pixels die.")
@click.pass_context
def doctor(
    context: click.Context,
    config: Path | None,
    data_dir: Path | None,
    pattern: bool,
    walk: bool,
    pixels: bool,
) -> None:
    """Check the hardware, and say how to mend what is wrong."""
    from hackdeck.config import default_data_dir
    from hackdeck.devices.platform import real_platform
    from hackdeck.doctor.checks import run_checks
    from hackdeck.doctor.findings import DeckUnderTest

    deck = context.find_object(DeckUnderTest) or DeckUnderTest(real_platform())
    folder = data_dir or default_data_dir()
    faults = 0
    findings = run_checks(deck, config, folder, pattern=pattern, walk=walk, pixels=pixels)
    with closing(findings):
        for finding in findings:
            verdict = click.style(f"{finding.verdict:6}", fg=_COLOURS[finding.verdict], bold=True)
            click.echo(f"{verdict} {finding.subject:9}{finding.text}")
            if finding.fix:
                click.echo(f"{'':7}{'fix':9}{finding.fix}")
            faults += finding.verdict == "FAULT"
    click.echo(f"\n{faults or 'No'} fault{'s' * (faults != 1)} found.")
    context.exit(1 if faults else 0)
