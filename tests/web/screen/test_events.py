"""The big screen draws every outcome, however fast the lines come."""

from itertools import pairwise
from random import Random

import pytest

from hackdeck.api import Gauge, Overview
from hackdeck.rules.events import Account, Event
from hackdeck.rules.records import Story
from hackdeck.rules.registry import titles
from hackdeck_sim.kit.random_lines import RandomLines
from tests.web.screen.pages import WATCH, screen_of
from tests.web.screen.test_screen import HACKING, READY, SLICING, SPILLS, banner

STILL = {"script": WATCH, "reduced_motion": "reduce"}  # a leap of the clock then paints no frames
BAYS = "Bay 1 holds a shuttle, and bay 2 holds the prisoners"
NOTE_CHANGES = """() => {
  window.changes = [];
  const [content, banner] = ["content", "banner"].map((id) => document.getElementById(id).dataset);
  const look = () => `${document.body.dataset.layout} ${content.tone} ${"up" in banner}`;
  let last = look();
  new MutationObserver(() => {
    if (last !== (last = look())) changes.push(performance.now());
  }).observe(document, { subtree: true, attributes: true });
}"""


def event(who="", working="", outcome="", finding="", **more):
    account = Account(who, working, outcome, finding)
    return Event(account, account, **more)


def seconds_in_sight(seen, *parts):
    return max((stay for text, stay in seen.items() if all(p in text for p in parts)), default=0)


def test_a_whole_move_stays_with_its_detail_beside_it(browser, served):
    move = [
        "Zoë probes Structure, 18 + 3 = 21 against DC 14: it works",
        BAYS,
        "Consoles opened",
        "It costs two dice",
    ]
    with screen_of(browser, served, *READY) as screen:
        screen.tell(
            event("Zoë probes Structure", "18 + 3 = 21 against DC 14", "it works", score="21"),
            event(finding=BAYS),
            event("Consoles opened"),
            event("Bookkeeping", weight="quiet"),
            event("It costs two dice", weight="detail"),
        )
        screen.wait(60)
        assert screen.footer == move
        assert (screen.text("#event .finding"), screen.text("#event .detail")) == (BAYS, move[-1])
        assert screen.page.evaluate(SPILLS) == []
        screen.reload()
        assert screen.footer == move


def test_a_move_of_only_details_leaves_the_last_outcome_standing(browser, served):
    with screen_of(browser, served, *READY) as screen:
        screen.tell(event("The door opens"))
        for name in ("Juno", "Wren"):
            screen.tell(event(f"{name}'s turn", weight="detail"))
            screen.wait(10)
        assert screen.footer == ["The door opens", "Wren's turn"]
        screen.reload()
        assert screen.footer == ["The door opens", "Wren's turn"]


def test_a_finding_stays_to_be_read_while_the_next_roll_is_played(browser, served):
    with screen_of(browser, served, *READY, "pool Doom size=2") as screen:
        screen.tell(event(finding=BAYS))
        screen.run("end-round dice=1,2")
        screen.wait(3.5)
        assert screen.footer == [BAYS, "Doom: two dice left"]
        screen.wait(5)
        assert screen.footer == ["Doom: two dice left"]


def test_a_move_that_waited_for_dice_stands_whole(browser, served):
    pools = ("pool Air size=2", "pool Fire size=3", "setting dice=real")
    with screen_of(browser, served, *pools) as screen:
        for line in ("end-round", "roll 1 2", "roll 1 2 3"):
            screen.run(line)
            screen.wait(10)
        assert screen.footer == ["Air: two dice left", "Fire: three dice left"]


def test_a_score_is_drawn_as_it_is_and_symbols_come_from_their_own_field(browser, served):
    with screen_of(browser, served, *SLICING) as screen:
        screen.tell(event("Vess", "a called roll", score="2 success"))
        assert (screen.layout, screen.text("#figure")) == ("check", "2 success")
        screen.wait(10)
        screen.tell(event("Vess", "a called roll", symbols=()))
        assert (screen.layout, screen.text("#figure")) == ("symbols", "No symbols left")


def test_a_new_roll_leaves_a_queued_banner_its_time(browser, served):
    with screen_of(browser, served, *HACKING, "set pool=1", **STILL) as screen:
        screen.run("end-turn dice=6,4")
        screen.run("pool Doom size=2")
        screen.run("end-round dice=1,2")
        screen.wait(20)
        assert seconds_in_sight(screen.seen(), "LOCKED OUT", "Wren") >= 1.5


