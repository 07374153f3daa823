"""The console in a phone's browser, worked as a GM would: by what its buttons say."""

import re

from playwright.sync_api import expect

TIMEOUT_MS = 20_000
SIZE = {"width": 375, "height": 720}
# Controls that are too small for a thumb, and the page itself if it is wider than the phone.
MISFITS = """() => [...document.querySelectorAll("button, input, select, textarea, summary, a")]
  .filter((node) => node.checkVisibility() && !node.closest("#pairing"))
  .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
  .map((node) => node.outerHTML)
  .concat([...document.querySelectorAll("html, main, #dialog .body")]
    .filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.tagName))"""

expect.set_options(timeout=TIMEOUT_MS)


class Phone:
    def __init__(self, browser, served, paired=True, **options):
        self.context = browser.new_context(
            **{"viewport": SIZE, "is_mobile": True, "has_touch": True, **options}
        )
        self.context.set_default_timeout(TIMEOUT_MS)
        if paired:
            served.pair(self.context)
        self.served, self.page, self.faults = served, self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_error)
        self.page.goto(f"{served.url}/gm")
        self.dialog, self.action_bar = (
            self.page.locator("#dialog"),
            self.page.locator("#action-bar"),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.faults == []

    def _note_error(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def button(self, label, within="main"):
        """Find the first button whose words begin with `label`."""
        begins = re.compile(rf"^{re.escape(label)}(?![a-z])".replace("/", r"\/"))
        return self.page.locator(within).get_by_role("button", name=begins).first

    def tap(self, label, within="main"):
        self.button(label, within).tap()
        assert self.page.evaluate(MISFITS) == []

    def tab(self, name):
        self.tap(name, "nav")

    def act(self, label):
        """Tap a button in the action bar."""
        self.tap(label, "#action-bar")

    def pick(self, *labels):
        """Tap buttons in the dialog, one after another."""
        for label in labels:
            self.tap(label, "#dialog")

    def field(self, name):
        return self.dialog.locator(f".field[data-name='{name}']")

    def fill(self, **values):
        for name, value in values.items():
            row = self.field(name.rstrip("_").replace("_", "-"))
            row.wait_for(state="attached")
            if not row.is_visible():
                self.dialog.get_by_text("More options").tap()
            if row.locator("select").count():
                row.locator("select").select_option(value)
            elif row.locator("input, textarea").count():
                row.locator("input, textarea").fill(str(value))
            else:
                row.get_by_role("button", name=value).first.tap()

    def submit(self, **values):
        self.fill(**values)
        assert self.page.evaluate(MISFITS) == []
        self.dialog.locator(".foot .main").tap()
        expect(self.dialog).to_be_hidden()

    def faces(self, *faces):
        for face in faces:
            self.action_bar.get_by_role("button", name=str(face), exact=True).tap()
            self.wait_until_idle()

    def wait_until_idle(self):
        """Wait until the last tap has been answered and the page takes another."""
        expect(self.page.locator("body:not([data-blocked])")).to_be_attached()

    def shows(self, words, within="main"):
        expect(self.page.locator(within)).to_contain_text(words, use_inner_text=True)

    def reply(self):
        self.wait_until_idle()
        return self.served.run("show")
