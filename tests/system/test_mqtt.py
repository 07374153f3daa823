"""The sandboxed service reaches a broker by name, and props and lights hear it."""

from tests.system.machine import until


def test_a_prop_sets_off_a_trigger_that_the_room_hears(deck):
    deck.run("""echo 'host = "localhost"' >>/etc/hackdeck/config.toml""")
    deck.run("systemctl start mosquitto; systemctl restart hackdeck")
    until(
        lambda: deck.run("mosquitto_sub -t hackdeck/status -C 1 -W 5 || true") == "online",
        "the deck to connect",
    )
    deck.start_game("pool doom size=5", 'when key signalled do="finish won"')
    deck.run("mosquitto_pub -t hackdeck/signal/in/key -n")
    until(lambda: '"Won"' in deck.run("mosquitto_sub -t hackdeck/summary -C 1"), "the ending")
    assert "lets the deck in" in deck.run("hackdeck doctor || true")
    assert deck.run("stat -c '%a %G' /etc/hackdeck/config.toml") == "640 hackdeck"
