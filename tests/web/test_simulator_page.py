"""The simulator's page in Chromium, on the real daemon and drivers."""

import json

import pytest
from playwright.sync_api import expect

from hackdeck.config import BUTTONS
from hackdeck.devices.pins.cues import CUES
from hackdeck.devices.pixels.advertisement import Pixel
from hackdeck.screens.controller import DOUBLE_TAP
from tests.web.narrow import NARROWEST, text_faults
from tests.web.screen.pages import TIMEOUT_MS, opened, simulator_host, until
from tests.web.served import Client, Served

READY = ("game a5e", "hacker Wren int=1 bonus=5", "target Turret preset=automated-turret")
DOTS = """() => {
  const canvas = document.getElementById("panel"), pitch = canvas.width / 128;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const alpha = (x, y) => data[((y * pitch + 1) * canvas.width + x * pitch + 1) * 4 + 3];
  return Array.from({ length: 128 * 64 }, (_, i) => alpha(i % 128, i >> 7));
}"""
KEEP_PITCHES = """
window.pitches = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, at) {
  pitches.push(value);
  return set.call(this, value, at);
};
"""


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path, seed=63) as served:  # its first hack gets in, and is soon over
        yield served


@pytest.fixture
def host(served):
    with simulator_host(served) as host:
        yield host


@pytest.fixture
def page(browser, host):
    with opened(browser, host.url, 1280, 720, lambda p: p.add_init_script(KEEP_PITCHES)) as page:
        yield page


@pytest.fixture
def button_events(served, monkeypatch):
    """Each (button, phase) that the daemon hears."""
    heard, controller = [], served.daemon.controller
    hear = controller.on_button
    monkeypatch.setattr(
        controller,
        "on_button",
        lambda event: (hear(event), heard.append((event.button, event.phase))),
    )
    return heard


def facts(served):
    return served.run("show")["facts"]


def test_a_contested_hack_from_first_boot_to_the_end_of_its_alert(served, page, button_events):
    stack = served.daemon.controller.stack

    def press(button, key=None):
        button_events.clear()
        page.keyboard.press(key) if key else page.click(f"#{button}")
        until(lambda: (button, "up") in button_events)

    def go():
        if served.call(lambda: stack.animations.playing(served.board.platform.clock())):
            press("go", "Space")  # skips the animation
        page.wait_for_timeout(DOUBLE_TAP * 1000)
        press("go")

    def choose(label):
        for _ in range(40):
            if served.call(lambda: stack.top.rows[stack.top.cursor].label).startswith(label):
                return press("ok", "Enter")
            press("down", "ArrowDown")
        pytest.fail(f"no row is called {label}")

    press("go")
    choose("Hack")
    choose("Level Up")
    for button in ("up", "ok", "up", "go"):
        press(button)
    choose("Turret")
    go()
    assert facts(served)["status"] == "hacking"
    while facts(served)["pool"]:
        go()
    assert facts(served)["status"] == "locked-out"
    expect(page.locator("#lamp")).to_have_class("on", timeout=TIMEOUT_MS)
    while facts(served)["alert"]:
        go()
    assert facts(served)["status"] == "idle"
    expect(page.locator("#lamp")).not_to_have_class("on", timeout=TIMEOUT_MS)


def test_the_canvas_shows_the_panels_memory_contrast_and_power(served, page):
    panel = served.board.panel

    def glow():
        return float(page.evaluate("getComputedStyle(panel).opacity"))

    served.run("pool Doom size=7")
    until(lambda: bytes(page.evaluate(DOTS)) == panel.image().convert("L").tobytes())
    assert panel.image().getbbox()
    bright = glow()
    served.run("setting brightness=1")
    until(lambda: 0 < glow() < bright)
    served.close()
    until(lambda: glow() == 0)


def test_a_burst_of_presses_keeps_its_order(served, page, button_events):
    burst = ["down", "down", "up", "back", "ok", "down", "back", "back"] * 2
    names = {"up": "ArrowUp", "down": "ArrowDown", "ok": "Enter", "back": "Escape"}
    script = """(keys) => keys.forEach((key) => ["keydown", "keyup"].forEach((type) =>
      document.body.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }))))"""
    page.evaluate(script, [names[button] for button in burst])
    until(lambda: sum(phase == "up" for _, phase in button_events) == len(burst))
    edges = [event for event in button_events if event[1] in ("down", "up")]
    assert edges == [(button, phase) for button in burst for phase in ("down", "up")]


