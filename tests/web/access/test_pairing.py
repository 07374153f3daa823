"""Turning on "Phone and TV", and pairing by the code on the panel."""

import re
import socket
from contextlib import suppress

import pytest
from PIL import ImageOps

from hackdeck.screens.drawing.text import BODY, SMALL
from hackdeck.screens.menus.phone_and_tv import pairing_qr_code, qr_code
from hackdeck.web.access.pairing import KEY_FILE, OFFER_SECONDS, new_code
from hackdeck.web.connections import LOOPBACK
from tests.screens.panel_user import shows
from tests.web.at_the_deck import AtTheDeck, scan, token_in
from tests.web.served import LAN, Client

LONGEST_WIFI = f"WIFI:T:WPA;S:deck;P:{'w' * 10};;"


@pytest.fixture
def gm(tmp_path):
    with AtTheDeck(tmp_path) as gm:
        yield gm


def reachable(gm):
    with suppress(ConnectionRefusedError):
        return gm.ask("GET", "/api/state").status == 200
    return False


def test_the_network_is_served_only_while_it_is_turned_on(gm):
    gm.open_menu()
    assert not reachable(gm)
    assert gm.deck.board.commands == []
    gm.pick("Turn on")
    with gm.phone().follow() as tv, Client(gm.web.host.port).follow() as local:
        assert gm.meanwhile(tv.next) == gm.meanwhile(local.next)
        gm.open_menu()
        gm.pick("Turn off")
        assert not reachable(gm)
        assert gm.meanwhile(tv.next) is None
        gm.deck.run("end-round")
        assert gm.meanwhile(local.next)["round"] == 2


def test_a_double_tap_does_not_turn_it_back_on(gm):
    gm.turn_on()
    gm.open_menu()
    gm.pick("Turn off")
    gm.press("ok")
    assert not reachable(gm)


def test_the_code_on_the_panel_pairs_a_phone_and_the_tvs_address_follows(gm):
    gm.turn_on()
    site = f"{LAN}:{gm.web.host.port}"
    assert re.fullmatch(rf"http://{site}/P/\w{{10}}", gm.scan())
    answer = gm.ask("POST", gm.scan_path())
    assert (answer.status, answer.headers["location"]) == (303, "/gm")
    assert {"HttpOnly", "SameSite=strict"} <= set(answer.headers["set-cookie"].split("; "))
    assert "gm" in gm.ask("GET", "/api/state", Cookie=f"hackdeck={token_in(answer)}").json
    assert gm.scan() is None
    gm.deck.wait(5)
    assert shows(gm.deck, "Home", BODY)
    assert shows(gm.deck, site, BODY)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (
            pairing_qr_code("192.168.100.100:65535", "W" * 10),
            f"http://192.168.100.100:65535/P/{'W' * 10}",
        ),
        (qr_code(LONGEST_WIFI), LONGEST_WIFI),
    ],
)
def test_the_longest_codes_have_two_pixel_modules_and_a_quiet_zone(code, text):
    assert scan(code) == text
    assert ImageOps.invert(code.convert("L")).getbbox() == (8, 7, 58, 57)


def test_the_code_can_be_typed_from_the_panel_in_either_case(gm):
    gm.turn_on()
    path = gm.scan_path()
    assert shows(gm.deck, path.removeprefix("/P/"), SMALL)
    assert gm.is_gm(token_in(gm.ask("POST", path.lower())))


def test_a_link_preview_does_not_spend_the_code(gm):
    gm.turn_on()
    for method in ("HEAD", "GET", "GET"):
        answer = gm.ask(method, gm.scan_path())
        assert (answer.status, token_in(answer)) == (200, "")
    assert gm.is_gm(gm.pair())


