"""Chromium, Firefox and WebKit behind one small interface, with no download of any driver.

Playwright drives only its own builds of Firefox and WebKit. So the system's Firefox is driven by
Marionette, which is built into it, and WebKitGTK by Selenium on a virtual screen.
"""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from tests.tools import need


class PlaywrightWindow:
    def __init__(self, page):
        self.open, self.picture, self._page = page.goto, page.screenshot, page

    def value(self, expression):
        return self._page.evaluate(expression)

    def click(self, xpath):
        self._page.locator(f"xpath={xpath}").first.click()

    def type(self, xpath, text):
        self._page.locator(f"xpath={xpath}").first.press_sequentially(text)


class DriverWindow:
    """`front` gives the driver, switched to this window or tab."""

    def __init__(self, front, go, picture):
        self.front = front
        self.open = lambda url: go(front(), url)
        self.picture = lambda: picture(front())

    def value(self, expression):
        return self.front().execute_script(f"return {expression}")

    def click(self, xpath):
        self.front().find_element("xpath", xpath).click()

    def type(self, xpath, text):
        self.front().find_element("xpath", xpath).send_keys(text)


# Each of these gives a function that opens a window of some width and height.


@contextmanager
def chromium(browser):
    with browser.new_context() as context:

        def window(width, height):
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": height})
            return PlaywrightWindow(page)

        yield window


@contextmanager
def firefox(folder):
    """With no size it opens a tab, which hides the tab that was in front."""
    program = need("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        bin=program, headless=True, port=0, workspace=str(folder), gecko_log=str(folder / "log")
    )

    def window(width=None, height=None):
        handle = driver.open("window" if width else "tab", focus=True)["handle"]

        def front():
            if driver.current_window_handle != handle:
                driver.switch_to_window(handle)
            return driver

        if width:
            front().set_window_rect(width=width, height=height)
        return DriverWindow(front, Marionette.navigate, picture)

    def picture(driver):
        return driver.screenshot(format="binary", full=False)

    try:
        driver.start_session()
        yield window
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    program, xvfb = need("WebKitWebDriver"), need("Xvfb")
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = f":{screen.stdout.readline().strip()}"
        env = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(folder)}
        # With the driver's path given, Selenium does not go looking for one.
        service = WebKitGTKService(program, env=env)
        driver = stack.enter_context(WebKitGTK(WebKitGTKOptions(), service))

        def window(width, height):
            driver.switch_to.new_window("window")
            driver.set_window_size(width, height)
            handle = driver.current_window_handle

            def front():
                if driver.current_window_handle != handle:
                    driver.switch_to.window(handle)
                return driver

            return DriverWindow(front, WebKitGTK.get, WebKitGTK.get_screenshot_as_png)

        yield window
