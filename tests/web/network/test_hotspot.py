"""Away from home, against the simulator's nmcli."""

import threading
from subprocess import CompletedProcess

import pytest

from hackdeck.screens.drawing.text import BODY, SMALL
from hackdeck.web.network.phone_and_tv import TIME_TO_JOIN
from hackdeck.web.network.wifi import Network, NetworkError, find_network
from hackdeck_sim.nmcli import PSK, SSID, Nmcli
from tests.screens.panel_user import shows
from tests.web.at_the_deck import AtTheDeck
from tests.web.served import LAN, TIMEOUT


@pytest.fixture
def gm(tmp_path):
    with AtTheDeck(tmp_path, Nmcli(lambda: LAN)) as gm:
        yield gm


def start_hotspot(gm):
    gm.turn_on()
    gm.pick("Use own hotspot")


def test_with_no_network_it_offers_a_hotspot_then_the_codes_then_the_address(gm):
    gm.turn_on()
    assert shows(gm.deck, "NO NETWORK HERE", SMALL)
    assert gm.nmcli.hotspot is None
    gm.pick("Use own hotspot")
    hotspot = gm.nmcli.hotspot
    assert gm.scan() == f"WIFI:T:WPA;S:{hotspot[SSID]};P:{hotspot[PSK]};;"
    assert shows(gm.deck, hotspot[PSK], BODY)
    gm.press("ok")
    assert gm.is_gm(gm.pair())
    gm.deck.wait(5)
    assert shows(gm.deck, hotspot[SSID], BODY)
    assert shows(gm.deck, f"{LAN}:{gm.web.host.port}", BODY)


def test_the_hotspot_is_wpa2_with_its_own_password_and_never_outlasts_a_boot(gm):
    start_hotspot(gm)
    wanted = {
        "con-name": "hackdeck",
        "save": "no",
        "connection.autoconnect": "no",
        "802-11-wireless.mode": "ap",
        "802-11-wireless-security.key-mgmt": "wpa-psk",
        "802-11-wireless-security.proto": "rsn",
        "ipv4.method": "shared",
    }
    assert wanted.items() <= gm.nmcli.hotspot.items()
    with AtTheDeck(nmcli=Nmcli(lambda: LAN)) as other:
        start_hotspot(other)
        assert other.nmcli.hotspot[PSK] != gm.nmcli.hotspot[PSK]


@pytest.mark.parametrize("row", ["Stop the hotspot", "Turn off"])
def test_stopping_leaves_no_connection_behind(gm, row):
    start_hotspot(gm)
    gm.open_menu()
    gm.pick(row)
    assert gm.nmcli.profiles == []


def test_showing_the_password_again_does_not_restart_the_hotspot(gm):
    start_hotspot(gm)
    code, running = gm.scan(), gm.nmcli.hotspot
    gm.open_menu()
    gm.pick("Wi-Fi password")
    assert gm.scan() == code
    assert gm.nmcli.hotspot is running


@pytest.mark.parametrize(("in_range", "returns"), [(None, True), ("Home", False)])
def test_after_a_power_cut_it_returns_unless_a_known_network_does(tmp_path, in_range, returns):
    with AtTheDeck(tmp_path, Nmcli(lambda: LAN)) as gm:
        start_hotspot(gm)
        before = gm.nmcli.hotspot
    with AtTheDeck(tmp_path, Nmcli(lambda: LAN)) as gm:
        gm.wait_for_jobs()
        gm.nmcli.in_range = in_range  # a Pi joins its network some time after the deck starts
        gm.deck.wait(TIME_TO_JOIN)
        gm.wait_for_jobs()
        assert gm.nmcli.hotspot == (before if returns else None)
        gm.open_menu()
        assert ("Stop the hotspot" in gm.user.labels()) == returns


@pytest.mark.parametrize(
    ("fault", "words"), [("radio_on", "No suitable"), ("has_radio", "no Wi-Fi")]
)
def test_a_hotspot_that_fails_says_why_and_leaves_nothing(gm, fault, words):
    setattr(gm.nmcli, fault, False)
    start_hotspot(gm)
    assert shows(gm.deck, words, SMALL)
    assert gm.nmcli.profiles == []
    gm.press("back")
    assert "Use own hotspot" in gm.user.labels()


def test_play_goes_on_while_nmcli_hangs_and_its_late_answer_opens_nothing(gm):
    answered = threading.Event()
    gm.deck.board.run = lambda argv: answered.wait(TIMEOUT) and gm.nmcli(argv)
    gm.open_menu()
    gm.user.pick("Turn on")
    assert shows(gm.deck, "Finding the network", BODY)
    gm.user.press("back back back go")
    assert gm.deck.run("show")["clock"] == 6
    gm.deck.wait(10)
    playing = gm.deck.screen()
    answered.set()
    gm.wait_for_jobs()
    assert gm.deck.screen() == playing


def test_turning_off_cuts_the_network_even_while_nmcli_hangs(gm):
    gm.nmcli.in_range = "Home"
    gm.turn_on()
    answered = threading.Event()
    gm.deck.board.run = lambda argv: answered.wait(2 * TIMEOUT) and gm.nmcli(argv)
    with gm.phone().follow() as tv:
        assert gm.meanwhile(tv.next)
        for row in ("Address for the TV", "Turn off"):
            gm.deck.daemon.controller.stack.home()
            gm.deck.press("back")
            gm.user.pick("Phone and TV")
            gm.user.pick(row)
        assert gm.meanwhile(tv.next) is None
        with pytest.raises(ConnectionError):
            gm.ask("GET", "/api/state")
    answered.set()
    gm.wait_for_jobs()


def device(name, kind, connection, *addresses):
    lines = [f"GENERAL.DEVICE:{name}", f"GENERAL.TYPE:{kind}", f"GENERAL.CONNECTION:{connection}"]
    lines += [f"IP4.ADDRESS[{n}]:{address}/24" for n, address in enumerate(addresses, 1)]
    return "\n".join(lines) + "\n\n"


CABLE = device("eth0", "ethernet", "Wired connection 1", "192.0.2.5", "192.0.2.6")
OTHERS = device("lo", "loopback", "lo", "127.0.0.1") + device("tun0", "tun", "vpn", "192.0.2.9")


@pytest.mark.parametrize(
    ("devices", "network"),
    [
        (OTHERS + device("wlan0", "wifi", ""), None),
        (OTHERS + CABLE + device("wlan0", "wifi", "joining"), Network("Ethernet", "192.0.2.5")),
        (CABLE + device("wlan0", "wifi", "a: b", "192.0.2.7"), Network("Café: 2", "192.0.2.7")),
    ],
)
def test_the_network_shown_is_the_one_that_a_phone_could_be_on(devices, network):
    def run(argv, stdin=""):
        return CompletedProcess(argv, 0, "Café: 2\n" if argv[-1] == "a: b" else devices, "")

    assert find_network(run) == network


@pytest.mark.parametrize(
    ("status", "said", "why"),
    [
        (127, "nmcli: No such file or directory", "NetworkManager is not installed"),
        (8, "Error: NetworkManager is not running.\n", "NetworkManager is not running."),
    ],
)
def test_without_networkmanager_it_says_so(status, said, why):
    with pytest.raises(NetworkError, match=f"^{why}$"):
        find_network(lambda argv: CompletedProcess(argv, status, "", said))