def test_a_player_who_scans_afterwards_gets_nothing_but_a_double_tap_still_pairs(gm):
    gm.turn_on()
    path = gm.scan_path()
    token = token_in(gm.ask("POST", path, "claim=mine"))
    for method, body in (("GET", None), ("POST", None), ("POST", "claim=theirs")):
        answer = gm.ask(method, path, body)
        assert (answer.status, token_in(answer)) == (410, "")
    assert token_in(gm.ask("POST", path, "claim=mine")) == token


@pytest.mark.parametrize(
    "end",
    [
        lambda deck: deck.wait(OFFER_SECONDS),
        lambda deck: deck.press("back"),
        lambda deck: deck.run("break"),
        lambda deck: (deck.run("reveal text=Boo"), deck.wait(9), deck.press("back")),
    ],
    ids=["time", "back", "replaced", "covered"],
)
def test_a_code_is_good_only_while_it_is_on_the_panel(gm, end):
    gm.turn_on()
    path = gm.scan_path()
    end(gm.deck)
    assert gm.scan() is None
    assert gm.ask("POST", path).status == 410


def test_a_wrong_code_pairs_nobody_and_spoils_nothing(gm):
    gm.turn_on()
    assert gm.ask("POST", f"/p/{new_code()}").status == 410
    assert gm.is_gm(gm.pair())


def test_pairing_survives_a_restart_and_only_its_hash_is_kept(tmp_path):
    with AtTheDeck(tmp_path) as gm:
        gm.turn_on()
        token = gm.pair()
    assert not any(token.encode() in file.read_bytes() for file in tmp_path.rglob("*.db*"))
    with AtTheDeck(tmp_path) as gm:
        assert gm.is_gm(token)
        gm.open_menu()
        gm.pick("Unpair the phone")
    with AtTheDeck(tmp_path) as gm:
        assert not gm.is_gm(token)


@pytest.mark.parametrize("row", ["Unpair the phone", "Pair another phone"])
def test_a_phone_that_is_put_out_has_its_stream_cut(gm, row):
    gm.turn_on()
    token = gm.pair()
    with gm.phone(token).follow() as events:
        assert "gm" in gm.meanwhile(events.next)
        gm.open_menu()
        gm.pick(row)
        if gm.scan():
            assert gm.is_gm(gm.pair())
        assert gm.meanwhile(events.next) is None
    assert gm.ask("POST", "/api/command", '{"line": "show"}', token).status == 401


def test_the_key_file_admits_programs_on_this_machine_only(gm, tmp_path):
    file = tmp_path / KEY_FILE
    key = file.read_text().strip()
    assert file.stat().st_mode & 0o777 == 0o600
    assert gm.meanwhile(lambda: Client(gm.web.host.port, key).command("show")).json["ok"]
    gm.turn_on()
    assert not gm.is_gm(key)
    assert gm.ask("GET", f"/key/{key}").status == 410


def test_the_key_is_kept_unless_its_file_is_emptied(tmp_path):
    def key():
        with AtTheDeck(tmp_path) as gm:
            return gm.web.pairing.key

    first = key()
    assert key() == first
    (tmp_path / KEY_FILE).write_text("")
    assert key() not in ("", first)


def test_turning_on_says_so_if_the_port_is_taken_and_loopback_still_works(gm):
    with socket.create_server((LAN, gm.web.host.port)):
        gm.turn_on()
    assert shows(gm.deck, "cannot listen", SMALL)
    assert gm.meanwhile(lambda: Client(gm.web.host.port, None, LOOPBACK).get("/")).status == 307
    gm.press("back")
    assert gm.user.labels() == ["Turn on"]


def test_a_real_browser_pairs_with_one_tap(served, browser):
    code = served.call(lambda: served.web.pairing.offer(new_code()).code)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://{LOOPBACK}:{served.port}/P/{code}")
        assert context.cookies() == []
        page.get_by_role("button", name="Pair this phone").click()
        page.wait_for_url(f"{served.url}/gm")
        assert "gm" in page.evaluate("fetch('/api/state').then(answer => answer.json())")
        assert page.evaluate("document.cookie") == ""
