"""Every button of the console is tapped in Chromium, and does what it said."""

import json

import pytest
from playwright.sync_api import expect

from hackdeck.rules.parser import Command
from hackdeck.table.choices.forms import Request, fill
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck.web.console.moves import listed
from hackdeck_sim.kit.panel_rows import COUNTDOWNS, ITEMS
from hackdeck_sim.kit.reports import lines_of
from tests.walks import WALKS, Referee

# These open no form of the game, or lead out of it, and have tests of their own.
ELSEWHERE = ("New game", "Scenarios", "Saved games", "Type a line")
ELSEWHERE += ("Prepare a scenario", "Save as scenario", "Game: ", "Add a trigger", "Back up")
SCENE = (
    "game a5e",
    "story reveal=Run",
    "hacker Ada",
    "target Door reveal=Gold response=1m",
    "target Vault later=yes",
    *lines_of(COUNTDOWNS),
    *lines_of(ITEMS),
    "file Plans text=Secret target=Door",
    'when Alarm ends do="unveil Vault"',
)
MAY_BE_REFUSED = ("set", "remove")
# The walker waits for the page itself, so it needs no pause against double taps.
COUNT_REQUESTS = """
  window.underWay = 0;
  const [realFetch, realTimeout] = [window.fetch, window.setTimeout];
  window.setTimeout = (work, delay) => realTimeout(work, delay === 350 ? 0 : delay);
  window.fetch = async (...asked) => {
    underWay++;
    try {
      const body = await (await realFetch(...asked)).json();
      return { json: async () => body };
    } finally {
      realTimeout(() => underWay--, 1);
    }
  };
"""
IDLE = """async (revision) => {
  const { deck } = await import("/static/gm/deck.js");
  const idle = () => !underWay && !("blocked" in document.body.dataset) &&
    deck.state?.gm.stamp.split(".")[1] >= revision;
  do await new Promise((done) => setTimeout(done, 2)); while (!idle());
}"""
VALUES = """() => Object.fromEntries([...document.querySelectorAll("#dialog .field")]
  .map((row) => [row.dataset.name, row.querySelector("input, textarea, select")?.value])
  .filter(([, value]) => value !== undefined))"""
CLICK = "(button) => (button.click(), button.textContent)"


class Walker:
    def __init__(self, phone, monkeypatch, session=None):
        self.phone, self.page, self.served = phone, phone.page, phone.served
        self.session, self.tapped = session or phone.served.daemon.session, 0
        self.referee = Referee(self.session, monkeypatch)
        self.page.add_init_script(COUNT_REQUESTS)
        self.page.reload()
        self.idle()

    def idle(self):
        while True:
            revision = self.session.revision
            self.page.evaluate(IDLE, revision)
            if revision == self.session.revision:
                return

    def tap(self, within, place):
        words = self.page.locator(f"{within} button").nth(place).evaluate(CLICK)
        self.idle()
        return words

    def walk(self, within):
        labels = self.page.locator(f"{within} button").all_text_contents()
        for place, label in enumerate(labels):
            if not label.startswith(ELSEWHERE):
                self.follow([(within, place)])

    def follow(self, path):
        before = self.served.call(self.standing)
        self.referee.sent.clear()
        said = [self.tap(*step) for step in path][-1]
        self.tapped += 1
        rows = self.page.locator("#dialog:not(:has(.field)) .body .list:not(.lead) button").count()
        shown = None
        if (send := self.page.locator("#dialog .foot .main:enabled")).count():
            shown = self.page.evaluate(VALUES)
            lead = self.page.locator("#dialog .lead [aria-pressed=true] span").all_text_contents()
            said = " ".join([*lead, send.evaluate(CLICK)])
            self.idle()
            expect(self.phone.dialog).to_be_hidden()
        if self.referee.sent:
            self.judge(said, shown)
        self.page.evaluate("import('/static/gm/dialog.js').then((it) => it.closeDialog())")
        self.served.call(lambda: self.restore(*before))
        self.idle()
        for row in range(rows):
            self.follow([*path, ("#dialog .body", row)])

    def judge(self, said, shown):
        refusal = "".join(self.page.locator("#toast .warning").all_text_contents())
        self.page.evaluate("document.getElementById('toast').replaceChildren()")
        assert "bug" not in refusal
        assert not refusal or self.referee.sent[0][0].verb in MAY_BE_REFUSED, (said, refusal)
        for _ in range(100):
            if not self.session.runner.wait:
                break
            self.tap("#action-bar .pad", 0)
        assert not self.session.runner.wait
        self.served.call(lambda: self.referee.check_label(said))
        if shown is not None:
            self.served.call(lambda: self.referee.check_values(shown))

    def standing(self):
        view = Views(self.session).players()
        return self.session.history.file.header.head, view.hacker, view.target

    def restore(self, head, hacker, target):
        if not self.referee.sent:
            return
        while (now := self.session.history.file.header.head) != head:
            assert self.session.run("undo" if now > head else "redo")["ok"]
        for line in (
            "continue",
            f'hacker "{hacker}"' * bool(hacker),
            f'target "{target}"' * bool(target),
        ):
            self.session.run(line)


