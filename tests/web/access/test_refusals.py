"""A person who mistypes an address or a code gets a page, and a program gets JSON."""

import pytest
from playwright.sync_api import expect

from hackdeck.web.access.pairing import new_code
from tests.web.narrow import NARROWEST, text_faults
from tests.web.screen.pages import simulator_host


@pytest.fixture
def page(browser):
    with browser.new_page(viewport=NARROWEST) as page:
        yield page


def offer(served):
    return served.call(lambda: served.web.pairing.offer(new_code()).code)


@pytest.mark.parametrize("path", ["/console", "/GM", "/gm/play", "/apiary", "/static/no.js"])
def test_an_unknown_address_gets_a_page(served, path):
    answer = served.player.get(path)
    assert (answer.status, answer.headers.get_content_type()) == (404, "text/html")


@pytest.mark.parametrize(
    ("path", "status"),
    [("/api/nothing", 404), ("/api/gm/nothing", 404), ("/api/draft/x", 404), ("/api/command", 405)],
)
def test_the_api_keeps_to_json(served, path, status):
    answer = served.gm.get(path, Accept="text/html")
    assert (answer.status, answer.json["ok"]) == (status, False)


def test_the_page_of_an_unknown_address_links_to_those_that_exist(served, page):
    with simulator_host(served) as simulator:
        for site, titles in (
            (served.url, ["hackdeck screen", "hackdeck GM"]),
            (simulator.url, ["hackdeck simulator", "hackdeck screen", "hackdeck GM"]),
        ):
            for place, title in enumerate(titles):
                assert page.goto(f"{site}/nothing/here").status == 404
                assert text_faults(page) == []
                expect(page.get_by_role("link")).to_have_count(len(titles))
                page.get_by_role("link").nth(place).click()
                expect(page).to_have_title(title)


def test_a_wrong_name_for_the_deck_or_a_wrong_key_is_explained_on_a_page(served):
    for answer, why in (
        (served.player.get("/gm", Host="deck"), b"<p>The deck answers only to 127.0.0.1"),
        (served.player.get("/key/wrong"), b"<p>That is not the API key"),
    ):
        assert why in answer.body
    assert "answers only to" in served.player.get("/api/state", Host="deck").json["error"]


def test_a_mistyped_code_is_not_called_spent_and_can_be_corrected(served, page):
    code = offer(served)
    page.goto(f"{served.url}/p/{code[:-1]}")
    expect(page.locator("body")).to_contain_text("check each letter")
    assert "spent" not in page.content()
    assert text_faults(page) == []
    expect(page.get_by_label("Code")).to_have_value(code[:-1])
    page.get_by_label("Code").fill(f"{code[:5]} {code[5:]} ".lower())
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("h1")).to_have_text("Be the GM")
    assert (text_faults(page), page.context.cookies()) == ([], [])
    page.get_by_role("button", name="Pair this phone").click()
    expect(page.locator("#play")).to_be_visible()


def test_a_guess_learns_nothing_about_the_code_or_whether_there_is_one(served):
    def answer(guess):
        status, _, body = served.player.get(f"/p/{guess}")
        return status, body.replace(guess.encode(), b"")

    with_no_offer, code = answer(new_code()), offer(served)
    assert answer(new_code()) == answer(f"{code[:-1]}0") == with_no_offer
    assert served.player.ask("POST", f"/p/{code}").status == 303
    assert answer(code) == with_no_offer


def test_a_typed_code_stays_text(served, page):
    typed = '"><b>{code}'
    page.goto(f"{served.url}/p?code={typed}")
    expect(page.get_by_label("Code")).to_have_value(typed)
