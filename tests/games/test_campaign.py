"""An SWN hacker's belongings go with them from game to game."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

from hackdeck.api import migrations
from hackdeck.rules import registry
from hackdeck.rules.records import GameError
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.saves.database import Database
from hackdeck.table.session import Session
from hackdeck_sim.kit.cases import play
from tests.games.twins import all_that_players_get

FIRST = "game swn\nhacker ada program=2 int=1\ntarget vault"
NEXT = "game swn\nhacker ada\ntarget vault"
STEAL = "steal tier=1 dice=1,2,2,3"  # 300 credits of joss, for a day
SCENARIO = 'game = "swn"\n[[hacker]]\nname = "Ada"\n{}\n[[target]]\nname = "Net"'


def played(*lines, folder=None):
    session = Session(folder, seed=1)
    play(session.run, "\n".join(lines))
    return session


def note(session):
    return session.save_folder.note("campaign swn", tuple[int, dict], None)


def test_everything_comes_along_and_the_gm_is_told():
    session = played(
        FIRST,
        "set credits=70\nbuy-ghost level=1\nbuy-ghost level=2",
        STEAL,
        "set ghost=flawed\nswitch-ghost to=1\nset ghost=dead\nswitch-ghost to=2\nadvance 4h",
        "target bank foreign=yes world=Gunnhild\nset protocols=yes",
        "game swn",
    )
    assert session.run("hacker ada")["events"] == [
        "ada is added from the roster",
        "ada brings ghost 1 (level 1, dead); ghost 2 (level 2, in use, secretly flawed,"
        " 300 credits); 70 credits under their real name; 20 hours until 300 credits vanish as"
        " joss; the protocols of Gunnhild",
    ]
    assert PlayerAccess(session).log(50)[1:] == ["ada is added"]
    play(session.run, "show #> ghost=flawed credits=370 joss=72000\nadvance 20h #> credits=70")


@pytest.mark.parametrize(("face", "fate"), [(4, "sound credits=9"), (3, "dead credits=0")])
def test_a_seizure_and_its_reversion_go_on_counting(face, fate):
    played(
        FIRST,
        f"buy-ghost level=3\nset credits=9\nseize-ghost dice={face}\nadvance 90m",
        f"{NEXT} #> timers.ada-seizure=1800\nadvance 90m #> ghost=dead",
        f"{NEXT} #> timers.ada-may-revert=82800\nadvance 23h #> ghost={fate}",
    )


def test_spent_joss_still_vanishes_from_its_seller():
    session = played(FIRST, STEAL, "spend seller=corp", NEXT)
    assert "A corp loses 300 credits" in session.run("advance 1d")["events"][-1]


def test_protocols_are_known_by_world_or_else_by_name():
    played(
        FIRST,
        "target bank foreign=yes world=Gunnhild\nlearn-protocols",
        "target relay foreign=yes\nlearn-protocols",
        NEXT,  # a game that has neither
        NEXT,
        "target port foreign=yes world=gunnhild #> protocols=yes",
        "target gunnhild foreign=yes #> protocols=no",
        "target bank foreign=yes #> protocols=no",
        "target Relay foreign=yes world=Oss #> protocols=no",
        'target Relay world="" #> protocols=yes\nset protocols=no #> protocols=no',
        NEXT,
        "target relay foreign=yes #> protocols=no",
    )


@pytest.mark.parametrize(
    ("both", "secrets"),
    [
        ("buy-ghost level=3", ("set ghost=sound", "set ghost=flawed")),
        ("buy-ghost level=3", ("seize-ghost dice=3", "seize-ghost dice=4")),
        (f'{STEAL}\ntimer "ada joss" hidden=yes', ("set joss=60", "set joss=9000")),
    ],
)
def test_players_cannot_tell_a_secret_in_the_next_game(both, secrets):
    twins = [played(FIRST, both, secret, NEXT, "undo\nundo\nredo\nredo") for secret in secrets]
    seen = [(all_that_players_get(one), PlayerAccess(one).log(50)) for one in twins]
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "story",
    [
        pytest.param(f"{STEAL}\nundo", id="an undone theft"),
        pytest.param(f"{STEAL}\ngame free\nopen 3\nundo", id="undone after leaving"),
        pytest.param(f"{STEAL}\nopen 99 #> refused\nundo", id="undone after failing to leave"),
        pytest.param(f"{STEAL}\ngame free\nopen 3\nundo\nundo\nundo", id="an undone arrival"),
        pytest.param(
            f"{STEAL}\nrename ada to=eve\ngame free\nopen 3" + "\nundo" * 4, id="and a renaming"
        ),
        pytest.param("start-afresh #> credits=0\nundo", id="an undone fresh start"),
        pytest.param("remove ada\nhacker ada #> credits=50", id="removed and brought back"),
        pytest.param("rename ada to=eve\ngame a5e\nopen 3\nundo", id="an undone renaming"),
        pytest.param("game a5e\nhacker ada", id="a namesake in another game"),
    ],
)
def test_these_leave_a_hacker_as_they_were(story):
    played(FIRST, "set credits=50", NEXT, story, f"{NEXT} #> credits=50")


@pytest.mark.parametrize(
    "look",
    ["show", "undo\nredo", "undo\nundo\nundo\nredo\nredo\nredo", "shunt", "undo\nundo\nundo"],
)
def test_looking_at_an_old_game_rolls_nobody_back(look, tmp_path):
    lines = FIRST, "set credits=50", NEXT, "set credits=60", NEXT, "set credits=70"
    played(*lines, "open 3 #> credits=60", look, folder=tmp_path).close()
    played(f"{NEXT} #> credits=70", folder=tmp_path).close()


def test_playing_on_in_an_old_game_counts():
    played(FIRST, NEXT, "set credits=60\nopen 2\nset credits=5", f"{NEXT} #> credits=5")


@pytest.mark.parametrize("where", ["show", "open 2"])
def test_belongings_follow_a_renaming(where):
    session = played(
        *(FIRST, "set credits=1", NEXT, STEAL, where, "rename ada to=Eve"),
        "game swn\nhacker eve #> credits=301 timers.Eve-joss=86400\nhacker ada #> credits=0",
    )
    assert list(note(session)[1]) == ["Eve"]


def test_the_campaign_can_be_saved_in_the_middle_of_a_game():
    session = played(FIRST, "set credits=50", NEXT, STEAL, "rename ada to=Eve")
    session.save_campaign()
    assert [tag for tag, _ in note(session)[1]["Eve"]] == ["purse", "time-left"]
    play(session.run, f"undo\nundo\n{NEXT} #> credits=50")


def test_two_hackers_can_swap_names():
    played(
        *(FIRST, "set credits=1\nhacker bo\nset credits=2\ngame free\nopen 2"),
        "rename ada to=cy\nrename bo to=ada\nrename cy to=bo",
        f"{NEXT} #> credits=2\nhacker bo #> credits=1",
    )


def test_a_removed_hackers_joss_keeps_the_time_that_it_had(tmp_path):
    played(FIRST, STEAL, "advance 1h\nremove ada\nadvance 3d", folder=tmp_path).close()
    played(f"{NEXT} #> credits=300 joss=82800", folder=tmp_path).close()


def test_the_gm_starts_a_hacker_afresh():
    session = played(
        *(FIRST, "buy-ghost level=3", STEAL, "seize-ghost\ntarget vault foreign=yes"),
        *("set protocols=yes", NEXT, "target bank foreign=yes\nset protocols=yes"),
        "start-afresh #> ghost=null credits=0 protocols=no timers.ada-joss=null\ngame swn",
    )
    reply = session.run("hacker ada")
    assert (reply["events"], reply["timers"]) == (["ada is added from the roster"], {})


def test_a_scenarios_hacker_with_no_numbers_takes_and_gives():
    session = played(FIRST, "set credits=50")
    events = session.load(SCENARIO.format("").encode(), "heist.toml")
    told = "ada brings 50 credits under their real name"
    assert (events[1].text, events[1].public) == (told, None)
    assert session.run("log")["log"][1] == told and told not in PlayerAccess(session).log(50)
    play(session.run, "show #> credits=50\nset credits=60\ngame free")
    session.load(SCENARIO.format("").encode(), "heist.toml")
    play(session.run, "show #> credits=60")


def test_a_scenarios_own_hacker_neither_takes_nor_gives():
    session = played(FIRST, "set credits=50")
    session.load(SCENARIO.format("program = 3").encode(), "heist.toml")
    play(session.run, f"show #> credits=0\nset credits=9\n{NEXT} #> credits=50")


def test_an_action_writes_once(monkeypatch, tmp_path):
    with closing(played(FIRST, STEAL, "game swn", folder=tmp_path)) as session:
        written, write = [], Database.write
        monkeypatch.setattr(Database, "write", lambda *a: written.append(a[0].name) or write(*a))
        play(session.run, f"hacker ada\n{STEAL}\nbuy-ghost level=1\nundo")
        assert written == ["3.db"] * 4


def test_a_power_cut_at_any_write_loses_nothing(monkeypatch, tmp_path):
    session = played(FIRST, "set credits=50", NEXT, STEAL, folder=tmp_path / "deck")
    copies, numbers, write = [], count(), Database.write

    def write_and_copy(database, statements):
        write(database, statements)
        copies.append(shutil.copytree(tmp_path / "deck", tmp_path / str(next(numbers))))

    with closing(session), monkeypatch.context() as patch:
        patch.setattr(Database, "write", write_and_copy)
        play(session.run, f"open 2\ngame free\n{NEXT}")
    assert len(copies) > 8
    for folder in copies:
        played(f"{NEXT} #> credits=350 joss=86400", folder=folder).close()


@pytest.mark.parametrize("last", ["show", "open 2", "game free"])
def test_games_saved_before_there_were_campaigns_count(last, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        install(patch, pack=None, unpack=None)
        older = FIRST, "set credits=1\nhacker bo\nset credits=2"
        played(*older, NEXT, STEAL, NEXT, last, folder=tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "deck.db")) as db:
        assert {key for (key,) in db.execute("SELECT key FROM notes")} == {"current", "roster swn"}
    lines = f"{NEXT} #> credits=300 joss=86400", "hacker bo #> credits=2"
    played(*lines, folder=tmp_path).close()


def install(monkeypatch, **changes):
    """Put another version of SWN in the place of this one."""
    game, load = replace(registry.game_named("swn"), **changes).checked(), registry._load
    monkeypatch.setattr(registry, "_load", lambda name: game if name == "swn" else load(name))


def doubled(purse):
    return purse | {"lots": [lot | {"amount": lot["amount"] * 2} for lot in purse["lots"]]}


@pytest.mark.parametrize("last", ["show", "game free", "open 2"])
def test_migrations_reach_belongings(last, monkeypatch, tmp_path):
    played(FIRST, "set credits=1", NEXT, "set credits=50", last, folder=tmp_path).close()
    keyed_by_hacker = migrations.change_keys("purse", lambda key: (key[0] + 0,))
    install(monkeypatch, migrations=[migrations.change_fields("purse", doubled), keyed_by_hacker])
    with closing(played(f"{NEXT} #> credits=100", NEXT, folder=tmp_path)) as session:
        play(session.run, "show #> credits=100")
        assert note(session)[0] == 3


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ((1, {"ada": [["yacht", {}]]}), 'the record "yacht"'),
        ((1, {"ada": 7}), "a form of belongings"),
        ((9, {"ada": []}), "version 9 of swn"),
    ],
)
def test_a_campaign_that_does_not_fit_is_neither_used_nor_changed(saved, cause):
    session = played(FIRST, "game free")
    session.save_folder.keep("campaign swn", saved)
    play(session.run, f"{NEXT} #> credits=0\nset credits=5\ngame free")
    assert note(session) == saved and cause in session.save_folder.notices[0]


def test_a_hacker_whom_a_backup_adds_meanwhile_is_kept():
    session = played(FIRST, "set credits=50\nhacker bo\nset credits=7", NEXT)
    _, both = note(session)
    session = played(FIRST, "set credits=1")
    session.save_folder.keep("roster swn", (1, {"ada": {}, "bo": {}}))
    session.save_folder.keep("campaign swn", (1, {"bo": both["bo"]}))
    play(session.run, f"hacker bo #> credits=7\nundo\n{NEXT} #> credits=1\nhacker bo #> credits=7")


@pytest.mark.logs_errors
def test_a_bug_in_pack_does_not_stop_a_game_from_being_left(monkeypatch):
    install(monkeypatch, pack=lambda scene, hacker: 1 / 0)
    assert played(FIRST, "game free\nopen 2\ngame free").game == "free"


def test_a_game_needs_both_halves_of_the_hook(monkeypatch):
    with pytest.raises(GameError, match="both pack= and unpack="):
        install(monkeypatch, unpack=None)