@pytest.mark.parametrize("dice", ["deck", "real"])
@pytest.mark.parametrize("game", ["free", *WALKS])
def test_every_button_does_what_it_says(phone_after, served, monkeypatch, game, dice):
    lines = lines_of(WALKS.get(game, "show; show; show"))
    phone = phone_after(f"game {game}", *lines_of(COUNTDOWNS), *lines[:2], f"setting dice={dice}")
    walker = Walker(phone, monkeypatch)
    for line in lines[2:]:
        assert served.run(line)["ok"], line
        walker.idle()
        walker.walk("#action-bar")
        walker.walk("#moves > .tiles")
    # Which dice are used matters only to what rolls.
    for tab in ("Play", "Cast", "Timers", "More") if dice == "deck" else ():
        phone.tab(tab)
        walker.idle()
        walker.walk(f"section[aria-label={tab}]")
    walker.walk("#commands" if dice == "real" else "#action-bar")
    assert walker.tapped > 5


def test_every_button_of_a_scene_does_what_it_says(phone_after, monkeypatch):
    phone = phone_after(*SCENE)
    walker = Walker(phone, monkeypatch)
    for tab, within in (("Play", "#things"), ("Timers", "#trackers"), ("Scene", "#scene")):
        phone.tab(tab)
        walker.idle()
        walker.walk(within)
    assert walker.tapped > 100


def test_every_button_of_a_draft_does_what_it_says(phone_after, served, monkeypatch):
    for line in SCENE:
        assert served.gm.ask("POST", "/api/draft/command", json.dumps({"line": line})).json["ok"]
    phone = phone_after()
    phone.page.goto(f"{served.url}/gm?draft")
    walker = Walker(phone, monkeypatch, served.call(served.web.open_draft)[0])
    for tab in ("Cast", "Timers", "Scene"):
        phone.tab(tab)
        walker.idle()
        walker.walk(f"section[aria-label={tab}]")
    assert walker.tapped > 100


def another_value(entry):
    if entry.type == "number":
        return str(min(int(entry.value or 0) + 1, entry.high))
    others = [option for option in entry.options if option != entry.value]
    return others[-1] if others else {"span": "1m", "seconds": "1m"}.get(entry.type, "Vent")


@pytest.mark.parametrize("game", WALKS)
def test_every_option_and_field_of_every_action_does_what_its_form_says(monkeypatch, game):
    """The page shows these forms as they come, so they are tried without it."""
    session, played = Session(seed=1), 0
    referee = Referee(session, monkeypatch)
    for line in (f"game {game}", *lines_of(WALKS[game])):
        assert session.run(line)["ok"]
        now = session.situation(for_players=False)
        for move in listed(now)["moves"]:
            first = fill(now, Request(move["verb"]))
            for picked in [{first.lead: option} for option in first.picks] or [{}]:
                entries = fill(now, Request(move["verb"], typed=picked, picks=False)).entries
                changes = ({e.name: another_value(e)} for e in entries if e.name != first.lead)
                for change in ({}, *changes):
                    form = fill(now, Request(move["verb"], typed=picked | change))
                    referee.sent.clear()
                    head = session.history.file.header.head
                    reply = session.run(Command(move["verb"], form.args), typed=False)
                    assert reply.get("error") == form.verdict.refusal
                    if reply["ok"]:
                        played += 1
                        assert form.verdict.chance == referee.sent[0][1]
                        while session.runner.wait:
                            session.run(f'choose "{next(iter(session.runner.wait.options))}"')
                        pick = form.picks.get(picked.get(first.lead))
                        referee.check_label(pick.label if pick else form.label)
                        referee.check_values({entry.name: entry.value for entry in form.entries})
                        if session.history.file.header.head > head:
                            session.run("undo")
    assert played > 5
