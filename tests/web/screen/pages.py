"""The big screen and the simulator's page, open in Chromium."""

import time
from contextlib import contextmanager
from pathlib import Path

from hackdeck.web.host import Host
from hackdeck_sim.page import make_page_app

TIMEOUT_MS = 20_000
MEASURE = Path(__file__).with_name("measure.js").read_text()


@contextmanager
def opened(browser, url, width=960, height=540, before=None, **options):
    """Open a page and wait for its first message. Any error or CSP report fails the test."""
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        if before:
            before(page)
        page.goto(url)
        page.wait_for_selector("body[data-link=up]", state="attached")
        page.evaluate("document.fonts.ready.then(() => {})")
        yield page
        assert not faults


class Screen:
    """The big screen, on a clock that moves only when told to."""

    def __init__(self, served, page):
        self.served, self.page = served, page
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)

    def run(self, line):
        """Play a line, and wait until the page has heard of it."""
        before = self.page.evaluate("messages")
        reply = self.served.run(line)
        assert reply["ok"], reply
        until(lambda: self.page.evaluate("messages") > before)
        return reply

    def at_once(self, work):
        """Do `work(session)` in one turn of the deck's loop, so that the page gets one message."""
        session = self.served.daemon.session
        self.served.call(lambda: work(session))
        until(lambda: self.page.evaluate("lastBeat") == session.beat)

    def burst(self, *lines):
        def play(session):
            for line in lines:
                assert (reply := session.run(line))["ok"], reply

        self.at_once(play)

    def tell(self, *events):
        """Make these events one move."""
        self.at_once(lambda session: session.change(lambda: list(events)))

    def text_faults(self):
        """Describe each word in sight that is clipped, broken or covered."""
        return self.page.evaluate("measure()")["faults"]

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body[data-link=up]", state="attached")

    def seen(self):
        """Give each text that was in sight since the last call, and its longest stay in seconds."""
        return self.page.evaluate("takeSeen()")

    @property
    def footer(self):
        return self.page.locator("#event .line").all_text_contents()

    @property
    def cards(self):
        return self.page.locator("#items li").all_text_contents()

    def wait(self, seconds):
        self.page.clock.run_for(round(seconds * 1000))

    def text(self, selector):
        return " ".join(self.page.locator(selector).text_content().split())

    @property
    def layout(self):
        return self.page.get_attribute("body", "data-layout")

    @property
    def dice(self):
        return self.page.get_attribute("#dice", "aria-label")


# The deck's pings keep real time, so a page whose clock leaps needs its own.
COUNT_MESSAGES = """
window.messages = 0;
window.lastBeat = 0;
window.pinging = true;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    window.stream = this;
    this.addEventListener("message", ({ data }) => {
      messages++;
      lastBeat = JSON.parse(data).beats.at(-1)?.number ?? 0;
    });
    setInterval(() => pinging && this.dispatchEvent(new Event("ping")), 5000);
  }
};
"""

# A script for `screen_of` that lets `Screen.seen` work. A banner hides all that is under it.
WATCH = """
let [since, longest] = [new Map(), {}];
function look() {
  const now = performance.now();
  for (const [text, at] of since) longest[text] = Math.max(longest[text] ?? 0, (now - at) / 1000);
  const parts = document.querySelector("#banner[data-up]")
    ? [document.getElementById("band")]
    : [...document.querySelectorAll("#event p, #prose p")].filter((p) => p.checkVisibility());
  since = new Map(parts.map(({ textContent: text }) => [text, since.get(text) ?? now]));
}
new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
window.takeSeen = () => {
  look();
  const all = longest;
  [since, longest] = [new Map(), {}];
  return all;
};
"""


@contextmanager
def screen_of(browser, served, *lines, query="", script="", **options):
    def before(page):
        page.clock.install()
        page.add_init_script(COUNT_MESSAGES + MEASURE + script)

    for line in lines:
        assert (reply := served.run(line))["ok"], reply
    with opened(browser, f"{served.url}/screen{query}", before=before, **options) as page:
        yield Screen(served, page)


def simulator_host(served, port=0):
    return Host(lambda: make_page_app(served.board, served.web.links), port)


def until(true):
    """Wait for another thread or process."""
    give_up = time.monotonic() + TIMEOUT_MS / 1000
    while not true():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
