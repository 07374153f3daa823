"""Joining a Wi-Fi network from the console, against the simulator's nmcli."""

import json
import threading

import pytest
from playwright.sync_api import expect

from hackdeck.screens.drawing.text import BODY, SMALL
from hackdeck_sim.nmcli import PSK, SSID, Nmcli, Router
from tests.screens.panel_user import shows
from tests.web.at_the_deck import AtTheDeck
from tests.web.served import LAN, TIMEOUT

WIFI = "/api/gm/wifi"
ODD = "<b>$(x); a:b\\ --help"
ROUTERS = {
    "Attic": Router("right password"),
    "Café": Router(security=""),
    "New": Router("short", "WPA3"),
    "Mixed": Router("right password", "WPA2 WPA3"),
    "Office": Router("right password", "WPA2 802.1X"),
    "Old": Router("12345", "WEP"),
    "Unlisted": Router("right password", hidden=True),
    ODD: Router(" \"a' $b "),
}


@pytest.fixture
def gm(tmp_path):
    """A GM whose phone is paired over the deck's hotspot."""
    with AtTheDeck(tmp_path, Nmcli(lambda: LAN)) as gm:
        gm.nmcli.routers.update(ROUTERS)
        gm.turn_on()
        gm.pick("Use own hotspot")
        gm.press("ok")
        gm.token = gm.pair()
        yield gm


def join(gm, name, password=""):
    answer = gm.ask(
        "POST", f"{WIFI}/join", json.dumps({"name": name, "password": password}), gm.token
    )
    gm.wait_for_jobs()
    return answer.json


def status(gm):
    return gm.ask("GET", f"{WIFI}/status", token=gm.token).json


def saved(gm):
    return [(one[SSID], one.get(PSK)) for one in gm.nmcli.profiles if one["save"] == "yes"]


def test_the_networks_from_before_the_hotspot_are_listed(gm):
    nearby = gm.ask("GET", f"{WIFI}/nearby", token=gm.token).json["nearby"]
    assert [one["name"] for one in nearby] == [name for name in ROUTERS if name != "Unlisted"]
    assert [one["name"] for one in nearby if not one["locked"]] == ["Café"]


def test_joining_ends_the_hotspot_and_offers_to_pair_at_the_new_address(gm):
    gm.deck.wait(3600)
    assert gm.deck.screen().getbbox() is None  # asleep
    assert join(gm, "Attic", "right password") == {"ok": True, "name": "Attic"}
    assert gm.nmcli.hotspot is None
    assert [one["connection.autoconnect"] for one in gm.nmcli.profiles] == ["yes"]
    assert saved(gm) == [("Attic", "right password")]
    assert gm.nmcli.on_disk == gm.nmcli.profiles
    gm.deck.wait(1)
    assert gm.is_gm(gm.pair())
    gm.deck.wait(5)
    assert shows(gm.deck, "Attic", BODY)
    gm.open_menu()
    assert "Use own hotspot" in gm.user.labels()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" attic ", "Attic"),
        ("Unlisted ", "Unlisted"),
        *((n, n) for n in ("Café", "New", "Mixed", ODD)),
    ],
)
def test_each_kind_of_network_is_joined(gm, typed, name):
    join(gm, typed, ROUTERS[name].password)
    assert status(gm) == {
        "network": {"name": name, "address": LAN, "own": False},
        "attempt": {"name": name, "under_way": False, "error": None},
    }


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Attic", "The password is wrong"),
        ("Elsewhere", "Connection activation failed: The Wi-Fi network could not be found"),
    ],
)
def test_a_failure_brings_the_same_hotspot_back_and_saves_nothing(gm, name, why):
    hotspot = gm.nmcli.hotspot
    join(gm, name, "wrong password")
    assert gm.nmcli.profiles == [hotspot] == [gm.nmcli.hotspot]
    assert status(gm)["attempt"] == {"name": name, "under_way": False, "error": why}
    assert shows(gm.deck, why[:21], SMALL)


def test_a_wrong_password_keeps_the_right_one_and_a_new_one_replaces_it(gm):
    join(gm, "Attic", "right password")
    join(gm, "Attic", "wrong password")
    assert saved(gm) == [("Attic", "right password")]
    assert status(gm)["network"]["name"] == "Attic"
    gm.nmcli.routers["Attic"] = Router("newer password")
    join(gm, "Attic", "newer password")
    assert saved(gm) == [("Attic", "newer password")]


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        (" ", "right password", "type the network's name"),
        ("é" * 17, "right password", "a network's name has at most 32 bytes"),
        ("Attic", "", "Attic needs a password"),
        ("Attic", "seven 7", "a Wi-Fi password has 8 to 63 characters, and that has 7"),
        ("Attic", "x" * 64, "and that has 64"),
        ("Attic", "right\0password", "control character"),
        ("Café", "right password", "Café needs no password"),
        ("New", "x" * 129, "at most 128"),
        ("Office", "right password", "a user name too"),
        ("Old", "12345", "WEP"),
    ],
)
def test_what_cannot_work_is_refused_while_the_phone_is_still_connected(gm, name, password, why):
    gm.deck.board.commands.clear()
    assert why in join(gm, name, password)["error"]
    assert gm.deck.board.commands == []


def test_players_are_never_shown_a_pairing_code(gm):
    gm.deck.run("hand-over")
    assert "take the deck back" in join(gm, "Attic", "right password")["error"]
    assert gm.nmcli.hotspot


def test_one_try_runs_at_a_time_and_handing_over_meanwhile_shows_no_code(gm):
    answered = threading.Event()
    gm.deck.board.run = lambda argv: answered.wait(TIMEOUT) and gm.nmcli(argv)
    login = json.dumps({"name": "Attic", "password": "right password"})
    assert gm.ask("POST", f"{WIFI}/join", login, gm.token).status == 200
    assert "still trying" in gm.ask("POST", f"{WIFI}/join", login, gm.token).json["error"]
    gm.deck.run("hand-over")
    answered.set()
    gm.wait_for_jobs()
    assert saved(gm) == [("Attic", "right password")]
    assert gm.scan() is None


@pytest.mark.parametrize(
    ("method", "path"), [("GET", "status"), ("GET", "nearby"), ("POST", "join")]
)
def test_only_the_gm_may_ask(gm, method, path):
    assert gm.ask(method, f"{WIFI}/{path}").status == 401


def test_on_a_phone_a_slip_is_corrected_without_typing_it_all_again(phone_after, served):
    served.nmcli.routers.update(ROUTERS)
    phone = phone_after()
    phone.tab("More")
    phone.tap("Wi-Fi")
    phone.shows("The deck is on Home.", "#dialog")
    phone.shows(ODD, "#dialog")
    phone.pick("Attic")
    password = phone.dialog.get_by_label("Password")
    password.fill("right passwrod")
    phone.pick("Join")
    phone.shows("The deck could not join Attic. The password is wrong.", "#dialog")
    expect(password).to_have_value("right passwrod")
    password.fill("right password")
    phone.pick("Join")
    phone.shows("The deck is on Attic.", "#dialog")
