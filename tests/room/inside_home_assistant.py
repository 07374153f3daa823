"""Runs Home Assistant's core and its MQTT integration, and prints each change of state.

It runs on Home Assistant's own Python. Its arguments are its config folder, and the broker's host,
port, user and password.
"""

import asyncio
import json
import logging
import sys

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.setup import async_setup_component


@core.callback
def tell(change):
    state = change.data["new_state"]
    print(json.dumps([state.entity_id, state.state, dict(state.attributes)]), flush=True)


async def main(folder, host, port, user, password):
    logging.basicConfig(level=logging.WARNING)
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.config.components.update({"http", "file_upload"})  # no web server is wanted
    await async_setup_component(hass, "homeassistant", {})
    hass.bus.async_listen("state_changed", tell)
    await hass.async_start()
    flow = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
    broker = {"broker": host, "port": int(port), "username": user, "password": password}
    await hass.config_entries.flow.async_configure(flow["flow_id"], broker)
    await asyncio.Event().wait()


asyncio.run(main(*sys.argv[1:]))