def test_a_banner_names_its_timer_or_its_pool(browser, served):
    with screen_of(browser, served, "timer Bomb length=1m", "pool Air size=1") as screen:
        screen.run("extend Bomb by=-5m")
        assert (banner(screen), screen.text("#banner-text")) == ("TIME UP", "Bomb has run out")
        screen.wait(10)
        screen.run("end-round dice=6")
        screen.wait(2.5)
        assert (banner(screen), screen.text("#banner-text")) == ("EMPTY", "Air: it is empty")


@pytest.mark.parametrize(
    ("width", "height", "query"), [(1920, 1080, ""), (1280, 720, ""), (1920, 1080, "?overlay")]
)
def test_a_move_of_many_outcomes_is_gathered_into_pages(browser, served, width, height, query):
    pools = [f'pool "Air tank {n:02}" size=1' for n in range(40)]
    size = {"width": width, "height": height, "query": query}
    with screen_of(browser, served, *pools, **STILL, **size) as screen:
        screen.run(f"end-round dice={','.join('6' * 40)}")
        assert (screen.layout, screen.page.evaluate(SPILLS)) == ("gathered", [])
        screen.wait(20)
        seen = screen.seen()
        assert all(seconds_in_sight(seen, "EMPTY", f"tank {n:02}") >= 2 for n in range(40))
        assert (screen.footer[0], screen.footer[-1]) == ("+32 more", "Air tank 39: it is empty")
        assert screen.page.evaluate(SPILLS) == []


def test_two_hundred_lines_at_once_are_all_drawn_in_half_a_minute(browser, served):
    with screen_of(browser, served, *READY, **STILL) as screen:
        screen.burst(*["end-round"] * 200)
        assert screen.text("#round") == "Round 201"
        screen.wait(30)
        seen = screen.seen()
        assert all(seen.get(f"Round {n} ends", 0) >= 1 for n in range(1, 201))
        screen.wait(10)
        assert (screen.layout, screen.footer) == ("gauge", ["Round 200 ends"])


def test_lines_that_follow_a_page_are_not_hidden_by_it(browser, served):
    with screen_of(browser, served, *READY, **STILL) as screen:
        screen.burst(*["end-round"] * 9)
        screen.burst(*["end-round"] * 6)
        screen.wait(30)
        seen = screen.seen()
        assert [n for n in range(1, 16) if seen.get(f"Round {n} ends", 0) < 1] == []


def test_moves_past_the_decks_backlog_are_counted(browser, served):
    with screen_of(browser, served, *READY, **STILL) as screen:
        screen.at_once(lambda t: [t.change(lambda: [event("Tick")]) for _ in range(1005)])
        lines = screen.page.locator("#prose p").all_text_contents()
        assert lines == ["Earlier moves that are only in the log: 5", "Tick ×1000"]


@pytest.mark.parametrize(
    "lines",
    [
        ("pool Doom size=1", "pool Doom size=5"),
        ("pool Doom size=1", "end-round dice=6"),
        ("timer Bomb length=1s runs=game", "advance 1s"),
    ],
    ids=["danger", "rolls", "banners"],
)
def test_quick_lines_never_flash_three_times_in_a_second(browser, served, lines):
    with screen_of(browser, served, "pool Doom size=5", reduced_motion="reduce") as screen:
        screen.page.evaluate(NOTE_CHANGES)
        for line in lines * 15:
            screen.run(line)
            screen.wait(0.07)
        screen.wait(20)
        changes = screen.page.evaluate("changes")
        assert len(changes) > 2
        assert all(b - a > 1000 for a, b in zip(changes, changes[5:], strict=False))  # two a flash
        assert (screen.layout, banner(screen)) == ("gauge", None)


def test_banners_come_less_than_once_a_second(browser, served):
    with screen_of(browser, served, *READY) as screen:
        raised = [False]
        for n in range(3):
            screen.tell(event(f"T{n} has run out", banner="TIME UP"))
        for _ in range(28):
            raised.append(banner(screen) is not None)
            screen.wait(0.25)
        rises = [i for i, (then, now) in enumerate(pairwise(raised)) if now > then]
        assert len(rises) == 3
        assert all(later - earlier > 4 for earlier, later in pairwise(rises))


