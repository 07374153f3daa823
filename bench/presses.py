"""The presses that common jobs take on the five buttons, where a hold counts as one."""

from collections.abc import Iterator

from tests.screens.jobs import JOBS, presses_for


def run() -> Iterator[tuple[str, str]]:
    for name, job in JOBS.items():
        yield name, f"{presses_for(job)} (target {job.target})"