def test_holding_back_undoes(served, page):
    served.run("pool Doom size=7")
    page.hover("#back")
    page.mouse.down()
    until(lambda: served.run("show")["pools"] == {})
    expect(page.locator("#back")).to_have_class("held")
    page.mouse.move(0, 0)
    page.mouse.up()
    expect(page.locator("#back")).not_to_have_class("held")


@pytest.mark.parametrize("leave", ["close", "blur"])
def test_leaving_lets_a_button_go(page, button_events, leave):
    page.keyboard.down("ArrowUp")
    until(lambda: ("up", "down") in button_events)
    page.close() if leave == "close" else page.evaluate("dispatchEvent(new Event('blur'))")
    until(lambda: ("up", "up") in button_events)


def test_even_the_briefest_note_is_heard(served, page):
    page.click("#help")
    page.wait_for_timeout(300)  # for the speaker to start
    page.keyboard.press("ArrowDown")
    [(_, pitch)] = CUES["click"].tune
    until(lambda: pitch in page.evaluate("pitches"))


def test_the_pad_is_plugged_typed_on_and_unplugged(served, page):
    expect(page.get_by_role("button", name="7", exact=True)).to_be_disabled()
    page.click("#plug")
    until(lambda: served.daemon.session.dice_attached)
    for line in (*READY, "hack"):
        served.run(line)
    expect(page.locator("#led")).to_have_class("on", timeout=TIMEOUT_MS)
    page.get_by_role("button", name="1", exact=True).click()
    expect(page.locator("#digits")).to_have_text("Typed 1", timeout=TIMEOUT_MS)
    page.keyboard.press("5")
    until(lambda: facts(served)["pool"] == 5)
    page.click("#plug")
    until(lambda: not served.daemon.session.dice_attached)


def test_a_serial_line_is_a_roll_and_its_keys_press_no_button(served, page, button_events):
    for line in (*READY, "setting dice=real", "hack"):
        served.run(line)
    page.locator("#line").press_sequentially("d20 15")
    page.keyboard.press("Enter")
    until(lambda: facts(served)["pool"] == 5)
    assert button_events == []


def test_the_links_open_the_screen_and_a_paired_console(served, page):
    def follow(name):
        with page.context.expect_page() as tab:
            page.get_by_role("link", name=name).click()
        tab.value.wait_for_url(f"{served.url}/{'gm' if name == 'GM' else 'screen'}*")
        return tab.value

    assert follow("Big screen").title() == "hackdeck screen"
    assert "gm" in follow("GM").evaluate("fetch('/api/state').then((reply) => reply.json())")


def test_the_page_comes_back_with_the_simulator(served, host, page, button_events):
    host.close()
    expect(page.locator("#error")).to_contain_text("has stopped", timeout=TIMEOUT_MS)
    with simulator_host(served, host.port):
        expect(page.locator("#error")).to_be_hidden(timeout=TIMEOUT_MS)
        page.click("#down")
        until(lambda: ("down", "up") in button_events)


@pytest.mark.parametrize("header", [{"Host": "deck.example"}, {"Origin": "http://deck.example"}])
def test_a_foreign_host_or_origin_is_refused(served, host, header):
    client, plug = Client(host.port), json.dumps({"do": "plug", "plugged": True})
    assert {client.get(path, **header).status for path in ("/", "/events", "/gm")} == {403}
    assert client.ask("POST", "/input", plug, **header).status == 403
    assert not served.board.port.pad_plugged
    assert client.ask("POST", "/input", plug).status == 204


def test_another_site_cannot_send_a_browser_to_be_paired(host):
    assert Client(host.port).get("/gm", **{"Sec-Fetch-Site": "cross-site"}).status == 403


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "truncated"),
        (b'{"do": "serial", "line": "\xff"}', "UTF-8"),
        (b'{"do": "shake"}', "shake"),
        (b'{"do": "pad-key", "key": "E"}', "no key 'E'"),
        (b'{"do": "button", "page": "", "button": "fire", "down": true}', BUTTONS[0]),
        (b'{"do": "button", "page": "gone", "button": "go", "down": true}', "no longer open"),
    ],
)
def test_bad_input_is_refused_with_its_cause(host, body, cause):
    answer = Client(host.port).ask("POST", "/input", body)
    assert answer.status == 400
    assert cause in answer.json["error"]


