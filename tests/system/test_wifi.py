"""The hotspot, pairing and joining a network, through NetworkManager and simulated radios.

The tests are one evening, and each goes on from where the one before it ended.
"""

import re
from types import SimpleNamespace

import pytest

from tests.system.machine import until
from tests.system.radios import DECK_RADIO, AccessPoint, add_radios

FRIEND, PASSWORD = "Ada's flat: 2", "correct horse $5"
PROFILES = "/etc/NetworkManager/system-connections"


@pytest.fixture(scope="module")
def room(booted):
    phone, access_point = add_radios(booted)
    access_point.offer(FRIEND, PASSWORD)
    return SimpleNamespace(phone=phone, console=None, hotspot=None)


def pair(deck, phone):
    """Scan the panel's code, and give the browser that it has signed in."""
    deck.see("GM: SCAN IT")
    link = until(deck.panel.scan, "the pairing code")
    site, path = re.fullmatch(r"(http://[\d.]+:8080)(/P/\w+)", link).groups()
    browser = phone.browser(site)
    assert not browser.post("/api/command", line="show")["ok"]
    assert "Pair this phone" in browser.fetch(path)
    browser.fetch(path, "--fail", "--request", "POST")
    assert "gm" in browser.get("/api/state")
    return browser


def test_a_phone_joins_the_hotspot_pairs_and_plays(deck, room):
    deck.open_menu()
    deck.pick("Phone and TV", "Turn on")
    deck.see("NO NETWORK HERE")
    deck.pick("Use own hotspot")
    code = until(deck.panel.scan, "the Wi-Fi code")
    room.hotspot = re.fullmatch("WIFI:T:WPA;S:(deck);P:(.+);;", code).groups()
    room.phone.join(*room.hotspot)
    deck.press("ok")
    room.console = pair(deck, room.phone)

    deck.start_game()
    assert room.console.play("pool doom size=5", "end-round dice=6,6,1,2,3")["pools"] == {"doom": 3}
    deck.see("doom")
    assert "<html" in room.console.fetch("/screen", "--fail")
    assert deck.run(f"ls {PROFILES}") == ""
    assert deck.messages() == ""


def test_the_api_key_is_no_use_over_wifi(deck, room):
    key = deck.run("cat /var/lib/hackdeck/api-key")
    reply = room.console.fetch("/api/gm/log", "--oauth2-bearer", key, "--write-out", "%{http_code}")
    assert reply.endswith("401")


def test_a_wrong_password_brings_the_hotspot_back(deck, room):
    assert {"name": FRIEND, "locked": True} in room.console.get("/api/gm/wifi/nearby")["nearby"]
    assert room.console.post("/api/gm/wifi/join", name=FRIEND, password="not the one")["ok"]
    until(lambda: not deck.api.get("/api/gm/wifi/status")["attempt"]["under_way"], "the attempt")
    deck.see("password is wrong")

    room.phone.join(*room.hotspot)
    status = room.console.get("/api/gm/wifi/status")
    assert status["network"]["own"]
    assert "password is wrong" in status["attempt"]["error"]
    assert room.console.play("show")["pools"] == {"doom": 3}
    assert deck.run(f"ls {PROFILES}") == ""


def test_the_right_password_moves_the_deck_to_a_friends_network(deck, room):
    assert room.console.post("/api/gm/wifi/join", name=FRIEND, password=PASSWORD)["ok"]
    room.phone.join(FRIEND, PASSWORD)
    console = pair(deck, room.phone)
    assert console.site.startswith(f"http://{AccessPoint.SUBNET}.")
    assert console.play("end-round dice=6,1,1")["pools"] == {"doom": 2}
    assert "hackdeck" not in deck.run("nmcli -t -f NAME connection").splitlines()
    assert deck.messages() == ""


def test_the_radio_does_not_save_power(deck, room):
    assert deck.run(f"iw {DECK_RADIO} get power_save") == "Power save: off"


def test_the_friends_network_is_joined_again_after_a_power_cut(deck, room):
    deck.cut_power()
    deck.boot()
    phone, access_point = add_radios(deck)
    access_point.offer(FRIEND, PASSWORD)
    network = until(lambda: deck.api.get("/api/gm/wifi/status")["network"], "the network")
    assert network["name"] == FRIEND
    phone.join(FRIEND, PASSWORD)
    assert phone.browser(f"http://{network['address']}:8080").answers()
