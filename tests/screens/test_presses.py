"""Common jobs take few presses."""

import pytest

from tests.screens.jobs import JOBS, presses_for


@pytest.mark.parametrize("name", JOBS)
def test_a_job_is_done_within_its_presses(name):
    assert presses_for(JOBS[name]) <= JOBS[name].target
