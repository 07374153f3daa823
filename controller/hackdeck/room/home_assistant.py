"""The one retained message by which Home Assistant finds the deck."""

import re
from collections.abc import Mapping

from msgspec import json

from hackdeck.room.payloads import EVENT_TYPES
from hackdeck.room.topics import Topics


def discovery(topics: Topics) -> tuple[str, bytes]:
    """Give its topic and payload. Decks with different topics are different devices."""
    device = re.sub(r"[^A-Za-z0-9-]", lambda odd: f"_{ord(odd[0]):x}", topics.base)

    def sensor(key: str, icon: str, **more: str) -> dict[str, str]:
        value = f"{{{{ value_json.{key} }}}}"
        shared = {"platform": "sensor", "state_topic": topics.summary, "value_template": value}
        return {**shared, "icon": f"mdi:{icon}", **more}

    def named(key: str) -> dict[str, str]:
        template = f'{{{{ {{"name": value_json.{key}_name}} | tojson }}}}'
        return {"json_attributes_topic": topics.summary, "json_attributes_template": template}

    seconds = {"device_class": "duration", "unit_of_measurement": "s"}
    components: dict[str, Mapping[str, object]] = {
        "pool": sensor("pool", "dice-multiple", unit_of_measurement="dice", **named("pool")),
        "timer": sensor("timer", "timer-sand", **seconds, **named("timer")),
        "status": sensor("status", "console"),
        "event": {"platform": "event", "state_topic": topics.event, "event_types": EVENT_TYPES},
    }
    payload = {
        "device": {"identifiers": [device], "name": topics.base, "model": "hackdeck"},
        "origin": {"name": "hackdeck"},
        "availability_topic": topics.status,
        "components": {
            name: {**component, "name": name.title(), "unique_id": f"{device}-{name}"}
            for name, component in components.items()
        },
    }
    return f"homeassistant/device/{device}/config", json.encode(payload)
