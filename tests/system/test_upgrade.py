"""Upgrading a deck on which the first release has been played."""

from tests.system import releases
from tests.system.deck import Deck

GAMES = (
    (
        "game a5e",
        "hacker ada int=2 bonus=5",
        "target turret preset=automated-turret",
        "hack dice=10",
    ),
    ("game free", "timer bomb length=1h runs=game", "pool doom size=4", "end-round dice=6,1,2,3"),
)


def standing(deck):
    reply = deck.api.play("log")
    return {key: reply[key] for key in ("log", "clock", "pools", "timers")}


def test_an_upgrade_keeps_the_saves_the_key_and_the_config(folder):
    with Deck(folder, releases.installed(releases.OLD)) as deck:
        deck.load(releases.files_of(releases.CURRENT))
        deck.boot(chip=0)  # The old release finds no other.
        games = []
        for lines in GAMES:
            deck.api.play(*lines)
            games.append(standing(deck))
        saved = deck.api.play("games")["games"]
        deck.run("echo '# mine' >>/etc/hackdeck/config.toml")
        own_files = "cat /etc/hackdeck/config.toml /var/lib/hackdeck/api-key"
        before, pid = deck.run(own_files), deck.service("MainPID")

        deck.run("rm -r /srv/hackdeck /srv/wheels")
        deck.unpack()
        deck.install()
        deck.wait_until_restarted(pid)
        deck.save_logs("upgraded")

        package = "/opt/hackdeck/lib/python3*/site-packages/hackdeck"
        deck.run(f"diff -r -x __pycache__ /srv/hackdeck/controller/hackdeck {package}")
        assert deck.run(own_files) == before
        assert standing(deck) == games[1]
        assert deck.api.play("undo")["pools"] == {"doom": 4}
        deck.open_menu()
        hack = next(game["number"] for game in saved if game["game"] == "a5e")
        assert deck.api.play(f"open {hack}")["facts"]["status"] == "hacking"
        assert standing(deck) == games[0]
        assert deck.messages() == ""