def test_a_queued_roll_is_not_given_away(browser, served):
    with screen_of(browser, served, *READY, "hacker Wren bonus=15") as screen:
        before = screen.text("#status")
        screen.tell(event("Bomb has run out", banner="TIME UP"))
        screen.run("hack")
        screen.run("timer Purge length=5m")
        screen.wait(2.5)
        assert (screen.dice, screen.text("#status")) == ("Rolling", before)
        screen.wait(0.5)
        assert (screen.text("#status"), screen.text("#timer-name")) == ("Hacking", "Purge")


@pytest.mark.parametrize("line", ["break", "timer Bomb length=9s", 'reveal text="Run."'])
def test_an_outcome_is_drawn_whatever_fills_the_page(browser, served, line):
    with screen_of(browser, served, *READY, line, **STILL) as screen:
        screen.tell(event("The door opens"))
        screen.wait(3)
        assert seconds_in_sight(screen.seen(), "The door opens") >= 2


def test_revealed_text_gets_its_time_before_a_roll_but_leaves_on_undo(browser, served):
    with screen_of(browser, served, *READY, **STILL) as screen:
        screen.run(f'reveal text="{BAYS}"')
        screen.run("hack dice=12")
        screen.wait(20)
        assert screen.seen()[BAYS] >= 4
        screen.run(f'reveal text="{"Too soon. " * 40}"')
        screen.run("undo")
        assert screen.layout == "gauge"


def test_resting_dice_show_only_what_was_rolled(browser, served):
    def dice_after(line):
        screen.run(line)
        screen.wait(10)
        return screen.dice

    with screen_of(browser, served, "pool Air size=3", "pool Fire size=3") as screen:
        assert screen.dice == "no face, no face, no face"
        assert dice_after("end-round dice=1,2,3,4,4,5") == "1, 2, 3"
        assert dice_after("end-round dice=5,5,1,2,2,2") == "5, 5, 1"
        assert dice_after("undo") == "1, 2, 3"
        screen.reload()
        assert screen.dice == "1, 2, 3"
        assert dice_after("cancel Air") == "4, 4, 5"
        assert dice_after("end-round lost=1") == "no face, no face"


def test_a_games_own_pool_rests_on_its_gauges_faces(browser, served, monkeypatch):
    overview = Overview(gauges=(Gauge("Pool", "dice", 4, faces=(5, 0, 2)),))
    with screen_of(browser, served, *READY) as screen:
        monkeypatch.setattr("hackdeck.table.view.overview_of", lambda scene: overview)
        screen.run("end-round")
        assert screen.dice == "5, no face, 2, no face"


def missing(events, seen):
    """The events that were not in sight for a second, with their banners."""

    def is_drawn(event):
        told = event.players
        # The symbols of narrative dice are drawn as pictures.
        result = told.outcome or (told.working if event.symbols is None else "")
        words = [event.reveals] if event.reveals else [told.who, result, told.finding]
        return seconds_in_sight(seen, event.banner, *words) >= 1

    return [event.public for event in events if not is_drawn(event)]


@pytest.mark.parametrize("game", titles())
def test_every_public_event_of_random_play_is_drawn(browser, served, game):
    session, random = served.daemon.session, Random(game)
    lines, drawn = RandomLines(session, game, nonsense=0), 0

    def play(session, many):
        """Play until players have seen `many` more moves."""
        goal = session.beat + many
        while session.beat < goal:
            session.run(lines.next())

    served.call(lambda: [session.run(line) for line in lines.opening(game)])
    with screen_of(browser, served, **STILL) as screen:
        # How many messages, how many moves in each, and the seconds between them.
        paces = [*[(1, 1, 0)] * 6, (8, 1, 2.5), (8, 1, 0.3), (1, 40, 0), (4, 6, 1), (1, 3, 0)]
        for messages, moves, gap in paces:
            served.run(f"setting dice={random.choice(('deck', 'deck', 'real'))}")
            heard = []
            session.listeners[:] = [heard.extend]
            for _ in range(messages):
                screen.at_once(lambda session, many=moves: play(session, many))
                screen.wait(gap)
            screen.wait(40)
            public = [e for e in heard if e.players and e.weight != "quiet"]
            stands = served.call(lambda: session.scene().get(Story).revealed)
            public = [e for e in public if e.reveals in ("", *stands)]  # undo withdraws a text
            assert missing(public, screen.seen()) == []
            assert screen.layout != "gathered"
            drawn += len(public)
    assert drawn > 20
