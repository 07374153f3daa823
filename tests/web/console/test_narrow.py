"""Every tab and sheet of the console fits a phone that is 320 pixels wide."""

import json

import pytest

from hackdeck.table.scenarios import listing
from tests.web.console.test_every_button import COUNT_REQUESTS
from tests.web.narrow import NARROWEST, TEXT_FAULTS, text_faults

SCENARIOS = {f"{one.path.parent.name}-{one.path.stem}": one for one in listing(None)}
LONG_CAST = ("hacker Wolfgangmann", "hacker Mohammedawad", "target Commandwomen secret=yes")
LONG_THINGS = (
    "timer Woodwormdoom length=10h hidden=yes",
    "timer Mammothwagon length=5m",
    "pause Mammothwagon",
    "pool Meadowmowers size=12",
    "clock Homeownermob size=12 hidden=yes",
    "code Wardroomdoor answer=123456789012",
    "check Hammerwindow roll=2d6 dc=8",
    "file Memorandumww text=Commonwealth later=yes",
    'when Meadowmowers ends do="unveil Memorandumww"',
)
# The buttons whose sheets differ from game to game. The others are opened in one game only.
OF_THE_GAME = "#moves, #facts, #participants, #triggers"
# It looks at every tab and opens the sheets of the buttons in `places`, and with `deep` also the
# forms of a trigger's lines. It answers each command itself, so that the game stands still.
WALK = """async ([places, deep]) => {
  const { deck } = await import("/static/gm/deck.js");
  const { goBack } = await import("/static/gm/dialog.js");
  const [faults, seen, dialog] = [{}, new Set(), document.getElementById("dialog")];
  const all = (within, what) => [...document.querySelectorAll(`${within} :is(${what})`)];
  const asking = window.fetch;
  window.fetch = async (path, options) =>
    /(command|play|delete|rename|as-scenario)$/.test(path) && options.body
      ? { json: async () => ({ ok: false, error: "" }) }
      : asking(path, options);
  async function settle() {
    do await new Promise((done) => setTimeout(done));
    while (underWay || "blocked" in document.body.dataset || !deck.state);
    await document.fonts.ready;
  }
  function look(root, where) {
    for (const fold of root.querySelectorAll("details")) fold.open = true;
    for (const fault of textFaults(root)) faults[fault] ??= where;
  }
  let sheets = 0;
  async function tapAll(within, where) {
    // One card of each kind is enough, and the last has the longest name.
    for (const button of all(within, "button").reverse()) {
      const card = button.closest(".card");
      const kind = card?.querySelector("small")?.textContent.split(" ")[0] ?? card?.parentNode.id;
      const tap = `${kind ?? where}: ${button.textContent}`;
      if (seen.has(tap) || /^(Prepare a|[×↑]$)/.test(button.textContent)) continue;
      seen.add(tap);
      const under = dialog.firstChild;
      button.click();
      await settle();
      if (dialog.firstChild) look(dialog, tap);
      if (dialog.firstChild === under) continue;
      sheets++;
      const title = dialog.firstChild?.textContent;
      if (deep || !/trigger$/.test(title)) await tapAll("#dialog .list", title);
      if (dialog.firstChild) goBack();
      await settle();
    }
  }
  await settle();
  for (const tab of all("nav", "button:not([hidden])")) {
    tab.click();
    await settle();
    look(document.body, tab.textContent);
    if (places) await tapAll(`#${tab.dataset.tab} :is(${places})`, tab.textContent);
  }
  window.fetch = asking;
  return { faults, sheets };
}"""


class Walk:
    def __init__(self, phone_after, page="/gm"):
        self.phone = phone_after(viewport=NARROWEST)
        self.phone.page.add_init_script(COUNT_REQUESTS + TEXT_FAULTS)
        self.url = self.phone.served.url + page

    def after(self, *lines, places="", deep=False):
        """Play the lines, check that all fits, and give the number of sheets that were opened."""
        for line in lines:
            assert (reply := self.phone.served.run(line))["ok"], reply["error"]
        self.phone.page.goto(self.url)
        result = self.phone.page.evaluate(WALK, [places, deep])
        assert result["faults"] == {}, "\n".join(map(str, result["faults"].items()))
        return result["sheets"]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_shipped_scenario_fits_and_so_do_long_names(phone_after, scenario):
    found, walk = SCENARIOS[scenario], Walk(phone_after)
    walk.after(f'load "{found.path}"')
    cast = LONG_CAST if found.game != "free" else ()
    assert walk.after(*LONG_THINGS, *cast, "end-round", "undo", "hand-over", places=OF_THE_GAME)
    walk.after("take-back", "setting dice=real", "tick Meadowmowers")


@pytest.mark.parametrize(
    ("game", "numbers", "action"), [("a5e", "dc=15", "hack"), ("slicing", "security=2", "access")]
)
def test_the_pads_for_real_dice_fit(phone_after, game, numbers, action):
    walk, cast = Walk(phone_after), ("hacker Mohammedawad", f"target Commandwomen {numbers}")
    walk.after(f"game {game}", *cast, "setting dice=real", action)
    walk.phone.act("Call it")
    assert text_faults(walk.phone.page) == []


def test_the_sheets_that_all_games_share_fit(phone_after):
    assert Walk(phone_after).after(*LONG_THINGS, places="div", deep=True) > 50


def test_a_draft_fits(phone_after, served):
    for line in ("game slicing", *LONG_CAST, *LONG_THINGS[:2], *LONG_THINGS[3:]):
        assert served.gm.ask("POST", "/api/draft/command", json.dumps({"line": line})).json["ok"]
    assert Walk(phone_after, "/gm?draft").after(places="#scene-story, #later, #more > *") > 5


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 40px; overflow: hidden; white-space: nowrap", "clipped"),
        ("height: 20px; width: 110px; overflow: hidden", "clipped"),
        ("width: 40px; overflow-wrap: anywhere", "split"),
        ("width: 40px; overflow: auto", "scrolls sideways"),
        ("width: 110px; line-height: 4px", "overlap"),
    ],
)
def test_the_search_finds_each_kind_of_fault(browser, style, fault):
    with browser.new_page(viewport=NARROWEST) as page:
        page.set_content(f'<p style="{style}">Wolfgangmann Mohammedawad</p>')
        assert any(found.startswith(fault) for found in text_faults(page))
