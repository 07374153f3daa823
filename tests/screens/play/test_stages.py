"""What the panel shows as a scene goes from one stage to the next."""

from hackdeck_sim.kit.cases import play
from tests.screens.panel_user import shows

STAGE = """
    check Lid roll=1d2 dc=1
    clock Old size=4
    check Foyer dc=10 later=yes
    check Office dc=10 later=yes
    clock Secret hidden=yes later=yes
    when Lid passes do="cancel Old"
    when Lid passes do="unveil Foyer"
    when Lid passes do="unveil Secret"
    when Lid passes do="unveil Office"
"""


def test_a_check_is_named_even_though_there_is_a_hacker(deck):
    play(deck.run, "game a5e\nhacker Ada\ncheck Drift dc=7")
    assert shows(deck, "Drift")


def test_go_tries_again_the_check_that_was_picked_from_the_menu(deck, user):
    play(deck.run, "check Gold dc=100\ncheck Red dc=100")
    user.press("ok").pick("Red", by="go").press("go")
    assert [line.split(",")[0] for line in deck.daemon.controller.stack.players.log(2)] == [
        "Red",
        "Red",
    ]


def test_a_new_stage_is_one_notice_that_the_next_move_puts_away(deck, user):
    play(deck.run, STAGE)
    user.press("go")
    assert shows(deck, "Now in play: Foyer,") and shows(deck, "Office")
    assert not shows(deck, "cancelled") and not shows(deck, "Secret")
    assert "Old is cancelled" in user.stack.players.log(1)
    deck.run("try Foyer")
    assert not user.stack.animations.notices


def test_no_notice_covers_an_ending(deck, user):
    play(deck.run, STAGE + 'when Lid passes do="finish won Free at last"')
    user.press("go")
    assert shows(deck, "Free at last") and not shows(deck, "Now in play")


def test_a_page_of_text_says_which_button_reads_on(deck):
    play(deck.run, 'pool Air size=3\nreveal text="The door opens"')
    assert shows(deck, "The door opens") and shows(deck, "GO")


def test_the_summary_names_a_breached_target_that_has_left(deck, user):
    play(deck.run, "game slicing\nhacker Ada\ntarget Desk programs=0\naccess passcode=yes")
    play(deck.run, "enact difficulty=0\nlog-off\nremove Desk\nfinish won")
    assert "Breached: Desk" in user.stack.view.ending.summary
