import pytest

from tests.tools import need
from tests.web.console.phone import Phone
from tests.web.served import Served


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path / "data") as served:
        yield served


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture
def phone_after(browser, served):
    """Gives the console on a phone, after some lines have been played."""
    phones = []

    def begin(*lines, **options):
        for line in lines:
            assert (reply := served.run(line))["ok"], reply
        phones.append(Phone(browser, served, **options))
        return phones[-1]

    yield begin
    for phone in phones:
        phone.__exit__()
