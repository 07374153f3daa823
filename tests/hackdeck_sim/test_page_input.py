import asyncio

from hackdeck_sim.page_input import PanelUser, Plug, PlugReader, Serial


def test_the_page_plugs_the_reader_and_the_pad_one_by_one(deck):
    user = PanelUser(deck.board)
    for wish, link in [
        (Serial("4"), "reader"),
        (Plug(True), "pad"),
        (Plug(False), "reader"),
        (PlugReader(False), "none"),
        (PlugReader(True), "reader"),
    ]:
        asyncio.run(user.do(wish))
        deck.wait(0)
        assert deck.daemon.devices.port.link == link