@pytest.mark.parametrize("by", ["keys", "mouse"])
def test_the_deck_is_taken_back_from_the_players(served, page, by):
    for line in (*READY, "hand-over"):
        assert served.run(line)["ok"]
    if by == "keys":
        page.keyboard.down("ArrowUp")
        page.keyboard.down("ArrowDown")
    else:
        page.click("#take-back")
    until(lambda: not served.call(lambda: served.daemon.session.handed_over))
    page.keyboard.up("ArrowUp")
    page.keyboard.up("ArrowDown")
    expect(page.locator("#deck .held")).to_have_count(0, timeout=TIMEOUT_MS)


@pytest.fixture
def touch(browser, host):
    """Gives the page on a phone, and a function that puts fingers on just the buttons named."""
    with opened(browser, host.url, **NARROWEST, is_mobile=True, has_touch=True) as page:
        device = page.context.new_cdp_session(page)

        def fingers_on(*buttons):
            boxes = [page.locator(f"#{button}").bounding_box() for button in buttons]
            points = [{"x": b["x"] + 20, "y": b["y"] + 20, "id": n} for n, b in enumerate(boxes)]
            kind = "touchStart" if buttons else "touchEnd"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        yield page, fingers_on


def test_on_a_phone_all_fits_and_the_deck_is_large_enough_to_read_and_press(touch):
    page, _ = touch
    assert text_faults(page) == []
    assert page.locator("#panel").bounding_box()["width"] >= 2 * 128
    for control in page.locator("button, #line, a").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    for button in BUTTONS:
        expect(page.locator(f"#{button}")).to_be_in_viewport(ratio=1)


def test_a_finger_taps_once_and_holds_and_two_take_the_deck_back(served, touch, button_events):
    page, fingers_on = touch
    page.tap("#down")
    until(lambda: ("down", "up") in button_events)
    served.run("pool Doom size=7")
    fingers_on("back")
    until(lambda: served.run("show")["pools"] == {})
    fingers_on()
    until(lambda: ("back", "up") in button_events)
    assert [button for button, phase in button_events if phase == "down"] == ["down", "back"]
    for line in (*READY, "hand-over"):
        assert served.run(line)["ok"]
    fingers_on("up", "down")
    until(lambda: not served.call(lambda: served.daemon.session.handed_over))
    fingers_on()
    expect(page.locator("#deck .held")).to_have_count(0, timeout=TIMEOUT_MS)


def test_sound_is_remembered(page):
    for on in (False, True):
        page.get_by_label("Sound").set_checked(on)
        page.reload()
        expect(page.get_by_label("Sound")).to_be_checked(checked=on)


@pytest.mark.parametrize(
    ("line", "leave"),
    [
        ("d20 15", lambda page: page.keyboard.press("Enter")),
        ("", lambda page: page.keyboard.press("Enter")),
        ("d20", lambda page: page.keyboard.press("Escape")),
        ("d20 15", lambda page: page.get_by_role("button", name="Send").click()),
        ("d20", lambda page: page.get_by_text("Sound").click()),
    ],
    ids=["sent", "empty", "escape", "button", "sound"],
)
def test_the_keys_work_the_deck_again_after_the_serial_box(page, button_events, line, leave):
    page.fill("#line", line)
    leave(page)
    page.keyboard.press("Space")
    until(lambda: ("go", "up") in button_events)
    assert {button for button, _ in button_events} == {"go"}


def test_virtual_pixels_dice_throw_a_pool_and_run_low(served, page):
    daemon, tray = served.daemon, page.locator("#tray")

    def play(line):
        return daemon.call(lambda: daemon.session.run(line)).result()

    daemon.call(lambda: daemon.added_dice.keep([Pixel(n, "d6", "") for n in range(1, 7)])).result()
    play("setting dice=real")
    play("pool doom size=6")
    assert play("end-round")["waiting"] == "6d6"
    expect(tray.locator(".asleep")).to_have_count(12)
    page.get_by_role("button", name="Throw the d6s").click()
    until(lambda: not play("show")["waiting"])
    expect(tray.locator(".rolling")).to_have_count(0)
    faces = tray.locator("button:not(.asleep) b").all_text_contents()
    assert len(faces) == 6
    assert play("show")["pools"].get("doom", 0) == 6 - faces.count("6")
    page.get_by_label("Low battery").click()
    until(lambda: daemon.controller.stack.pixels_mark == "low battery")
    page.get_by_role("button", name="Put away").click()
    expect(tray.locator(".asleep")).to_have_count(12)
