import asyncio
from concurrent.futures import ThreadPoolExecutor

from hackdeck_sim.page_input import PageInput, Plug, Serial


def test_the_page_plugs_the_reader_and_the_pad_one_by_one(deck):
    controls = PageInput(deck.board)
    for sent, link in [
        (Serial("4"), "reader"),
        (Plug(True), "pad"),
        (Plug(False), "reader"),
        (Plug(False, "reader"), "none"),
        (Plug(True, "reader"), "reader"),
    ]:
        with ThreadPoolExecutor() as pool:  # Playwright may have a loop running on this thread.
            pool.submit(asyncio.run, controls.do(sent)).result()
        deck.wait(0)
        assert deck.daemon.devices.port.link == link
