"""Turning views into values that can be encoded as JSON."""

from collections.abc import Mapping
from typing import Any

import msgspec

from hackdeck.table.item_views import TimerView


def plain(value: Any) -> Any:
    """Structs and named tuples become objects under their field names."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, TimerView):
        # The last digits of a sum of floats would show how often the loop woke, and so give away
        # that the GM had done something in secret.
        value = msgspec.structs.replace(value, left=round(value.left, 3))
    if isinstance(value, msgspec.Struct):
        return plain(msgspec.structs.asdict(value))
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value
