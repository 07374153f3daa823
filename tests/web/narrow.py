"""The narrowest phone, and the search for text that does not fit on it."""

from pathlib import Path

NARROWEST = {"width": 320, "height": 568}
TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text()


def text_faults(page):
    page.evaluate(f"async () => {{ await document.fonts.ready; {TEXT_FAULTS} }}")
    return page.evaluate("textFaults(document.body)")
